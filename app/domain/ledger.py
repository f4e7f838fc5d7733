"""A game as its log makes it. Each change gives a new ledger and the row that records it."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from typing import Any, NamedTuple

from app.domain.chance import Chance, Recording, Replaying
from app.domain.changes import Change, Moves, Played, Relink, Start, Undo
from app.domain.errors import Conflict, IllegalMove, Reason, translatable
from app.domain.game import Event, Game, Setup
from app.domain.history import History, with_move, with_note
from app.domain.match import Match, tidy


class Why(Reason):
    STALE = translatable("The table has changed since you last saw it, so nothing was played.")
    NOTHING_TO_UNDO = translatable("There is nothing to undo. A draw, a reveal and an ended turn are final.")
    MOVE_AFTER_DRAW = translatable("A move that draws must be the last of those sent together.")


@dataclass(frozen=True, slots=True)
class LinkReissued(Event):
    pass


class UndoPoint(NamedTuple):
    seat: int
    before: "Ledger"
    sealed: bool


class Ledger(NamedTuple):
    match: Match
    setup_draws: tuple[str, ...]
    seq: int
    # By seat: the oldest `seq` that is not stale.
    fresh_from: tuple[int, ...]
    history: History | None = None
    undo_point: UndoPoint | None = None

    @staticmethod
    def start(game: Game[Any, Any], setup: Setup, chance: Chance) -> tuple["Ledger", Start]:
        recording = Recording(chance)
        match = Match(game, game.start(setup, recording))
        return Ledger(match, recording.drawn, 1, (1,) * setup.seats), Start(recording.drawn)

    @staticmethod
    def open(game: Game[Any, Any], setup: Setup, changes: Sequence[Change]) -> "Ledger":
        first = changes[0]
        if not isinstance(first, Start):
            raise ValueError("a log begins with the start of the game")
        with Replaying(first.drew) as chance:
            ledger, _ = Ledger.start(game, setup, chance)
        return ledger.replay(changes[1:])

    def require_fresh(self, seat: int, seq: int) -> None:
        if not self.fresh_from[seat] <= seq <= self.seq:
            raise Conflict(Why.STALE)

    def can_undo(self, seat: int) -> bool:
        return self.undo_point is not None and self.undo_point.seat == seat

    def play(self, seat: int, moves: Iterable[str], chance: Chance) -> tuple["Ledger", Moves]:
        match, history, seq = self.match, self.history, self.seq + 1
        played: list[Played] = []
        final, sealed = False, True
        for move in map(tidy, moves):
            # Else a refused second move would cancel an unwelcome draw.
            if played and played[-1].drew:
                raise IllegalMove(Why.MOVE_AFTER_DRAW)
            recording = Recording(chance)
            match, step = match.play(seat, move, recording)
            played.append(Played(seat, move, recording.drawn))
            history = with_move(history, seq, played[-1], step)
            final = final or step.final or bool(recording.drawn)
            sealed = sealed and step.sealed
        fresh_from = self._seen_by(seat, seq) if sealed else self._seen_by_all(seq)
        undo_point = None if final or match.finished else self._undo_point_for(seat, sealed)
        return Ledger(match, self.setup_draws, seq, fresh_from, history, undo_point), Moves(seat, (*played,))

    def undo(self, seat: int) -> tuple["Ledger", Undo]:
        if self.undo_point is None or self.undo_point.seat != seat:
            raise Conflict(Why.NOTHING_TO_UNDO)
        seq = self.seq + 1
        fresh_from = self._seen_by(seat, seq) if self.undo_point.sealed else self._seen_by_all(seq)
        return self.undo_point.before._replace(seq=seq, fresh_from=fresh_from), Undo(seat)

    def relink(self, seat: int) -> tuple["Ledger", Relink]:
        seq = self.seq + 1
        history = with_note(self.history, seq, seat, LinkReissued())
        # No undo may reach behind the note and take it out of sight.
        ledger = self._replace(seq=seq, fresh_from=self._seen_by_all(seq), history=history, undo_point=None)
        return ledger, Relink(seat)

    def replay(self, changes: Iterable[Change]) -> "Ledger":
        ledger = self
        for change in changes:
            if not isinstance(change, Start) and change.seat not in range(len(self.fresh_from)):
                raise ValueError(f"there is no seat {change.seat}")
            match change:
                case Moves(seat, played):
                    with Replaying([thing for each in played for thing in each.drew]) as chance:
                        ledger, _ = ledger.play(seat, [each.move for each in played], chance)
                case Undo(seat):
                    ledger, _ = ledger.undo(seat)
                case Relink(seat):
                    ledger, _ = ledger.relink(seat)
                case Start():
                    raise ValueError("a game starts only once")
        return ledger

    def _undo_point_for(self, seat: int, sealed: bool) -> UndoPoint:
        # What another seat did stays done once it has been answered.
        return UndoPoint(seat, self if self.can_undo(seat) else self._replace(undo_point=None), sealed)

    def _seen_by(self, seat: int, seq: int) -> tuple[int, ...]:
        return (*self.fresh_from[:seat], seq, *self.fresh_from[seat + 1 :])

    def _seen_by_all(self, seq: int) -> tuple[int, ...]:
        return (seq,) * len(self.fresh_from)
