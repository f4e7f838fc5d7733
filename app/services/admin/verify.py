"""Verifies a game: replays its log and compares the result with the room's summary, its record and the cache."""

from typing import NamedTuple

from app.domain.errors import Conflict, Reason, Refusal, translatable
from app.domain.game_session import GameSession
from app.domain.record import replay
from app.domain.room import User
from app.domain.seat_control import seat_control_of
from app.services import errors
from app.services.admin import game_replay, secret_access
from app.services.admin.game_replay import ReplayedGame
from app.services.gameplay.records import record_from
from app.services.runtime.context import AppContext
from app.services.runtime.side_effects import summary_of
from app.time_slices import last_of


class Check(Reason):
    LOG = translatable("Every row of the log can be replayed")
    SUMMARY = translatable("The stored status, turn and deadlines follow from the log")
    RECORD = translatable("The record leads to the same table")
    MEMORY = translatable("The table in this server’s memory is the same")


class VerifyReason(Reason):
    AT_ROW = translatable("Row {seq}: {cause}")
    DIFFERS = translatable("“{field}” is stored as {stored}, but the log gives {replayed}.")
    OTHER_TABLE = translatable("It differs from the table after row {seq}.")


class Finding(NamedTuple):
    check: Check
    # Empty if the check passed.
    faults: list[Refusal]


async def verify(ctx: AppContext, admin: User, room_id: str) -> list[Finding]:
    # Read the cache before the log, so that the cache cannot be the newer of the two.
    cached = ctx.rooms.peek(room_id)
    cached_session = cached.session if cached else None
    replayed = await game_replay.load(ctx, room_id)
    session, fault = replayed.session, replayed.replay.fault
    if session is None and fault is None:
        raise Conflict(errors.CommonReason.NOT_STARTED)
    await secret_access.authorize(ctx, admin, replayed, secret_access.SecretAccessAction.VERIFIED)
    if session is None or fault is not None:
        return [Finding(Check.LOG, [Refusal(VerifyReason.AT_ROW, seq=fault.seq, cause=fault.cause)] if fault else [])]
    findings = [
        Finding(Check.LOG, []),
        Finding(Check.SUMMARY, _summary_faults(replayed, session)),
        Finding(Check.RECORD, await _record_faults(replayed, session)),
    ]
    if cached_session is not None:
        same = cached_session.seq <= session.seq and _same_state(
            cached_session, replayed.session_at(cached_session.seq)
        )
        findings.append(
            Finding(Check.MEMORY, [] if same else [Refusal(VerifyReason.OTHER_TABLE, seq=cached_session.seq)])
        )
    return findings


def _summary_faults(replayed: ReplayedGame, session: GameSession) -> list[Refusal]:
    control = seat_control_of(replayed.room, session)
    stored, expected = replayed.stored.summary._asdict(), summary_of(session, control)._asdict()
    # These columns change without a log row: after a reminder, and after the standing orders are checked.
    free = {"due"} if control.server_to_move else {"due", "server_to_move"}
    wrong = [field for field in stored if field not in free and stored[field] != expected[field]]
    return [
        Refusal(VerifyReason.DIFFERS, field=field, stored=str(stored[field]), replayed=str(expected[field]))
        for field in wrong
    ]


async def _record_faults(replayed: ReplayedGame, session: GameSession) -> list[Refusal]:
    try:
        match = await last_of(replay(record_from(replayed.room, session)))
    except Refusal as refusal:
        return [refusal]
    return [] if match == session.match else [Refusal(VerifyReason.OTHER_TABLE, seq=session.seq)]


def _same_state(one: GameSession, other: GameSession) -> bool:
    return (one.match, one.table_status, one.clock) == (other.match, other.table_status, other.clock)
