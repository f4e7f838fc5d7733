"""Random moves a second through the rules, listing the legal ones each time."""

import json
import random
import statistics
import time

from app.domain.catalogue import GAMES
from app.domain.game import Setup
from app.domain.match import Match

ROUNDS = 5
GAMES_A_ROUND = 30


def moves_per_second(seed: int) -> float:
    game, rng, moves = GAMES["murano"], random.Random(seed), 0
    began = time.perf_counter()
    for number in range(GAMES_A_ROUND):
        setup = Setup(game.id, game.rules, game.editions[0], game.variants[0], seats=2 + number % 3)
        match = Match(game, game.start(setup, rng))
        while to_move := match.to_move:
            match, _ = match.play(to_move[0], rng.choice(match.legal_moves(to_move[0])), rng)
            moves += 1
        match.position()
    return moves / (time.perf_counter() - began)


if __name__ == "__main__":
    rounds = [round(moves_per_second(seed)) for seed in range(ROUNDS)]
    print(json.dumps({"moves_per_second": statistics.median(rounds), "rounds": rounds}))
