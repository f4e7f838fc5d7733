"""Rebuilds a game session by replaying its log."""

from collections.abc import Iterator, Mapping, Sequence
from typing import Any

from app.domain.chance import ReplayedChance
from app.domain.game import Game, Setup
from app.domain.game_session import GameSession
from app.domain.log_entries import LogEntry, LogRow, Moves, Relink, Repair, RepairKind, Skipped, Start, Undo


def replay_log(game: Game[Any, Any], setup: Setup, rows: Sequence[LogRow]) -> Iterator[GameSession]:
    """Yields the session after each row of a complete log."""
    first, clock = rows[0]
    if not isinstance(first, Start):
        raise ValueError("a log begins with the start of the game")
    with ReplayedChance(first.drew) as chance:
        session, _ = GameSession.start(game, setup, chance)
    session = session._replace(clock=clock or session.clock)
    yield session
    yield from replay_rows(session, rows[1:])


def replay_rows(session: GameSession, rows: Sequence[LogRow]) -> Iterator[GameSession]:
    """Yields the session after each row. No row may rewind to a point before `session`."""
    wanted = rewind_targets(rows)
    targets: dict[int | None, GameSession] = {}
    for change, clock in rows:
        if session.seq in wanted:
            targets[session.seq] = session
        session = apply_entry(session, change, targets)
        if clock is not None:
            session = session._replace(clock=clock)
        yield session


def rewind_targets(rows: Sequence[LogRow]) -> set[int | None]:
    return {change.number for change, _ in rows if isinstance(change, Repair) and change.mend is RepairKind.REWIND}


def apply_entry(
    session: GameSession, change: LogEntry, targets: Mapping[int | None, GameSession] | None = None
) -> GameSession:
    if isinstance(change, Start):
        raise ValueError("a game starts only once")
    if change.seat is not None and change.seat not in range(len(session.fresh_from)):
        raise ValueError(f"there is no seat {change.seat}")
    match change:
        case Moves(seat, out_of_time=True):
            return session.run_out_of_time(seat)[0]
        case Moves(seat, played, ordered):
            with ReplayedChance([draw for each in played for draw in each.drew]) as chance:
                return session.play(seat, [each.move for each in played], chance, ordered)[0]
        case Undo(seat):
            return session.undo(seat)[0]
        case Relink(seat):
            return session.relink(seat)[0]
        case Skipped():
            return session._replace(seq=session.seq + 1)
        case Repair():
            return session.repair(change, (targets or {}).get(change.number))[0]
        case _:
            return session.add_event(change)[0]
