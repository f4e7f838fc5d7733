"""Serenissima's training games, between planners whose weights are nudged in opposite random directions.

The games teach the network, and their margins tune the weights (simultaneous perturbation). Each nudge is played twice,
with the seats exchanged, so that a better capital is not taken for better weights.
"""

import random
from collections.abc import Sequence
from dataclasses import asdict, replace
from math import exp, tanh

import numpy as np

from app.bots.serenissima.expert import SerenissimaModel, likely_bid
from app.bots.serenissima.planner import Planner
from app.bots.serenissima.weights import HARD
from app.domain.serenissima.state import Phase
from bench.expert_training.course import Course, Episode, Learner, Style, episode_of
from murano_game import new_match, situation_of

_SEAT_COUNTS = (2, 2, 4, 2, 2, 2, 3, 2, 2, 2)
_NEW_MARKETS_EVERY = 7
_FIRST_STYLE = {name: value for name, value in asdict(HARD).items() if isinstance(value, float) and value}
# These weights stay below 1, so their odds are nudged.
_SHARES = ("further_galley", "keep", "claim", "later", "distance", "glut", "raid", "last_raid", "ambush", "trust")
# A nudge multiplies a weight by about e to this power.
_NUDGE, _SHARE_NUDGE = 0.35, 0.5
_NUDGES_PER_POINT = 0.1
_MAX_MARGIN = 30
# The share of bids and places that are chosen at random, so that the network learns what they are worth.
_RANDOM_SHARE = 0.12
_MAX_RANDOM_CHOICES = 10


def play(learner: Learner, seed: int, number: int) -> Episode:
    pair, rng, model = number // 2, random.Random(f"training {seed} {number}"), SerenissimaModel()
    direction = random.Random(f"nudge {seed} {pair}").choices((-1, 1), k=len(_FIRST_STYLE))
    seats = _SEAT_COUNTS[pair % len(_SEAT_COUNTS)]
    signs = [(-1) ** (seat + number) for seat in range(seats)]
    styles = [_nudged(learner.style, [sign * each for each in direction]) for sign in signs]
    planners = [Planner(replace(HARD, **style)) for style in styles]  # type: ignore[arg-type]
    options = {"capitals": ["valencia", "istanbul"]} if seats == 2 and pair % 3 == 1 else None
    variant = "standard" if pair % _NEW_MARKETS_EVERY else "new-markets"
    match = new_match(seats, rng, game="serenissima", variant=variant, options=options)
    positions, described = [], None
    while not match.finished:
        seat, table = match.to_move[0], match.state.table
        if (phase := table.turn[:3]) != described:
            positions.append(model.features(match.state))
            described = phase
        moves: str | Sequence[str]
        if table.turn.phase in (Phase.BID, Phase.PLACE) and rng.random() < _RANDOM_SHARE:
            moves = rng.choice(match.legal_moves(seat)[:_MAX_RANDOM_CHOICES])
        elif table.turn.phase is Phase.BID:
            moves = f"bid {likely_bid(table, seat, rng)}"
        else:
            moves = planners[seat].choose(situation_of(match, seat), rng)
        for move in [moves] if isinstance(moves, str) else moves:
            match, _ = match.play(seat, move, rng)
    scores = np.array(match.position().scores)
    margin = _MAX_MARGIN * tanh((scores - scores.mean()) @ signs / _MAX_MARGIN)
    return episode_of(positions, match, [margin * each for each in direction])


def tune(style: Style, episodes: list[Episode]) -> Style:
    slopes = np.mean([each.slopes for each in episodes], axis=0)
    return {name: round(value, 3) for name, value in _nudged(style, (_NUDGES_PER_POINT * slopes).tolist()).items()}


def _nudged(style: Style, nudges: list[float]) -> Style:
    def nudged(name: str, value: float, by: float) -> float:
        if name not in _SHARES:
            return value * exp(_NUDGE * by)
        return value / (value + (1 - value) * exp(-_SHARE_NUDGE * by))

    weights = zip((style or _FIRST_STYLE).items(), nudges, strict=True)
    return {name: nudged(name, value, by) for (name, value), by in weights}


# The first gate is always open. The others open early in the game, until shortly before its end, and with more seats.
_GATES = np.array([[9, -2.6, -2, 0], [0, 4, 8, 0], [0, 0, 0, 0], [0, 0, 0, 0], [0, 0, 0, 0.5]])
COURSE = Course(
    "serenissima",
    SerenissimaModel.weights_file,
    play,
    tune,
    _GATES,
    penalty=10,
    trace_decay=0.8,
    unguided_generations=3,
    generations=3,
    games=100,
    seed=1,
)
