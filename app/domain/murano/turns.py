"""Ending a turn, the last round and the game."""

from dataclasses import dataclass
from functools import lru_cache

from app.domain.chance import Chance
from app.domain.errors import IllegalMove
from app.domain.game import Event, Step
from app.domain.murano.cards import numbers_with
from app.domain.murano.edition import Action, Edition, Kind
from app.domain.murano.events import EndedTurn, LastRoundBegan
from app.domain.murano.move import Move
from app.domain.murano.state import Phase, Piles, State, Table, Turn, replaced

EMPTY_PILES_TO_END = 2


def tiles_to_go(piles: Piles) -> int:
    """The fewest tiles that must still be taken to start the last round."""
    return sum(sorted(map(len, piles))[:EMPTY_PILES_TO_END])


@lru_cache(maxsize=256)
def piles_that_can_run_out(edition: Edition) -> frozenset[Kind]:
    def can_run_out(kind: Kind, tiles: int) -> bool:
        if kind is Kind.STREET:
            return Action.BUILD in edition.ring and tiles <= sum(site.is_street for site in edition.sites.values())
        return Action(kind) in edition.ring or tiles <= (edition.palaces_set_aside if kind is Kind.PALACE else 0)

    return frozenset(kind for kind, pile in edition.piles.items() if can_run_out(kind, len(pile)))


def game_over(table: Table) -> Table:
    return table._replace(turn=table.turn._replace(phase=Phase.OVER))


@dataclass(frozen=True)
class End(Move):
    form = "end"
    phases = (Phase.BUILD, Phase.SELL, Phase.END)

    def refusal(self, table: Table) -> IllegalMove | None:
        may_put_back = table.turn.phase is Phase.LAY and not table.edition.rulings.drawn_street_must_be_laid
        return None if may_put_back else super().refusal(table)

    def play(self, state: State, chance: Chance) -> Step[State]:
        table, turn, mover = state.table, state.table.turn, state.table.mover
        if turn.street:
            table = table._replace(piles=table.piles._replace(street=(*table.piles.street, turn.street)))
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
