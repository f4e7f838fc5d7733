import random

import pytest

from app.bots import think
from murano_game import new_match, situation_of


def positions_of(levels, variant, seed):
    """The match before every move of one game."""
    rng = random.Random(seed)
    match, positions = new_match(len(levels), rng, variant=variant), []
    while not match.finished:
        (seat,) = match.to_move
        for move in think(levels[seat], situation_of(match, seat), rng.getrandbits(32)):
            positions.append(match)
            match, _ = match.play(seat, move, rng)
    return positions


@pytest.fixture(scope="session")
def planned_game():
    return positions_of(("normal", "normal", "normal"), "standard", seed=1)


@pytest.fixture(scope="session")
def random_games():
    """They stray into corners where no plan would go, as people do."""
    tables = [(2, "standard"), (3, "preview"), (4, "standard"), (2, "preview")]
    return [
        match
        for seed, (seats, variant) in enumerate(tables)
        for match in positions_of(("random",) * seats, variant, seed)
    ]
