"""Positions of Serenissima to order."""

import random

from app.domain.chance import ReplayedChance
from app.domain.game import Setup
from app.domain.serenissima import Serenissima
from app.domain.serenissima.state import Galley, Phase, State, Turn
from tests.support.refusals import refused

GAME = Serenissima()


def setup(seats=2, variant="standard", **options):
    return Setup("serenissima", 1, "mediterranean", variant, seats, options)


def new(seats=2, variant="standard", **options):
    return GAME.start(setup(seats, variant, **options), random.Random(0))


def galley(owner, zone, sailors=1, *cargo):
    return Galley(0, owner, zone, sailors, tuple(sorted(cargo)))


def during(phase, *galleys, seats=2, variant="standard", ducats=None, number=1, rules=(), **ports):
    """Seat 0 is first in this phase. The galleys are numbered from 1; each port is given as its changes."""
    table = new(seats, variant, **dict(rules)).table
    table = table._replace(
        turn=Turn(number, Phase(phase), 0),
        ducats=ducats or table.ducats,
        galleys=tuple(each._replace(id=index) for index, each in enumerate(galleys, 1)),
        bidders=(),
        order=tuple(range(seats)),
    )
    for port, changes in ports.items():
        table = table.with_port(table.port(port)._replace(**changes))
    return State(table)


def step(state, move, *draws, seat=None):
    seat = GAME.to_move(state)[0] if seat is None else seat
    assert seat in GAME.to_move(state)
    assert move in GAME.legal_moves(state, seat)
    with ReplayedChance([str(each) for each in draws]) as chance:
        return GAME.play(state, seat, move, chance)


def play(state, *moves):
    """Each by the first seat that is to move."""
    for move in moves:
        state = step(state, move).state
    return state


def assert_refused(state, move, code):
    seat = GAME.to_move(state)[0]
    assert move not in GAME.legal_moves(state, seat)
    with refused(code) as caught:
        GAME.play(state, seat, move, random.Random(0))
    return str(caught.value)
