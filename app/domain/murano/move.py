"""What every kind of move has: when it is allowed, why it may be refused, and what it does."""

from abc import ABC, abstractmethod
from collections.abc import Iterable
from typing import ClassVar

from app.domain.chance import Chance
from app.domain.errors import IllegalMove
from app.domain.game import Step
from app.domain.murano.edition import Action
from app.domain.murano.reasons import Why
from app.domain.murano.state import Phase, Player, State, Table

_WHAT_IS_DUE = {
    Phase.SAIL: Why.SAIL_FIRST,
    Phase.ACT: Why.ACT_FIRST,
    Phase.LAY: Why.LAY_FIRST,
    Phase.KEEP_CHARACTER: Why.KEEP_FIRST,
    Phase.KEEP_SPECIAL: Why.KEEP_FIRST,
}


class Move(ABC):
    """Refusals are judged on the public table alone, so that a page can explain them from a view."""

    # The notation: the verb, then a word in capitals for each field.
    form: ClassVar[str]
    phases: ClassVar[tuple[Phase, ...]] = (Phase.ACT,)
    # The quay that it needs, if any.
    action: ClassVar[Action | None] = None
    # Said instead of what is due, when the phase is wrong.
    untimely: ClassVar[Why | None] = None

    def __str__(self) -> str:
        return " ".join([self.form.split()[0], *map(str, vars(self).values())])

    def refusal(self, table: Table) -> IllegalMove | None:
        phase = table.turn.phase
        if phase not in self.phases:
            return IllegalMove(self.untimely or _WHAT_IS_DUE.get(phase, Why.ALREADY_ACTED))
        if self.action is not None and self.action is not table.action:
            return IllegalMove(Why.WRONG_QUAY)
        return self.obstacle(table)

    def obstacle(self, table: Table) -> IllegalMove | None:
        """What stands in the way, given that the phase and the quay are right."""
        return None

    @abstractmethod
    def play(self, state: State, chance: Chance) -> Step[State]: ...


def unaffordable(player: Player, price: int) -> IllegalMove | None:
    return IllegalMove(Why.NEEDS_GOLD, price=price, gold=player.gold) if price > player.gold else None


def allowed(table: Table, candidates: Iterable[Move]) -> list[str]:
    return [str(move) for move in candidates if move.obstacle(table) is None]
