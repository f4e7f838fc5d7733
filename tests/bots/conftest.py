import random

import pytest

from app.bots import think
from murano_game import new_match, situation_of


def moments_of(levels, variant, seed):
    """The match before every move of one game."""
    rng = random.Random(seed)
    match, moments = new_match(len(levels), rng, variant=variant), []
    while not match.finished:
        (seat,) = match.to_move
        for move in think(levels[seat], situation_of(match, seat), rng.getrandbits(32)):
            moments.append(match)
            match, _ = match.play(seat, move, rng)
    return moments


@pytest.fixture(scope="session")
def planned_game():
    return moments_of(("normal", "normal", "normal"), "standard", seed=1)


@pytest.fixture(scope="session")
def aimless_games():
    """They stray into corners where no plan would go, as people do."""
    tables = [(2, "standard"), (3, "preview"), (4, "standard"), (2, "preview")]
    return [
        match
        for seed, (seats, variant) in enumerate(tables)
        for match in moments_of(("random",) * seats, variant, seed)
    ]
