"""Fills an empty database with demo data. The demo users have no password, so nobody can sign in as them."""

import random
from collections.abc import Callable, Sequence

from app.domain.errors import Conflict, Reason, translatable
from app.domain.room import User
from app.services.admin import audit, room_counts
from app.services.admin.demo_games import DEMO_GAME_COUNT, DemoGame, play_all
from app.services.admin.site_settings import SiteAction
from app.services.runtime.context import AppContext
from app.services.tokens import new_id
from app.storage.database import Connection
from app.storage.gameplay import chat, log
from app.storage.rooms import rooms
from app.storage.users import profiles, reports, users
from app.storage.users.reports import ReportKind, ReportSubject

__all__ = ["DEMO_GAME_COUNT", "fill"]


_PLAYERS = ("Doge (demo)", "Glazier (demo)", "Gondolier (demo)", "Merchant (demo)")
_CHAT = ("Good luck!", "You too. This is demo chat.", "Hurry up, slowcoach!")


class DemoReason(Reason):
    NOT_EMPTY = translatable("This database has players or games already, and the demo is for an empty one.")


async def fill(ctx: AppContext, progress: Callable[[], object]) -> None:
    """Stores all demo data in one transaction. `progress` is called after each game."""
    async with ctx.database.read() as connection:
        await _require_empty(connection)
    players, games = [User(new_id(), name, account=True) for name in _PLAYERS], []
    for game in play_all(ctx, players, ctx.now(), random.Random(1)):
        games.append(game)
        progress()
    async with ctx.database.write() as connection:
        await _require_empty(connection)
        for player in players:
            await users.add(connection, player, min(each.room.created_at for each in games))
        for game in games:
            await _store(ctx, connection, game)
        await _add_chat_and_reports(ctx, connection, [each for each in games if each.room.rated][-1])
        await audit.record(ctx, connection, None, SiteAction.DEMO_FILLED, games=len(games))
    await room_counts.recount(ctx)


async def _require_empty(connection: Connection) -> None:
    if await profiles.is_in_use(connection):
        raise Conflict(DemoReason.NOT_EMPTY)


async def _store(ctx: AppContext, connection: Connection, game: DemoGame) -> None:
    room, rows = game
    for seat in room.bot_seats:
        await users.add(connection, room.seats[seat].user, room.created_at)
    await rooms.add(connection, room)
    if rows:
        await log.append(ctx.database, connection, _as_one_batch(rows))


def _as_one_batch(rows: Sequence[log.LogAppend]) -> list[log.LogAppend]:
    """Drops the room summary and the side effects from all but the last row that has a summary."""
    last = max(row.seq for row in rows if row.summary is not None)
    return [row if row.seq == last else row._replace(summary=None, effects=()) for row in rows]


async def _add_chat_and_reports(ctx: AppContext, connection: Connection, game: DemoGame) -> None:
    """Adds a few chat messages and one report of each kind."""
    room, now = game.room, ctx.now()
    accused, reporter = (seat.user.id for seat in room.seats[:2])
    for author, text in zip((accused, reporter, accused), _CHAT, strict=True):
        number = await chat.add_message(connection, room.id, author, text, now)
    for subject, text, quote in (
        (ReportSubject(ReportKind.MESSAGE, room.id, accused, number), "", _CHAT[-1]),
        (
            ReportSubject(ReportKind.GAME, room.id, move=9, seq=10),
            "A demo report: I did not mean to play this move.",
            "",
        ),
        (ReportSubject(ReportKind.PLAYER, room.id, accused), "A demo report: my opponent takes very long.", ""),
    ):
        report_id = new_id()
        await reports.add(ctx.database, connection, report_id, reporter, subject, text, quote, now)
    await reports.answer(connection, report_id, "A demo reply: this room has no deadline, so they may.", now)
