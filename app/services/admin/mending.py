"""What all repairs share: who may order one, that it rests on what they saw, and its row in the audit log."""

from collections.abc import Awaitable, Callable
from itertools import takewhile
from typing import NamedTuple

from sqlalchemy.ext.asyncio import AsyncConnection

from app.domain.errors import Conflict, Reason, translatable
from app.domain.game_session import GameSession
from app.domain.history import newest_first
from app.domain.log_entries import Repair
from app.domain.room import Room, User
from app.services.admin import audit, dossiers
from app.services.admin.dossiers import Dossier
from app.services.errors import Forbidden
from app.services.rooms.permissions import require_started
from app.services.runtime.commit import Decision, commit
from app.services.runtime.context import AppContext

Also = Callable[[AsyncConnection], Awaitable[None]]


class Why(Reason):
    OWN_GAME_REPAIR = translatable("You have a seat in this game, so another admin has to repair it.")
    OTHER_REPAIR_FIRST = translatable("Another repair came first, so yours was not made. Look at the game again.")
    MOVE_FIRST = translatable("The game went on meanwhile, so the repair was not made. Look again, or pause it first.")
    MEND_LOG_FIRST = translatable("This game’s log is damaged, so it can only be rewound or abandoned.")


class Order(NamedTuple):
    admin: User
    room_id: str
    # The last row that the admin has seen: what they decided on.
    seq: int
    reason: str


def require_outsider(room: Room, admin: User) -> None:
    """Also once the game is over, since a rewind would change its result."""
    if room.seat_of(admin.id) is not None:
        raise Forbidden(Why.OWN_GAME_REPAIR)


async def dossier_for(site: AppContext, order: Order, mends_damage: bool = False) -> Dossier:
    dossier = await dossiers.load(site, order.room_id)
    require_outsider(dossier.room, order.admin)
    if dossier.replay.fault is None:
        require_started(dossier.ledger)
    elif not mends_damage:
        raise Conflict(Why.MEND_LOG_FIRST)
    elif order.seq != dossier.stored.seq:
        raise Conflict(Why.OTHER_REPAIR_FIRST)
    return dossier


async def commit_repair(
    site: AppContext, order: Order, decide: Callable[[Room, GameSession], Decision], despite_moves: bool = False
) -> None:
    def checked(room: Room, ledger: GameSession | None) -> Decision:
        require_outsider(room, order.admin)
        ledger = require_started(ledger)
        unseen = takewhile(lambda entry: entry.seq > order.seq, newest_first(ledger.history, None))
        if any(isinstance(event, Repair) for entry in unseen for event in entry.events):
            raise Conflict(Why.OTHER_REPAIR_FIRST)
        if order.seq > ledger.seq or (order.seq < ledger.seq and not despite_moves):
            raise Conflict(Why.MOVE_FIRST)
        return decide(room, ledger)

    await commit(site, order.room_id, checked)


def audit_row(site: AppContext, order: Order, action: audit.Action, user_id: str | None = None, **facts: int) -> Also:
    reason = audit.clean_reason(order.reason)
    return lambda connection: audit.record(
        site, connection, order.admin, action, room_id=order.room_id, user_id=user_id, reason=reason, **facts
    )
