"""Tunes the weights of `hard` by self-play, and prints them: python -m bench.bots_tuning GAMES

Each game sets two planners against each other whose weights are nudged in opposite random directions, and moves all
weights a little towards the one that scored more (simultaneous perturbation).
"""

import random
import statistics
import sys
from dataclasses import asdict
from math import tanh

from tqdm import trange

from app.bots.murano.planner import Planner
from app.bots.murano.weights import TUNED, Weights
from murano_game import new_match, situation_of

# A nudge is this share of a weight, and at least this share of 1. The weights in FINE_NUDGES get smaller nudges.
NUDGE = 0.22
FINE_NUDGES = {"tile_comes": 0.05, "growth": 0.08, "spoiling": 0.1, "suspicion": 0.06, "haste_in_the_lead": 0.02}
NUDGES_PER_POINT = 0.002
MAX_MARGIN = 35


def nudged(weights: dict[str, float], direction: dict[str, int], by: float) -> dict[str, float]:
    return {
        name: weight + by * direction[name] * FINE_NUDGES.get(name, NUDGE * max(1, abs(weight)))
        for name, weight in weights.items()
    }


def margin(one: Planner, other: Planner, number: int, rng: random.Random) -> float:
    bots = ([one, other] if number % 2 else [other, one]) * (1 if number % 3 else 2)
    match = new_match(len(bots), rng, variant="standard" if number % 7 else "preview")
    while not match.finished:
        seat = match.to_move[0]
        for move in bots[seat].choose(situation_of(match, seat), rng):
            match, _ = match.play(seat, move, rng)
    points = sum(score if bot is one else -score for bot, score in zip(bots, match.position().scores, strict=True))
    return MAX_MARGIN * tanh(points / MAX_MARGIN)


def tune(games: int) -> Weights:
    rng, path = random.Random("tuning"), [asdict(TUNED)]
    for number in trange(games, leave=False, disable=None):
        direction = {name: rng.choice((-1, 1)) for name in path[-1]}
        one, other = (Planner(Weights(**nudged(path[-1], direction, by))) for by in (1, -1))
        path.append(nudged(path[-1], direction, NUDGES_PER_POINT * margin(one, other, number, rng)))
    settled = path[len(path) // 2 :]
    return Weights(**{name: round(statistics.mean(each[name] for each in settled), 2) for name in path[0]})


if __name__ == "__main__":
    print(tune(int(sys.argv[1]) if sys.argv[1:] else 2000))
