"""A game's state, as built from its log. Each change returns a new session and the log entry that records it."""

from collections.abc import Iterable
from dataclasses import dataclass, replace
from typing import Any, NamedTuple

from app.domain.chance import Chance, RecordingChance, ReplayedChance
from app.domain.clock import Clock
from app.domain.errors import Conflict, IllegalMove, Reason, translatable
from app.domain.game import Event, Game, Setup
from app.domain.game_clock import TimeControl
from app.domain.history import History, HistoryEntry, Proxy, newest_first, with_event, with_events_of, with_move
from app.domain.log_entries import (
    Adjudicated,
    Extended,
    Moves,
    PlayedMove,
    Relink,
    Repair,
    RepairKind,
    Replaced,
    Start,
    Substituted,
    TableEvent,
    TimedOut,
    Undo,
    Voted,
)
from app.domain.match import RESIGN, Match, MatchReason, normalize_move
from app.domain.result import Result, result_of
from app.domain.table_status import TableStatus, TableStatusReason


class SessionReason(Reason):
    STALE = translatable("The table has changed since you last saw it, so nothing was played.")
    NOTHING_TO_UNDO = translatable("There is nothing to undo. A draw, a reveal and an ended turn are final.")
    MOVE_AFTER_DRAW = translatable("A move that draws or reveals something must be the last of those sent together.")


@dataclass(frozen=True, slots=True)
class LinkReissued(Event):
    pass


@dataclass(frozen=True, slots=True)
class RanOutOfTime(Event):
    pass


class UndoPoint(NamedTuple):
    seat: int
    before: "GameSession"
    sealed: bool


class GameSession(NamedTuple):
    match: Match
    setup_draws: tuple[str, ...]
    seq: int
    # By seat: the oldest `seq` that is not stale.
    fresh_from: tuple[int, ...]
    clock: Clock
    history: History | None = None
    undo_point: UndoPoint | None = None
    table_status: TableStatus = TableStatus()
    # By seat: its moves that stand, except those of standing orders.
    move_counts: tuple[int, ...] = ()
    # By seat: its undos and proposals, which lengthen the log without bringing the game nearer its end.
    undo_counts: tuple[int, ...] = ()
    # The seats, among those that resigned, whose game clock ran out.
    out_of_time: frozenset[int] = frozenset()

    @staticmethod
    def start(
        game: Game[Any, Any],
        setup: Setup,
        chance: Chance,
        turn_seconds: int | None = None,
        time_control: TimeControl | None = None,
    ) -> tuple["GameSession", Start]:
        recording = RecordingChance(chance)
        match = Match(game, game.start(setup, recording))
        clock = Clock.new(turn_seconds, setup.seats, time_control)
        zeros = (0,) * setup.seats
        session = GameSession(
            match, recording.drawn, 1, (1,) * setup.seats, clock, move_counts=zeros, undo_counts=zeros
        )
        return session, Start(recording.drawn)

    @property
    def is_over(self) -> bool:
        return self.table_status.abandoned or self.match.finished

    @property
    def result(self) -> Result | None:
        """None until the game is finished, and for an abandoned one."""
        match = self.match
        if self.table_status.abandoned or not match.finished:
            return None
        return result_of(match.game.standing(match.state), match.resigned, self.left_to_bot)

    @property
    def left_to_bot(self) -> frozenset[int]:
        """The seats that a bot held for their players at the end. Empty until then, since they may come back."""
        return self.table_status.away - self.match.resigned if self.match.finished else frozenset()

    def has_moved(self, seat: int) -> bool:
        """Whether the seat's player has made a move, as opposed to a bot in their place."""
        own = (entry for entry in newest_first(self.history, seat) if entry.seat == seat)
        return any(entry.is_own_move and entry.move != RESIGN for entry in own)

    def require_fresh(self, seat: int, seq: int) -> None:
        if not self.fresh_from[seat] <= seq <= self.seq:
            raise Conflict(SessionReason.STALE)

    def can_undo(self, seat: int) -> bool:
        return self.undo_point is not None and self.undo_point.seat == seat

    def play(
        self, seat: int, moves: Iterable[str], chance: Chance, ordered: bool = False
    ) -> tuple["GameSession", Moves]:
        match, history, seq = self.match, self.history, self.seq + 1
        played: list[PlayedMove] = []
        final, sealed, learned = False, True, False
        proxy = Proxy.STANDING_ORDER if ordered else Proxy.BOT if self._bot_plays_for(seat) else None
        for move in map(normalize_move, moves):
            # Otherwise an illegal second move could cancel an unwelcome draw, or reveal a secret at no cost.
            if learned:
                raise IllegalMove(SessionReason.MOVE_AFTER_DRAW)
            recording = RecordingChance(chance)
            match, step = match.play(seat, move, recording)
            played.append(PlayedMove(seat, move, recording.drawn))
            history = with_move(history, seq, played[-1], step, proxy)
            learned = step.reveals or bool(recording.drawn)
            final = final or step.final or learned
            sealed = sealed and step.sealed
        fresh_from = self._stale_for(seat, seq) if sealed else self._stale_for_all(seq)
        undo_point = None if final or match.finished else self._undo_point_for(seat, sealed)
        table_status = self._table_status_after(seat, match, ordered)
        move_counts = self.move_counts if ordered else _increased(self.move_counts, seat, len(played))
        session = GameSession(
            match,
            self.setup_draws,
            seq,
            fresh_from,
            self.clock,
            history,
            undo_point,
            table_status,
            move_counts,
            self.undo_counts,
            self.out_of_time,
        )
        return session, Moves(seat, (*played,), ordered)

    def run_out_of_time(self, seat: int) -> tuple["GameSession", Moves]:
        """The seat resigns, so that places and ratings need no rule of their own for it."""
        session, moves = self.play(seat, [RESIGN], ReplayedChance(()))
        entry = HistoryEntry(session.seq, seat, RESIGN, (RanOutOfTime(),))
        clock = self.clock._replace(game=self.clock.game and self.clock.game.with_time_used_up(seat))
        history = History(self.history, moves.played[0], entry, entry)
        session = session._replace(clock=clock, history=history, out_of_time=self.out_of_time | {seat})
        return session, replace(moves, out_of_time=True)

    def undo(self, seat: int) -> tuple["GameSession", Undo]:
        self.table_status.require_running()
        if self.undo_point is None or self.undo_point.seat != seat:
            raise Conflict(SessionReason.NOTHING_TO_UNDO)
        seq = self.seq + 1
        fresh_from = self._stale_for(seat, seq) if self.undo_point.sealed else self._stale_for_all(seq)
        before, clock = self.undo_point.before, self.clock
        if clock.seats[seat].turn is None:
            # An undo resets no clock, even where the move had passed the turn on.
            clock = clock.with_turn_restored(seat, before.clock)
        history = with_events_of(self.history, before.history, before.seq)
        session = before._replace(
            seq=seq,
            fresh_from=fresh_from,
            clock=clock,
            history=history,
            table_status=self.table_status,
            undo_counts=_increased(self.undo_counts, seat),
        )
        return session, Undo(seat)

    def relink(self, seat: int) -> tuple["GameSession", Relink]:
        seq = self.seq + 1
        history = with_event(self.history, seq, seat, LinkReissued())
        # Clear the undo point, so that the holder of the new link cannot undo earlier moves.
        session = self._replace(seq=seq, fresh_from=self._stale_for_all(seq), history=history, undo_point=None)
        return session, Relink(seat)

    def add_event(self, event: TableEvent) -> tuple["GameSession", TableEvent]:
        self._require_unfinished()
        seq = self.seq + 1
        table_status = self.table_status.after(event, self.match.occasion)
        session = self._replace(
            seq=seq, table_status=table_status, history=with_event(self.history, seq, event.seat, event)
        )
        if isinstance(event, Voted) and self.table_status.motion is None:
            session = session._replace(undo_counts=_increased(self.undo_counts, event.seat))
        if isinstance(event, Adjudicated):
            session = session._replace(match=self.match.stopped(), fresh_from=self._stale_for_all(seq), undo_point=None)
        if isinstance(event, Extended):
            session = session._replace(clock=self.clock.extended(event.seconds))
        if isinstance(event, Substituted):
            session = session._replace(clock=self.clock.with_turns_cleared([event.seat]))
        if isinstance(event, TimedOut | Replaced | Substituted):
            # The player's moves so far cannot be undone, and any still in flight become stale.
            undo_point = None if self.can_undo(event.seat) else self.undo_point
            session = session._replace(fresh_from=self._stale_for(event.seat, seq), undo_point=undo_point)
        return session, event

    def repair(self, repair: Repair, target: "GameSession | None" = None) -> tuple["GameSession", Repair]:
        """Applies an admin's repair. A rewind needs `target`: the session at the `seq` to go back to."""
        if repair.mend is not RepairKind.REWIND:
            self._require_unfinished()
            session = self._replace(table_status=self.table_status.repaired(repair))
        elif target is None or target.seq != repair.number:
            raise ValueError(f"there is no seq {repair.number} to rewind to")
        else:
            session = self._rewound_to(target)
        if repair.mend is RepairKind.EXTEND and repair.number is not None:
            session = session._replace(clock=self.clock.extended(repair.number))
        if repair.mend is RepairKind.RESEAT:
            session = session._replace(
                clock=self.clock.with_turns_cleared([] if repair.seat is None else [repair.seat])
            )
        seq = self.seq + 1
        history = with_event(session.history, seq, None, repair)
        return session._replace(seq=seq, fresh_from=self._stale_for_all(seq), history=history, undo_point=None), repair

    def _rewound_to(self, target: "GameSession") -> "GameSession":
        # A rewind keeps the current absences and pause. A rewind to a game's end restores the absences of that moment,
        # because they are part of the result.
        away = (target if target.is_over else self).table_status.away
        table_status = TableStatus(away=away, paused=self.table_status.paused, abandoned=target.table_status.abandoned)
        table_status = table_status._replace(adjudicated=target.table_status.adjudicated)
        history = with_events_of(self.history, target.history, target.seq)
        # Each seat gets back the time that it had then.
        game = target.clock.game and target.clock.game.stopped_without_charge()
        clock = self.clock.with_turns_cleared(range(len(self.fresh_from)))._replace(game=game)
        return target._replace(table_status=table_status, history=history, clock=clock)

    def _require_unfinished(self) -> None:
        if self.is_over:
            raise Conflict(TableStatusReason.GAME_ABANDONED if self.table_status.abandoned else MatchReason.GAME_OVER)

    def _bot_plays_for(self, seat: int) -> bool:
        status = self.table_status
        return seat in status.away or (bool(status.missed) and seat in status.timed_out_seats(self.match.occasion))

    def _table_status_after(self, seat: int, match: Match, ordered: bool) -> TableStatus:
        table_status = self.table_status
        if table_status.abandoned or (table_status.paused and match.resigned == self.match.resigned):
            table_status.require_running()
        if match.resigned != self.match.resigned:
            return table_status.without_motion()
        if table_status.missed and not ordered and not self._bot_plays_for(seat):
            return table_status.with_timeouts_cleared(seat)
        return table_status

    def _undo_point_for(self, seat: int, sealed: bool) -> UndoPoint:
        # Once this seat has moved, the previous seat can no longer undo.
        return UndoPoint(seat, self if self.can_undo(seat) else self._replace(undo_point=None), sealed)

    def _stale_for(self, seat: int, seq: int) -> tuple[int, ...]:
        return (*self.fresh_from[:seat], seq, *self.fresh_from[seat + 1 :])

    def _stale_for_all(self, seq: int) -> tuple[int, ...]:
        return (seq,) * len(self.fresh_from)


def _increased(counts: tuple[int, ...], seat: int, by: int = 1) -> tuple[int, ...]:
    return (*counts[:seat], counts[seat] + by, *counts[seat + 1 :])
