"""The base class of Serenissima's moves, and the checks that several moves share."""

from abc import ABC, abstractmethod
from typing import ClassVar

from app.domain.chance import Chance
from app.domain.errors import IllegalMove
from app.domain.game import Step
from app.domain.serenissima.reasons import MoveReason
from app.domain.serenissima.state import (
    SAILOR,
    Galley,
    PassageAsked,
    Phase,
    Port,
    PriceAsked,
    PrizeOffered,
    State,
    Table,
)

_WRONG_PHASE_REASONS: dict[object, MoveReason] = {
    Phase.BID: MoveReason.NOW_BID,
    Phase.PLACE: MoveReason.NOW_PLACE,
    Phase.BUY: MoveReason.NOW_BUY,
    Phase.MOVE: MoveReason.NOW_MOVE,
    Phase.ATTACK: MoveReason.NOW_ATTACK,
    Phase.CONQUER: MoveReason.NOW_CONQUER,
    Phase.SELL: MoveReason.NOW_SELL,
    PriceAsked: MoveReason.QUOTE_FIRST,
    PassageAsked: MoveReason.PASSAGE_FIRST,
    PrizeOffered: MoveReason.PRIZE_FIRST,
}


class Move(ABC):
    """A move is checked against the public table only, so that a page can explain a refusal from a view."""

    # The notation: the verb, then a word in capitals for each field.
    form: ClassVar[str]
    # The phases in which the move is played, or the kind of question that it answers.
    due: ClassVar[tuple[Phase | type, ...]]

    def __str__(self) -> str:
        return " ".join([self.form.split()[0], *map(str, vars(self).values())])

    def require_legal(self, table: Table, seat: int) -> None:
        turn = table.turn
        due = type(turn.question) if turn.question else turn.phase
        if due not in self.due:
            unasked = turn.question is None and not isinstance(self.due[0], Phase)
            raise IllegalMove(MoveReason.NOT_ASKED if unasked else _WRONG_PHASE_REASONS.get(due, MoveReason.NOT_ASKED))
        self.check(table, seat)

    @abstractmethod
    def check(self, table: Table, seat: int) -> None:
        """Raises `IllegalMove` if the move's own rules forbid it. The phase is already checked."""

    @abstractmethod
    def play(self, state: State, seat: int, chance: Chance) -> Step[State]: ...


def any_galley(table: Table, number: int) -> Galley:
    galley = table.find_galley(number)
    if galley is None:
        raise IllegalMove(MoveReason.UNKNOWN_GALLEY, number=number)
    return galley


def own_galley(table: Table, seat: int, number: int) -> Galley:
    galley = any_galley(table, number)
    if galley.owner != seat:
        raise IllegalMove(MoveReason.NOT_YOUR_GALLEY)
    return galley


def any_port(table: Table, zone: str) -> Port:
    port = table.port_at(zone)
    if port is None:
        raise IllegalMove(MoveReason.UNKNOWN_PORT, text=zone)
    return port


def own_port(table: Table, seat: int, zone: str) -> Port:
    port = any_port(table, zone)
    if port.owner != seat:
        raise IllegalMove(MoveReason.NOT_YOUR_PORT)
    return port


def port_at_galley(table: Table, galley: Galley) -> Port:
    port = table.port_at(galley.zone)
    if port is None:
        raise IllegalMove(MoveReason.NOT_AT_PORT)
    return port


def require_ducats(table: Table, seat: int, price: int) -> None:
    if price > table.ducats[seat]:
        raise IllegalMove(MoveReason.NEEDS_DUCATS, price=price, ducats=table.ducats[seat])


def require_room(table: Table, galley: Galley) -> None:
    if galley.load >= table.edition.numbers.hold:
        raise IllegalMove(MoveReason.GALLEY_FULL, most=table.edition.numbers.hold)


def require_ready(table: Table, galley: Galley) -> None:
    if galley.id in table.unready:
        raise IllegalMove(MoveReason.NOT_READY)


def require_spare(galley: Galley, thing: str) -> None:
    if thing not in galley.things:
        raise IllegalMove(MoveReason.LAST_SAILOR if thing == SAILOR else MoveReason.NOT_ABOARD)


def require_good(galley: Galley, good: str) -> None:
    if good not in galley.cargo:
        raise IllegalMove(MoveReason.NOT_ABOARD)
