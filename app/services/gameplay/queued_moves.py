"""Moves that a seat sends ahead, to be played once its rivals have answered: the rest of a galley's voyage.

They are private, and stored with the seat's standing orders. They lapse if they are illegal when their time comes,
or if the seat has made any other move.
"""

from collections.abc import Sequence
from functools import partial

from app.domain.errors import Reason, Refusal, translatable
from app.domain.game_session import GameSession
from app.domain.history import has_moved_since
from app.domain.room import Room
from app.services.runtime.commit import RoomChange
from app.services.runtime.context import AppContext
from app.storage.bots import leases
from app.storage.database import Connection
from app.storage.gameplay import standing_orders
from app.storage.gameplay.standing_orders import QueuedMoves


class QueueReason(Reason):
    CANNOT_QUEUE = translatable("These moves cannot be sent ahead of time.")


def play_and_queue(
    ctx: AppContext, room: Room, session: GameSession, seat: int, groups: Sequence[Sequence[str]]
) -> RoomChange:
    """Plays the first group of moves, and replaces the seat's queue with the others in the same transaction."""
    first, *later = groups
    logged = session.play(seat, first, ctx.chance)
    queued = QueuedMoves(seq=logged[0].seq, groups=[list(group) for group in later]) if later else None
    return RoomChange(logged, also=partial(_store, ctx, room, seat, queued))


def play_due(
    ctx: AppContext, room: Room, session: GameSession, seat: int, queued: QueuedMoves | None
) -> RoomChange | None:
    """Plays the next group of an awaited seat, unless it has none or they have lapsed."""
    if queued is None or has_moved_since(session.history, seat, queued["seq"]):
        return None
    try:
        return play_and_queue(ctx, room, session, seat, queued["groups"])
    except Refusal:
        return None


async def _store(ctx: AppContext, room: Room, seat: int, queued: QueuedMoves | None, connection: Connection) -> None:
    # The lease locks the room's row.
    await leases.acquire(connection, room.id, ctx.now())
    orders = await standing_orders.of_seat(connection, room.id, seat, room.seats[seat].user.id)
    await standing_orders.replace(connection, orders._replace(queued=queued))
