"""Seeds a database quickly: one game is played through the services, and its rows are copied."""

import asyncio
import random
from collections.abc import Mapping, Sequence
from typing import Any

from sqlalchemy import insert, select

from app.bootstrap import build_context
from app.commands.migrate import migrate
from app.domain.clock import MAX_TURN_SECONDS
from app.services.gameplay import moves as move_service
from app.services.rooms import joining, room_setup, viewing
from app.services.rooms.room_setup import RoomChoices
from app.services.runtime.context import AppContext
from app.services.tokens import new_id, new_token, token_hash
from app.services.users import guests
from app.settings import Settings
from app.storage.tables.gameplay import log
from app.storage.tables.rooms import members
from app.storage.tables.rooms import rooms as room_rows
from app.storage.tables.users import sessions, users
from bench.harness import NAMES, Table

_GAMES_A_COMMIT = 500


def seed_games(settings: Mapping[str, str], count: int, moves: int = 0) -> list[Table]:
    """Creates public four-seat games with a deadline, each with its own users."""
    checked = Settings.model_validate({**settings, "rate_limits": False})
    migrate(checked)

    async def fill() -> list[Table]:
        ctx = build_context(checked, chance=random.Random(0))
        try:
            return await _copies(ctx, *await _play(ctx, moves), count)
        finally:
            await ctx.close()

    return asyncio.run(fill())


async def _play(ctx: AppContext, moves: int) -> tuple[Table, list[str]]:
    """Plays one game. Returns its table and its users' ids."""
    tokens = [new_token() for _ in NAMES]
    players = [await guests.create_guest(ctx, name, token, "") for name, token in zip(NAMES, tokens, strict=True)]
    choices = RoomChoices("murano", len(players), public=True, turn_seconds=MAX_TURN_SECONDS)
    room_id = (await room_setup.create(ctx, players[0], choices)).room.id
    for user in players[1:]:
        await joining.join(ctx, user, room_id)
    view = await room_setup.start(ctx, players[0], room_id)
    seated = [seat.user for seat in view.room.seats]
    for _ in range(moves):
        mover = seated[view.to_move[0]]
        position = (await viewing.get_view(ctx, mover, room_id)).position()
        assert position is not None
        actions = [move for move in position.legal_moves if not move.startswith("sail")]
        view = await move_service.play(
            ctx, mover, room_id, view.seq, [ctx.chance.choice(actions or position.legal_moves)]
        )
    token_of = {user.id: token for user, token in zip(players, tokens, strict=True)}
    return Table(room_id, [token_of[user.id] for user in seated]), [user.id for user in seated]


async def _copies(ctx: AppContext, first: Table, user_ids: Sequence[str], count: int) -> list[Table]:
    keys = [(users.c.id, user_ids), (sessions.c.user_id, user_ids)]
    keys += [(column, [first.id]) for column in (room_rows.c.id, members.c.room_id, log.c.room_id)]
    async with ctx.database.read() as connection:
        originals = {
            column.table: (await connection.execute(select(column.table).where(column.in_(ids)))).mappings().all()
            for column, ids in keys
        }
    tables = [first, *(Table(new_id(), [new_token() for _ in NAMES]) for _ in range(count - 1))]
    for start in range(1, count, _GAMES_A_COMMIT):
        renamings = [_renaming(first, user_ids, table) for table in tables[start : start + _GAMES_A_COMMIT]]
        async with ctx.database.write() as connection:
            for target, rows in originals.items():
                await connection.execute(insert(target), [_copy(row, names) for names in renamings for row in rows])
    return tables


def _renaming(first: Table, user_ids: Sequence[str], table: Table) -> dict[str, str]:
    hashes = {token_hash(old): token_hash(new) for old, new in zip(first.tokens, table.tokens, strict=True)}
    return {first.id: table.id} | {user_id: new_id() for user_id in user_ids} | hashes


def _copy(row: Mapping[Any, Any], names: Mapping[str, str]) -> dict[str, Any]:
    return {column: names.get(value, value) if isinstance(value, str) else value for column, value in row.items()}
