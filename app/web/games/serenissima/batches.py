"""Orders of several moves, which a page sends together. Each is tried against the rules first."""

from collections.abc import Callable, Iterable
from typing import NamedTuple

from app.domain.chance import ReplayedChance
from app.domain.serenissima.conquest import Land
from app.domain.serenissima.move import Move
from app.domain.serenissima.rules import refusal
from app.domain.serenissima.selling import Sell, sale, wants
from app.domain.serenissima.state import State, Table
from app.services.gameplay.moves import MAX_MOVES_PER_REQUEST
from app.web.games.presenter import MOVE_SEPARATOR


class Batch(NamedTuple):
    moves: tuple[str, ...]
    # The ducats gained or, if negative, paid.
    amount: int

    def __str__(self) -> str:
        return MOVE_SEPARATOR.join(self.moves)


def most_repeats(table: Table, move: Move) -> int:
    """How often the mover can play a move in a row. The move must draw nothing."""
    return len(_play_out(table, lambda _: [move]).moves)


def all_sales(table: Table) -> Batch:
    """Sells all that can be sold. Goods that earn a bonus go first, in case the warehouse fills."""

    def sales(now: Table) -> list[Move]:
        bonuses = {
            Sell(galley.id, good): sale(now, now.mover, port, good).bonus
            for galley in now.fleet(now.mover)
            if (port := now.port_at(galley.zone))
            for good in galley.cargo
            if wants(port, good)
        }
        return [*sorted(bonuses, key=lambda move: -bonuses[move])]

    return _play_out(table, sales)


def all_conquests(table: Table) -> Batch:
    """Takes each port that can be taken, with one sailor of the largest crew there."""

    def landings(now: Table) -> list[Move]:
        fleet = sorted(now.fleet(now.mover), key=lambda galley: -galley.sailors)
        return [Land(galley.id) for galley in fleet if (port := now.port_at(galley.zone)) and port.owner != now.mover]

    return _play_out(table, landings)


def _play_out(table: Table, candidates: Callable[[Table], Iterable[Move]]) -> Batch:
    """Plays the first legal candidate again and again, until there is none or the request is full."""
    seat, now, moves = table.mover, table, list[str]()
    while len(moves) < MAX_MOVES_PER_REQUEST:
        move = next((each for each in candidates(now) if refusal(now, seat, str(each)) is None), None)
        if move is None:
            break
        now = move.play(State(now), seat, ReplayedChance(())).state.table
        moves.append(str(move))
    return Batch(tuple(moves), now.ducats[seat] - table.ducats[seat])
