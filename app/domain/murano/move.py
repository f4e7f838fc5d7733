"""The base class of Murano's moves: when a move is allowed, why it may be refused, and what it does."""

from abc import ABC, abstractmethod
from collections.abc import Iterable
from typing import ClassVar

from app.domain.chance import Chance
from app.domain.errors import IllegalMove
from app.domain.game import Step
from app.domain.murano.edition import Action
from app.domain.murano.reasons import MoveReason
from app.domain.murano.state import Phase, Player, State, Table

_WRONG_PHASE_REASONS = {
    Phase.SAIL: MoveReason.SAIL_FIRST,
    Phase.ACT: MoveReason.ACT_FIRST,
    Phase.LAY: MoveReason.LAY_FIRST,
    Phase.KEEP_CHARACTER: MoveReason.KEEP_FIRST,
    Phase.KEEP_SPECIAL: MoveReason.KEEP_FIRST,
}


class Move(ABC):
    """A move is checked against the public table only, so that a page can explain a refusal from a view."""

    # The notation: the verb, then a word in capitals for each field.
    form: ClassVar[str]
    phases: ClassVar[tuple[Phase, ...]] = (Phase.ACT,)
    # The action that the last ship's quay must offer, if any.
    action: ClassVar[Action | None] = None
    # The reason given in the wrong phase. If None, the refusal says what the current phase needs.
    untimely: ClassVar[MoveReason | None] = None

    def __str__(self) -> str:
        return " ".join([self.form.split()[0], *map(str, vars(self).values())])

    def refusal(self, table: Table) -> IllegalMove | None:
        phase = table.turn.phase
        if phase not in self.phases:
            return IllegalMove(self.untimely or _WRONG_PHASE_REASONS.get(phase, MoveReason.ALREADY_ACTED))
        if self.action is not None and self.action is not table.action:
            return IllegalMove(MoveReason.WRONG_QUAY)
        return self.obstacle(table)

    def obstacle(self, table: Table) -> IllegalMove | None:
        """Returns the move's own reason for refusal, if any. The phase and the quay are already checked."""
        return None

    @abstractmethod
    def play(self, state: State, chance: Chance) -> Step[State]: ...


def unaffordable(player: Player, price: int) -> IllegalMove | None:
    return IllegalMove(MoveReason.NEEDS_GOLD, price=price, gold=player.gold) if price > player.gold else None


def allowed(table: Table, candidates: Iterable[Move]) -> list[str]:
    return [str(move) for move in candidates if move.obstacle(table) is None]
