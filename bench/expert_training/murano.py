"""Murano's training games. The network chooses, with enough noise that it sees what other moves lead to."""

import random
from functools import partial
from typing import NamedTuple

import numpy as np

from app.bots.expert.analyst import Analyst
from app.bots.expert.model import Features
from app.bots.murano.candidates import list_candidates
from app.bots.murano.card_features import MAX_CARDS, cards_of
from app.bots.murano.evaluation import ScoredMoves
from app.bots.murano.expert import (
    CUSTOM_WEIGHTS_FILE,
    MAX_URGE_TO_SEARCH,
    PRIOR_SHARE,
    MuranoModel,
    evaluations_of,
    quick_candidates,
)
from app.bots.murano.forecast import turns_left
from app.bots.murano.game_end import ends_the_game, urge_to_end
from app.bots.murano.weights import TUNED
from app.domain.catalogue import game_for, new_setup
from app.domain.match import Match
from app.domain.murano.characters import worth_by_island
from app.domain.murano.scoring import final_reveals
from app.domain.murano.state import Phase, State
from app.domain.murano.view import view_of
from bench.expert_training.course import Course, Episode, Learner, episode_of
from tests.support.random_editions import random_edition

_SEAT_COUNTS = (2, 2, 4, 2, 2, 2, 3, 2, 2, 2)
_PREVIEW_EVERY = 13
# The standard deviations of the noise on a candidate's gain by the rules of thumb, and on its whole score.
_PLANNER_NOISE, _NOISE = 0.2, 1.0
_RANDOM_SHARE = 0.03
_CANDIDATES_TRIED = 4
_TURNS_BETWEEN_CARD_EXAMPLES = 7
# `bench.expert --random-editions` counts its editions from 0, so training never sees them.
_FIRST_RANDOM_EDITION = 100_000
_MODEL = MuranoModel()


class _Decision(NamedTuple):
    moves: tuple[str, ...]
    # Where the moves lead, if that is known before their draws.
    position: Features | None = None
    # The points by which the moves seemed worse than the best.
    regret: float = 0


def play(learner: Learner, seed: int, number: int, *, random_editions: bool = False) -> Episode:
    rng, seats = random.Random(f"training {seed} {number}"), _SEAT_COUNTS[number % len(_SEAT_COUNTS)]
    edition = random_edition(_FIRST_RANDOM_EDITION + number) if random_editions else None
    setup = new_setup("murano", seats, edition=edition, variant="standard" if number % _PREVIEW_EVERY else "preview")
    game = game_for(setup)
    match = Match(game, game.start(setup, rng))
    analyst, positions = Analyst(_MODEL, network=learner.network), [_MODEL.features(match.state)]
    regrets, sampled = list[list[float]](), list[State]()
    while not match.finished:
        state, turn = match.state, match.state.table.turn
        if turn.phase is Phase.SAIL and (turn.number + number) % _TURNS_BETWEEN_CARD_EXAMPLES == 0:
            sampled.append(state)
        # The network knows the rivals' true cards, and would spoil them as no player can. So it places no tiles.
        guided = learner.network and turn.phase not in (Phase.BUILD, Phase.LAY, Phase.END)
        decision = _by_network(analyst, state, rng) if guided else _by_rules_of_thumb(state, rng)
        for move in decision.moves:
            match, _ = match.play(turn.seat, move, rng)
        if turn.phase is not Phase.END:
            positions.append(decision.position or _position_after(state, decision.moves, match.state))
            regrets.append([decision.regret * (seat == turn.seat) for seat in range(seats)])
    episode = episode_of(positions, match)
    return episode._replace(
        regrets=np.array([*regrets, [0] * seats][: len(episode.rows)], dtype=np.float32),
        card_examples=np.array(_card_examples(sampled, match.state), dtype=np.float32),
    )


def _by_rules_of_thumb(state: State, rng: random.Random) -> _Decision:
    found = list_candidates(view_of(state, state.table.turn.seat), TUNED)
    return _Decision(max(found, key=lambda each: each.gain + rng.gauss(0, _PLANNER_NOISE)).moves)


def _by_network(analyst: Analyst, state: State, rng: random.Random) -> _Decision:
    """Tries a few candidates once, in the true state: imagining the rivals' cards would cost far more."""
    found, seat = quick_candidates(state), state.table.turn.seat
    if urge_to_end(state.table) > MAX_URGE_TO_SEARCH:
        return _Decision(max(found).moves)
    tried, explores = _varied(found, state, rng), rng.random() < _RANDOM_SHARE
    tried += [rng.choice(found)] * explores
    outcomes = [_MODEL.outcomes(state, seat, each.moves, rng) for each in tried]
    values = analyst.values(seat, outcomes)
    scores = [PRIOR_SHARE * each.gain + value.utility for each, value in zip(tried, values, strict=True)]
    noisy = [score + rng.gauss(0, _NOISE) for score in scores]
    chosen = -1 if explores else noisy.index(max(noisy))
    regret = values[scores.index(max(scores))].margin - values[chosen].margin
    return _Decision(tried[chosen].moves, outcomes[chosen][0][1] if len(outcomes[chosen]) == 1 else None, regret)


def _varied(candidates: list[ScoredMoves], state: State, rng: random.Random) -> list[ScoredMoves]:
    """Picks a few good candidates that end in different moves, and always recruiting and ending the game."""
    by_action: dict[str, ScoredMoves] = {}
    for each in sorted(candidates, key=lambda each: each.gain + rng.gauss(0, _NOISE / 2), reverse=True):
        action = each.moves[-1]
        if len(by_action) < _CANDIDATES_TRIED or action == "recruit" or ends_the_game(state.table, action):
            by_action.setdefault(action, each)
    return list(by_action.values())


def _position_after(before: State, moves: tuple[str, ...], after: State) -> Features:
    """The position as a search would see it. Only a tile that is bought unseen is already drawn."""
    if moves[-1].startswith("buy"):
        return _MODEL.features(after)
    ((_, position),) = _MODEL.outcomes(before, before.table.turn.seat, moves, random.Random(0))
    return position


def _card_examples(states: list[State], end: State) -> list[list[float]]:
    """A card that gave way to a better one counts what it would have scored where it was planned."""
    scored = {reveal.character: reveal.vp for reveal in final_reveals(end.table, end.cards.characters)}
    examples = []
    for state in states:
        for evaluation in evaluations_of(state, turns_left(state.table, TUNED)):
            planned = [(card, island) for island, cards in enumerate(evaluation.plan.cards) for card in cards]
            for (card, island), features in zip(
                planned, np.reshape(cards_of(evaluation), (MAX_CARDS, -1)), strict=False
            ):
                points = max(scored.get(card.id, 0), worth_by_island(card, end.table, evaluation.seat)[island])
                examples.append([points, *features])
    return examples


# The first gate is always open. The second closes in the last few turns, the third closes slowly over the whole game,
# and the fourth opens with more seats.
_GATES = np.array([[9, 0, 0, 0], [0, 5, 0, 0], [0, 0, 2, 0], [0, 0, 0, 0], [0, 0, 0, 0.5]])
COURSE = Course(
    "murano",
    MuranoModel.weights_file,
    play,
    None,
    _GATES,
    penalty=2.5,
    trace_decay=0.3,
    unguided_generations=2,
    generations=5,
    games=200,
    seed=9,
)
CUSTOM_COURSE = COURSE._replace(
    name="murano-custom", weights_file=CUSTOM_WEIGHTS_FILE, play=partial(play, random_editions=True), games=400
)
