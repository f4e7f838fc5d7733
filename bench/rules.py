"""Random moves a second through each game's rules, listing the legal ones each time.

Each figure is the median of 5 rounds of whole games with 2, 3 and 4 players in turn. It counts processor time.
"""

import argparse
import json
import random
import statistics
import time
from typing import Any

from app.domain.catalogue import GAMES, new_setup
from app.domain.game import Game
from app.domain.match import Match

ROUNDS = 5


def moves_per_second(game: Game[Any, Any], games: int, seed: int) -> float:
    rng, moves = random.Random(seed), 0
    started_at = time.process_time()
    for number in range(games):
        setup = new_setup(game.id, seats=2 + number % 3)
        match = Match(game, game.start(setup, rng))
        while to_move := match.to_move:
            match, _ = match.play(to_move[0], rng.choice(match.legal_moves(to_move[0])), rng)
            moves += 1
        match.position()
    return moves / (time.process_time() - started_at)


def measure(game: Game[Any, Any], games: int) -> dict[str, object]:
    rounds = [round(moves_per_second(game, games, seed)) for seed in range(ROUNDS)]
    return {"moves_per_second": statistics.median(rounds), "rounds": rounds}


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--games", type=int, default=30, help="in a round")
    size = parser.parse_args().games
    print(json.dumps({name: measure(game, size) for name, game in GAMES.items()}))
