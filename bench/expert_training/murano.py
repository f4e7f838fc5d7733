"""Murano's training games. The network chooses, with enough noise that it sees what other moves lead to."""

import random
from collections.abc import Sequence

from app.bots.expert.analyst import Analyst
from app.bots.expert.model import Candidate
from app.bots.murano.expert import PRIOR_SHARE, MuranoModel
from app.domain.murano.state import Phase
from bench.expert_training.course import Course, Episode, Learner, episode_of
from murano_game import new_match

_SEAT_COUNTS = (2, 2, 4, 2, 2, 2, 3, 2, 2, 2)
_PREVIEW_EVERY = 13
# The standard deviations of the noise on a candidate's gain by the rules of thumb. Its whole score gets twice that.
_NOISE, _KEEPING_NOISE = 0.5, 5 / 3
_RANDOM_SHARE = 0.02
_CANDIDATES_TRIED = 5


def play(learner: Learner, seed: int, number: int) -> Episode:
    """Each seat tries a few candidates once, in the true state: imagining the rivals' cards would cost far more."""
    rng, model = random.Random(f"training {seed} {number}"), MuranoModel()
    seats = _SEAT_COUNTS[number % len(_SEAT_COUNTS)]
    match = new_match(seats, rng, variant="standard" if number % _PREVIEW_EVERY else "preview")
    analyst, positions = Analyst(model, network=learner.network), [model.features(match.state)]
    while not match.finished:
        (seat,), state = match.to_move, match.state
        candidates = model.candidates(match.view(seat), (), rng)
        noise = _KEEPING_NOISE if state.table.turn.phase in (Phase.KEEP_CHARACTER, Phase.KEEP_SPECIAL) else _NOISE
        if rng.random() < _RANDOM_SHARE:
            tried = [rng.choice(candidates)]
        else:
            tried = _varied(candidates, noise * PRIOR_SHARE, rng)[: None if learner.network else 1]
        outcomes = {each.moves: model.outcomes(state, seat, each.moves, rng) for each in tried if len(candidates) > 1}
        moves = tried[0].moves
        if len(tried) > 1:
            values = zip(tried, analyst.utilities(seat, list(outcomes.values())), strict=True)
            _, moves = max((each.prior + value + rng.gauss(0, 2 * noise), each.moves) for each, value in values)
        for move in moves:
            match, _ = match.play(seat, move, rng)
        if outcomes:
            positions.append(outcomes[moves][0][1] if len(outcomes[moves]) == 1 else model.features(match.state))
    return episode_of(positions, match)


def _varied(candidates: Sequence[Candidate], noise: float, rng: random.Random) -> list[Candidate]:
    """Picks a few good candidates that end in different moves, and always recruiting."""
    by_action: dict[str, Candidate] = {}
    for each in sorted(candidates, key=lambda each: each.prior + rng.gauss(0, noise), reverse=True):
        if len(by_action) < _CANDIDATES_TRIED or each.moves[-1] == "recruit":
            by_action.setdefault(each.moves[-1], each)
    return list(by_action.values())


COURSE = Course("murano", MuranoModel.weights_file, play, None, penalty=10, trace_decay=0.3, generations=6)
