"""What a user has in rooms: seats, private links, messages, notes, orders and mutes.

Callers must bump a room's version before changing its members here. That locks its row, and makes a racing change of
seats lose its compare-and-set.
"""

from collections.abc import Sequence

from sqlalchemy import Column, ColumnElement, Table, delete, exists, func, select, tuple_, update
from sqlalchemy.ext.asyncio import AsyncConnection

from app.domain.room import DELETED
from app.storage.editions import house_rule_sets
from app.storage.rooms.rooms import has_member
from app.storage.runtime import news
from app.storage.statistics import seat_results
from app.storage.tables import editions, runtime
from app.storage.tables.gameplay import messages, mutes, notes, orders
from app.storage.tables.rooms import blocks, invitations, kept_out, members, rooms, seat_links
from app.storage.tables.users import account_alerts, follows, saved_terms
from app.storage.users import companions

_other = members.alias()


async def count_seats(connection: AsyncConnection, user_id: str) -> int:
    return await connection.scalar(select(func.count()).select_from(members).where(members.c.user_id == user_id)) or 0


async def move_seats(connection: AsyncConnection, from_id: str, to_id: str) -> None:
    """Moves the seats to `to_id`, except in rooms where that user has another seat."""
    same_seat = exists().where(_other.c.room_id == members.c.room_id, _other.c.seat == members.c.seat)
    # If both users are at the same seat, drop the one that came by its private link.
    for linked, holder in ((from_id, to_id), (to_id, from_id)):
        twice = (members.c.user_id == linked) & members.c.by_link & same_seat.where(_other.c.user_id == holder)
        await connection.execute(delete(members).where(twice))
    await _move(connection, members.c.user_id, members.c.room_id, from_id, to_id)
    await seat_results.follow_seats(connection, from_id)
    kept = select(members.c.room_id).where(members.c.user_id == from_id)
    hosted = has_member(to_id) & (rooms.c.host_id == from_id) & rooms.c.id.not_in(kept)
    await connection.execute(update(rooms).where(hosted).values(host_id=to_id))
    for table in (seat_links, messages, orders):
        moved = _of(table, from_id) & table.c.room_id.not_in(kept)
        await connection.execute(update(table).where(moved).values(user_id=to_id))
    await _move(connection, notes.c.user_id, notes.c.room_id, from_id, to_id, notes.c.room_id.not_in(kept))
    await companions.reassign(connection, from_id, to_id)
    await news.reassign(connection, from_id, to_id)
    await house_rule_sets.reassign(connection, from_id, to_id)
    await _move(connection, kept_out.c.user_id, kept_out.c.room_id, from_id, to_id)


async def move_relations(connection: AsyncConnection, from_id: str, to_id: str) -> None:
    """Mutes and blocks follow in both directions, so that signing in neither loses nor escapes one."""
    for one, other in ((mutes.c.user_id, mutes.c.muted_id), tuple(blocks.c)):
        await _move(connection, one, other, from_id, to_id, other != to_id)
        await _move(connection, other, one, from_id, to_id, one != to_id)
    await _move(connection, invitations.c.user_id, invitations.c.room_id, from_id, to_id)
    await connection.execute(update(invitations).where(invitations.c.inviter_id == from_id).values(inviter_id=to_id))


async def revoke_seat_links(connection: AsyncConnection, user_id: str) -> Sequence[str]:
    """Revokes the links to the user's seats and the devices that used them. Returns the affected rooms' ids."""
    owned = select(_other.c.room_id, _other.c.seat).where(_other.c.user_id == user_id, ~_other.c.by_link)
    devices = members.c.by_link & tuple_(members.c.room_id, members.c.seat).in_(owned)
    await connection.execute(delete(seat_links).where(seat_links.c.user_id == user_id))
    affected = rooms.c.id.in_(select(members.c.room_id).where(devices))
    bump_versions = update(rooms).where(affected).values(version=rooms.c.version + 1).returning(rooms.c.id)
    room_ids = (await connection.scalars(bump_versions)).all()
    await connection.execute(delete(members).where(devices))
    return room_ids


async def has_seat_names(connection: AsyncConnection, user_id: str) -> bool:
    return bool(
        await connection.scalar(select(exists().where(_of(members, user_id), members.c.seat_name.is_not(None))))
    )


async def clear_seat_names(connection: AsyncConnection, user_id: str) -> None:
    named = _of(members, user_id) & members.c.seat_name.is_not(None)
    await connection.execute(update(members).where(named).values(seat_name=None))


async def erase(connection: AsyncConnection, user_id: str) -> None:
    """Erases the user's data in rooms. Their own seats stay, and their blanked messages keep their numbers."""
    await connection.execute(update(messages).where(_of(messages, user_id)).values(text=DELETED))
    await connection.execute(delete(members).where(_of(members, user_id), members.c.by_link))
    await clear_seat_names(connection, user_id)
    for column in (
        account_alerts.c.user_id,
        editions.house_rule_sets.c.user_id,
        notes.c.user_id,
        orders.c.user_id,
        mutes.c.user_id,
        kept_out.c.user_id,
        runtime.news.c.user_id,
        invitations.c.user_id,
        invitations.c.inviter_id,
        *blocks.c,
        *follows.c,
        saved_terms.c.user_id,
    ):
        await connection.execute(delete(column.table).where(column == user_id))


def _of(table: Table, user_id: str) -> ColumnElement[bool]:
    return table.c.user_id == user_id


async def _move(
    connection: AsyncConnection,
    owner: Column[str],
    other: Column[str],
    from_id: str,
    to_id: str,
    *only: ColumnElement[bool],
) -> None:
    """Reassigns rows in a table keyed by `owner` and `other`, skipping those that `to_id` already has."""
    taken = select(other).where(owner == to_id).correlate(None)
    change = update(owner.table).where(owner == from_id, other.not_in(taken), *only)
    await connection.execute(change.values({owner.name: to_id}))
