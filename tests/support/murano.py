"""Positions of Murano to order, and random games."""

import random
from functools import cache
from pathlib import Path

from app.domain.chance import ReplayedChance
from app.domain.game import Setup
from app.domain.murano import Murano, decks
from app.domain.murano.cards import numbers_with
from app.domain.murano.edition import SEAT_COLOURS, Action
from app.domain.murano.state import Phase, Placed, replaced
from tests.support.refusals import refused

GAME = Murano()
RECORDS = sorted((Path(__file__).parents[1] / "domain/murano/games").glob("*.json"))


def setup(seats=2, variant="standard"):
    return Setup("murano", 1, "lagoon", variant, seats)


def new(seats=2, variant="standard", **mover):
    """Ships stand at 0, 2, 5, 7, 9, 11, 14 and 16."""
    return with_player(GAME.start(setup(seats, variant), random.Random(0)), 0, **mover)


def at(action, seats=2, variant="standard", **mover):
    """Seat 0 has sailed one ship, to a quay of this action."""
    state = new(seats, variant, **mover)
    quay, ships = state.table.edition.ring.index(Action(action)), state.table.ships
    turn = state.table.turn._replace(phase=Phase.ACT, sailed=(quay,))
    return with_table(state, turn=turn, ships=ships if quay in ships else (quay, *ships[1:]))


def with_table(state, **changes):
    return state._replace(table=state.table._replace(**changes))


def with_player(state, seat, **changes):
    table = state.table
    if "specials" in changes:
        changes["numbers"] = numbers_with(table.edition, changes["specials"])
    return with_table(state, players=replaced(table.players, seat, table.players[seat]._replace(**changes)))


def with_piles(state, **piles):
    return with_table(state, piles=state.table.piles._replace(**piles))


def with_cards(state, **changes):
    return decks.with_cards(state.table, state.cards._replace(**changes))


def with_tiles(state, island="donato", **tiles):
    """By site, a tile or a tile and its owner: `a2="street", a1=("factory", 0)`."""
    edition, lands = state.table.edition, state.table.lands
    for place, what in tiles.items():
        tile, owner = (what, None) if isinstance(what, str) else what
        site = edition.sites[f"{island}-{place}"]
        land = replaced(lands[site.island], site.index, Placed(edition.tiles[tile], owner))
        lands = replaced(lands, site.island, land)
    return with_table(state, lands=lands)


def with_gondoliers(state, **islands):
    """By island, whose gondoliers are moored there."""
    owners = [(*islands.get(island, ()), *[None] * 4)[: len(SEAT_COLOURS)] for island in state.table.edition.islands]
    return with_table(state, moorings=tuple(owners))


def play(state, *moves, drew=()):
    with ReplayedChance(drew) as chance:
        for move in moves:
            state = GAME.play(state, state.table.turn.seat, move, chance).state
    return state


def legal(state, verb=""):
    return [move for move in GAME.legal_moves(state, state.table.turn.seat) if move.startswith(verb)]


def assert_refused(state, move, code):
    assert move not in legal(state), f"{move} is listed"
    with refused(code):
        play(state, move)


@cache
def random_game(seats, variant):
    """Every state of one seeded game. A verb is picked first, so that the rare ones come up."""
    chance = random.Random(f"{seats} {variant}")
    states = [GAME.start(setup(seats, variant), chance)]
    while (to_move := GAME.to_move(states[-1])) and len(states) < 20_000:
        moves = GAME.legal_moves(states[-1], *to_move)
        verb = chance.choice(sorted({move.split()[0] for move in moves}))
        move = chance.choice([move for move in moves if move.split()[0] == verb])
        states.append(GAME.play(states[-1], *to_move, move, chance).state)
    return states
