"""From a log's rows back to its game."""

from collections.abc import Iterator, Mapping, Sequence
from typing import Any

from app.domain.chance import ReplayedChance
from app.domain.game import Game, Setup
from app.domain.game_session import GameSession
from app.domain.log_entries import LogEntry, LogRow, Moves, Relink, Repair, RepairKind, Skipped, Start, Undo


def replay_log(game: Game[Any, Any], setup: Setup, rows: Sequence[LogRow]) -> Iterator[GameSession]:
    """The ledger after each row of a whole log."""
    first, clock = rows[0]
    if not isinstance(first, Start):
        raise ValueError("a log begins with the start of the game")
    with ReplayedChance(first.drew) as chance:
        ledger, _ = GameSession.start(game, setup, chance)
    ledger = ledger._replace(clock=clock or ledger.clock)
    yield ledger
    yield from replay_rows(ledger, rows[1:])


def replay_rows(ledger: GameSession, rows: Sequence[LogRow]) -> Iterator[GameSession]:
    """The rows may rewind no further back than to this ledger."""
    wanted = rewind_targets(rows)
    targets: dict[int | None, GameSession] = {}
    for change, clock in rows:
        if ledger.seq in wanted:
            targets[ledger.seq] = ledger
        ledger = apply_entry(ledger, change, targets)
        if clock is not None:
            ledger = ledger._replace(clock=clock)
        yield ledger


def rewind_targets(rows: Sequence[LogRow]) -> set[int | None]:
    return {change.number for change, _ in rows if isinstance(change, Repair) and change.mend is RepairKind.REWIND}


def apply_entry(
    ledger: GameSession, change: LogEntry, targets: Mapping[int | None, GameSession] | None = None
) -> GameSession:
    if isinstance(change, Start):
        raise ValueError("a game starts only once")
    if change.seat is not None and change.seat not in range(len(ledger.fresh_from)):
        raise ValueError(f"there is no seat {change.seat}")
    match change:
        case Moves(seat, played, ordered):
            with ReplayedChance([thing for each in played for thing in each.drew]) as chance:
                return ledger.play(seat, [each.move for each in played], chance, ordered)[0]
        case Undo(seat):
            return ledger.undo(seat)[0]
        case Relink(seat):
            return ledger.relink(seat)[0]
        case Skipped():
            return ledger._replace(seq=ledger.seq + 1)
        case Repair():
            return ledger.repair(change, (targets or {}).get(change.number))[0]
        case _:
            return ledger.note(change)[0]
