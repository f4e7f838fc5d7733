"""A user's own rows, for their export."""

from typing import Any

from sqlalchemy import Column, Select, select
from sqlalchemy.ext.asyncio import AsyncConnection

from app.storage.editions import house_rule_sets
from app.storage.gameplay import standing_orders
from app.storage.rooms.rooms import has_member, load_all
from app.storage.statistics import player_stats
from app.storage.tables.gameplay import messages, mutes, notes
from app.storage.tables.reviews import accuracies
from app.storage.tables.rooms import blocks, invitations, kept_out, members, rooms
from app.storage.tables.runtime import news
from app.storage.tables.users import account_alerts, follows, sessions, users
from app.storage.users import companions, saved_terms


async def user_rows(connection: AsyncConnection, user_id: str) -> dict[str, object]:
    async def rows(query: Select[*tuple[Any, ...]]) -> list[dict[str, object]]:
        return [dict(row) for row in (await connection.execute(query)).mappings()]

    async def own(*columns: Column[Any]) -> list[dict[str, object]]:
        return await rows(select(*columns).where(columns[0].table.c.user_id == user_id).order_by(*columns))

    async def names(other: Column[str]) -> list[str]:
        ids = select(other).where(other.table.c.user_id == user_id)
        return list(await connection.scalars(select(users.c.name).where(users.c.id.in_(ids)).order_by(users.c.name)))

    me = select(users.c.id, users.c.name, users.c.account_key.is_not(None).label("account"), users.c.admin)
    sent = select(invitations.c.room_id, users.c.name, invitations.c.created_at)
    sent = sent.join(users, users.c.id == invitations.c.user_id).where(invitations.c.inviter_id == user_id)
    own_seat = (members.c.room_id == accuracies.c.room_id) & (members.c.seat == accuracies.c.seat)
    reviewed = select(accuracies).join(members, own_seat)
    return {
        "user": (await rows(me.add_columns(users.c.created_at, users.c.muted_until).where(users.c.id == user_id)))[0],
        "private_profile": await connection.scalar(select(users.c.private).where(users.c.id == user_id)),
        "sessions": await own(sessions.c.created_at, sessions.c.used_at),
        "alerts": await own(account_alerts.c.kind, account_alerts.c.value),
        "games": await _games(connection, user_id),
        "companions": [each.name for each in await companions.of_user(connection, user_id)],
        "accuracies": await rows(reviewed.where(members.c.user_id == user_id).order_by(accuracies.c.room_id)),
        "results": await player_stats.export(connection, user_id),
        "messages": await own(messages.c.created_at, messages.c.room_id, messages.c.text),
        "notes": await own(notes.c.room_id, notes.c.text),
        "standing_orders": [each._asdict() for each in await standing_orders.of_user(connection, user_id)],
        "house_rules": [each._asdict() for each in await house_rule_sets.of_user(connection, user_id)],
        "muted": await names(mutes.c.muted_id),
        "invitations_received": await own(invitations.c.created_at, invitations.c.room_id, invitations.c.declined),
        "news": await own(news.c.created_at, news.c.kind, news.c.room_id, news.c.reason),
        "kept_out_of": await own(kept_out.c.room_id),
        "invitations_sent": await rows(sent),
        "invitations_blocked": await names(blocks.c.blocked_id),
        "following": await names(follows.c.followed_id),
        "saved_terms": [each._asdict() for each in await saved_terms.of_user(connection, user_id)],
    }


async def _games(connection: AsyncConnection, user_id: str) -> list[dict[str, object]]:
    listed = await load_all(connection, select(rooms.c.id).where(has_member(user_id)))
    return [
        {
            "id": room.id,
            "name": room.name,
            "game": room.setup.game,
            "edition": room.setup.edition,
            "variant": room.setup.variant,
            "status": room.status,
            "rated": room.rated,
            "created_at": room.created_at,
            "players": room.names,
            "my_seat": room.seat_of(user_id),
        }
        for room in (each.room for each in listed)
    ]
