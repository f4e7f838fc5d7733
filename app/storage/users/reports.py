"""What players have reported, and the admins' replies."""

import hashlib
from datetime import datetime
from enum import StrEnum
from typing import Any, NamedTuple

from sqlalchemy import ColumnElement, Row, delete, func, select, tuple_, update
from sqlalchemy.ext.asyncio import AsyncConnection

from app.domain.room import User
from app.storage.database import Database
from app.storage.tables.gameplay import messages
from app.storage.tables.rooms import rooms
from app.storage.tables.users import reports, users


class ReportKind(StrEnum):
    MESSAGE = "message"
    PLAYER = "player"
    GAME = "game"


class ReportSubject(NamedTuple):
    kind: ReportKind
    room_id: str | None = None
    accused_id: str | None = None
    message: int | None = None
    move: int | None = None
    seq: int | None = None


class Report(NamedTuple):
    id: str
    reporter: User
    subject: ReportSubject
    accused_name: str | None
    room_name: str | None
    quote: str
    quote_hidden: bool
    text: str
    created_at: datetime
    reply: str
    replied_at: datetime | None
    reply_unread: bool


_REPORTS = select(
    reports,
    select(users.c.name).where(users.c.id == reports.c.user_id).scalar_subquery().label("reporter_name"),
    select(users.c.name).where(users.c.id == reports.c.accused_id).scalar_subquery().label("accused_name"),
    select(rooms.c.name).where(rooms.c.id == reports.c.room_id).scalar_subquery().label("room_name"),
    select(messages.c.hidden)
    .where(messages.c.room_id == reports.c.room_id, messages.c.number == reports.c.message)
    .scalar_subquery()
    .label("hidden"),
)
_NEWEST_FIRST = (reports.c.created_at.desc(), reports.c.id.desc())


async def add(
    database: Database,
    connection: AsyncConnection,
    report_id: str,
    user_id: str,
    subject: ReportSubject,
    text: str,
    quote: str,
    now: datetime,
) -> None:
    """Stores a report. A duplicate of one that still waits for its reply is ignored."""
    digest = hashlib.sha256(repr((*subject, text)).encode()).hexdigest()[:32]
    row = {"id": report_id, "user_id": user_id, "text": text, "quote": quote, "digest": digest, "created_at": now}
    row |= {"open": True, "reply": "", "reply_unread": False, **subject._asdict()}
    await _release_digests(connection, user_id)
    await connection.execute(database.insert(reports).on_conflict_do_nothing(), row)


async def load(connection: AsyncConnection, report_id: str) -> Report | None:
    row = (await connection.execute(_REPORTS.where(reports.c.id == report_id))).first()
    return None if row is None else _report(row)


async def page(connection: AsyncConnection, is_open: bool, after: Report | None, size: int) -> list[Report]:
    """Open ones from the oldest, which has waited longest; answered ones from the newest."""
    query, place = _REPORTS.where(reports.c.open == is_open), tuple_(reports.c.created_at, reports.c.id)
    if after is not None:
        query = query.where(place > (after.created_at, after.id) if is_open else place < (after.created_at, after.id))
    query = query.order_by(reports.c.created_at, reports.c.id) if is_open else query.order_by(*_NEWEST_FIRST)
    return [_report(row) for row in await connection.execute(query.limit(size))]


async def made_by(connection: AsyncConnection, user_id: str, limit: int | None) -> list[Report]:
    return await _newest(connection, reports.c.user_id == user_id, limit)


async def about(connection: AsyncConnection, user_id: str, limit: int) -> list[Report]:
    return await _newest(connection, reports.c.accused_id == user_id, limit)


async def count_open(connection: AsyncConnection, limit: int, user_id: str | None = None) -> int:
    """Counting stops at `limit`, so that a flood slows no page."""
    query = select(reports.c.id).where(reports.c.open)
    if user_id is not None:
        query = query.where(reports.c.user_id == user_id)
    return await connection.scalar(select(func.count()).select_from(query.limit(limit).subquery())) or 0


async def answer(connection: AsyncConnection, report_id: str, reply: str, now: datetime) -> bool:
    """False if it has been answered already."""
    change = update(reports).where(reports.c.id == report_id, reports.c.open)
    return bool(
        (await connection.execute(change.values(open=False, reply=reply, replied_at=now, reply_unread=True))).rowcount
    )


async def mark_read(connection: AsyncConnection, report_ids: list[str]) -> None:
    await connection.execute(update(reports).where(reports.c.id.in_(report_ids)).values(reply_unread=False))


async def merge_guest(connection: AsyncConnection, guest_id: str, account_id: str) -> None:
    for user_id in (guest_id, account_id):
        await _release_digests(connection, user_id)
    own = reports.alias()
    made_already = select(own.c.digest).where(own.c.user_id == account_id)
    await connection.execute(delete(reports).where(reports.c.user_id == guest_id, reports.c.digest.in_(made_already)))
    await connection.execute(update(reports).where(reports.c.user_id == guest_id).values(user_id=account_id))
    await connection.execute(update(reports).where(reports.c.accused_id == guest_id).values(accused_id=account_id))


async def erase(connection: AsyncConnection, user_id: str) -> None:
    """Deletes the user's reports, and the quotes of their messages in other users' reports."""
    await connection.execute(delete(reports).where(reports.c.user_id == user_id))
    await connection.execute(update(reports).where(reports.c.accused_id == user_id).values(quote=""))


async def _release_digests(connection: AsyncConnection, user_id: str) -> None:
    """Gives the user's answered reports unique digests, so that no other report counts as their duplicate."""
    answered = (reports.c.user_id == user_id) & ~reports.c.open & (reports.c.digest != reports.c.id)
    await connection.execute(update(reports).where(answered).values(digest=reports.c.id))


async def _newest(connection: AsyncConnection, condition: ColumnElement[bool], limit: int | None) -> list[Report]:
    return [
        _report(row)
        for row in await connection.execute(_REPORTS.where(condition).order_by(*_NEWEST_FIRST).limit(limit))
    ]


def _report(row: Row[Any]) -> Report:
    return Report(
        id=row.id,
        reporter=User(row.user_id, row.reporter_name),
        subject=ReportSubject(ReportKind(row.kind), row.room_id, row.accused_id, row.message, row.move, row.seq),
        accused_name=row.accused_name,
        room_name=row.room_name,
        quote=row.quote,
        quote_hidden=bool(row.hidden),
        text=row.text,
        created_at=row.created_at,
        reply=row.reply,
        replied_at=row.replied_at,
        reply_unread=row.reply_unread,
    )
