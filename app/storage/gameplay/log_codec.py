"""Encodes log entries and clocks as database rows. Every later version must be able to read this format."""

from collections.abc import Iterator, Sequence
from dataclasses import asdict
from typing import Any

from app.domain.clock import Clock, SeatClock
from app.domain.game_clock import GameClock, SeatTime
from app.domain.log_entries import (
    Adjudicated,
    Closed,
    Declined,
    EndedHoliday,
    Extended,
    LogEntry,
    LogRow,
    Motion,
    Moves,
    PlayedMove,
    Relink,
    Repair,
    RepairKind,
    Replaced,
    Resumed,
    Returned,
    Skipped,
    Start,
    Substituted,
    TimedOut,
    TookHoliday,
    Undo,
    Voted,
)

_KINDS: dict[str, type[LogEntry]] = {
    "start": Start,
    "moves": Moves,
    "undo": Undo,
    "relink": Relink,
    "timeout": TimedOut,
    "replace": Replaced,
    "return": Returned,
    "holiday": TookHoliday,
    "end_holiday": EndedHoliday,
    "vote": Voted,
    "decline": Declined,
    "resume": Resumed,
    "close": Closed,
    "repair": Repair,
    "adjudicate": Adjudicated,
    "extend": Extended,
    "substitute": Substituted,
}
_NAMES = {kind: name for name, kind in _KINDS.items()}


def encode(change: LogEntry, clock: Clock | None) -> dict[str, object]:
    data: dict[str, object]
    if isinstance(change, Moves):
        moves = [{"move": move, "drew": drew} if drew else {"move": move} for _, move, drew in change.played]
        seat: object = change.seat
        data = {"moves": moves, "ordered": True} if change.ordered else {"moves": moves}
        if change.out_of_time:
            data["out_of_time"] = True
    else:
        data = asdict(change)
        seat = data.pop("seat", None)
    return {"kind": _NAMES[type(change)], "seat": seat, "data": data, "clock": clock and _encode_clock(clock)}


def decode_rows(stored: Sequence[Sequence[Any]], after: int) -> Iterator[LogRow]:
    """Takes `seq`, `kind`, `seat`, `data` and `clock` of the rows after that `seq`. Fails at the first bad one."""
    by_seq, skipped = {row[0]: row[1:] for row in stored}, set[int]()
    for seq, (kind, _, data, _) in by_seq.items():
        if kind == "repair" and isinstance(data, dict) and data.get("salvage"):
            skipped.update(range(data["number"] + 1, seq))
    for seq in range(after + 1, max(by_seq, default=0) + 1):
        if seq not in by_seq and seq not in skipped:
            raise ValueError(f"row {seq} is missing")
        yield LogRow(Skipped()) if seq in skipped else decode_row(*by_seq[seq])


def decode_row(kind: str, seat: int, data: dict[str, Any], clock: list[Any] | None) -> LogRow:
    return LogRow(_decode_entry(kind, seat, data), None if clock is None else _decode_clock(*clock))


def _encode_clock(clock: Clock) -> tuple[object, ...]:
    return clock[:-1] if clock.game is None else clock


def _decode_clock(
    turn_seconds: int | None, seats: list[Any], stopped_at: float | None, game: list[Any] | None = None
) -> Clock:
    game_clock = None if game is None else GameClock(game[0], tuple(SeatTime(*own) for own in game[1]))
    return Clock(turn_seconds, tuple(SeatClock(*own) for own in seats), stopped_at, game_clock)


def _decode_entry(kind: str, seat: int, data: dict[str, Any]) -> LogEntry:
    match kind:
        case "moves":
            played = tuple(PlayedMove(seat, each["move"], tuple(each.get("drew", ()))) for each in data["moves"])
            return Moves(seat, played, data.get("ordered", False), data.get("out_of_time", False))
        case "start":
            return Start(tuple(data["drew"]))
        case "vote":
            return Voted(seat, Motion(data["motion"]), data["carried"])
        case "repair":
            return Repair(RepairKind(data["mend"]), data["reason"], seat, data["number"], data["salvage"])
    if kind not in _KINDS:
        raise ValueError(f"unknown kind of log row: {kind}")
    fields: dict[str, Any] = {"seat": seat, **data}
    return _KINDS[kind](**fields)
