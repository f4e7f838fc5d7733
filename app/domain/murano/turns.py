"""Ending a turn, the last round and the game."""

from dataclasses import dataclass

from app.domain.chance import Chance
from app.domain.game import Event, Step
from app.domain.murano.cards import numbers_with
from app.domain.murano.events import EndedTurn, LastRoundBegan
from app.domain.murano.move import Move
from app.domain.murano.state import Phase, Piles, State, Table, Turn, replaced

EMPTY_PILES_TO_END = 2


def tiles_to_go(piles: Piles) -> int:
    """The fewest tiles that must still be taken to start the last round."""
    return sum(sorted(map(len, piles))[:EMPTY_PILES_TO_END])


def game_over(table: Table) -> Table:
    return table._replace(turn=table.turn._replace(phase=Phase.OVER))


@dataclass(frozen=True)
class End(Move):
    form = "end"
    phases = (Phase.BUILD, Phase.SELL, Phase.END)

    def play(self, state: State, chance: Chance) -> Step[State]:
        table, turn, mover = state.table, state.table.turn, state.table.mover
        players, finisher = table.players, table.finisher
        events: tuple[Event, ...] = (EndedTurn(),)
        if mover.specials and turn.tiles_placed:
            numbers = numbers_with(table.edition, mover.specials)
            players = replaced(players, turn.seat, mover._replace(numbers=numbers))
        if finisher is None and table.piles.count(()) >= EMPTY_PILES_TO_END:
            finisher, events = turn.seat, (LastRoundBegan(), *events)
        seat = (turn.seat + 1) % len(players)
        turn = Turn(seat, turn.number, Phase.OVER) if seat == finisher else Turn(seat, turn.number + 1)
        table = table._replace(turn=turn, players=players, finisher=finisher)
        return Step(State(table, state.cards), events, final=True)
