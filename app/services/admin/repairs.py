"""Rewinding, pausing, extending and abandoning. Each is one more row in the game's log."""

from sqlalchemy.ext.asyncio import AsyncConnection

from app.domain.clock import DAY, MINUTE
from app.domain.errors import Conflict, Invalid, Reason, translatable
from app.domain.game_session import GameSession
from app.domain.history import all_moves
from app.domain.log_entries import Repair, RepairKind
from app.domain.room import Room, Status
from app.services.admin import audit, census, mending
from app.services.admin.dossiers import Dossier
from app.services.admin.mending import Also, Order
from app.services.gameplay import stand_ins
from app.services.runtime.commit import Decision, commit_salvage
from app.services.runtime.context import AppContext
from app.storage.gameplay import log, standing_orders
from app.storage.gameplay.log import LogAppend, RoomSummary

LONGEST_EXTENSION = 30 * DAY
_GIVEN_UP = RoomSummary(Status.ABANDONED, (), (), False, 0, (), False, None)


class Why(Reason):
    THERE_ALREADY = translatable("The game stands at that row already.")
    NO_DEADLINE = translatable("No deadline is running in this game.")
    BAD_EXTENSION = translatable("A deadline can be extended by 1 minute to 30 days.")
    ABANDONED_ALREADY = translatable("This game is abandoned already.")


class Did(audit.Action):
    REWOUND = translatable("Rewound a game to move {move}")
    PAUSED = translatable("Paused a game")
    RESUMED = translatable("Ended a pause")
    EXTENDED = translatable("Extended a deadline by {minutes} min")
    ABANDONED = translatable("Abandoned a game")


async def rewind(site: AppContext, order: Order, to: int) -> None:
    """Taking a rewind back is a rewind to the row before it."""
    await _rewind(site, order, to)
    await stand_ins.replace_banned_and_deleted(site, order.room_id)


async def _rewind(site: AppContext, order: Order, to: int) -> None:
    dossier = await mending.dossier_for(site, order, mends_damage=True)
    target = dossier.ledger_at(to)
    if to == dossier.stored.seq:
        raise Conflict(Why.THERE_ALREADY)
    repair = Repair(
        RepairKind.REWIND, audit.clean_reason(order.reason), number=to, salvage=dossier.replay.fault is not None
    )
    noted = mending.audit_row(site, order, Did.REWOUND, move=len(all_moves(target.history)), row=to)

    async def also(connection: AsyncConnection) -> None:
        await noted(connection)
        # A pass that was used would else be played again at once.
        await standing_orders.clear_passes(connection, order.room_id)

    if repair.salvage:
        await _salvage(site, order, dossier, repair, also)
    else:
        await mending.commit_repair(site, order, lambda _, ledger: Decision(ledger.repair(repair, target), also=also))
    if dossier.stored.summary.status is not Status.PLAYING:
        await census.recount(site)


async def set_paused(site: AppContext, order: Order, paused: bool) -> None:
    await mending.dossier_for(site, order)
    repair = Repair(RepairKind.PAUSE if paused else RepairKind.RESUME, audit.clean_reason(order.reason))
    noted = mending.audit_row(site, order, Did.PAUSED if paused else Did.RESUMED)
    # A pause is how an admin gets hold of a game that keeps moving.
    await mending.commit_repair(
        site, order, lambda _, ledger: Decision(ledger.repair(repair), also=noted), despite_moves=paused
    )


async def extend(site: AppContext, order: Order, seconds: int) -> None:
    await mending.dossier_for(site, order)
    if not MINUTE <= seconds <= LONGEST_EXTENSION:
        raise Invalid(Why.BAD_EXTENSION)
    repair = Repair(RepairKind.EXTEND, audit.clean_reason(order.reason), number=seconds)

    def decide(_: Room, ledger: GameSession) -> Decision:
        if not has_deadline(ledger):
            raise Conflict(Why.NO_DEADLINE)
        return Decision(
            ledger.repair(repair), also=mending.audit_row(site, order, Did.EXTENDED, minutes=seconds // MINUTE)
        )

    await mending.commit_repair(site, order, decide)


async def abandon(site: AppContext, order: Order) -> None:
    dossier = await mending.dossier_for(site, order, mends_damage=True)
    repair, noted = (
        Repair(RepairKind.ABANDON, audit.clean_reason(order.reason)),
        mending.audit_row(site, order, Did.ABANDONED),
    )

    def decide(_: Room, ledger: GameSession) -> Decision:
        return Decision(ledger.repair(repair), also=noted)

    if dossier.replay.fault is None:
        await mending.commit_repair(site, order, decide)
    elif running := [ledger for ledger in dossier.replay.ledgers if not ledger.is_over]:
        await _rewind(site, order, running[-1].seq)
        await mending.commit_repair(site, order._replace(seq=order.seq + 1), decide, despite_moves=True)
    else:
        await _give_up(site, order, dossier, repair, noted)


def has_deadline(ledger: GameSession) -> bool:
    return ledger.clock.turn_seconds is not None and any(own.turn is not None for own in ledger.clock.seats)


async def _salvage(site: AppContext, order: Order, dossier: Dossier, repair: Repair, also: Also) -> None:
    before = dossier.replay.ledgers[-1]._replace(seq=dossier.stored.seq)
    decision = Decision(before.repair(repair, dossier.ledger_at(repair.number or 0)), also=also)
    if not await commit_salvage(site, dossier.room, before, decision):
        raise Conflict(mending.Why.OTHER_REPAIR_FIRST)


async def _give_up(site: AppContext, order: Order, dossier: Dossier, repair: Repair, also: Also) -> None:
    """Not even the set-up can be replayed, so there is no table to show. The game only leaves everyone's lists."""
    if dossier.stored.summary.status is Status.ABANDONED:
        raise Conflict(Why.ABANDONED_ALREADY)
    row = LogAppend(order.room_id, dossier.stored.seq + 1, repair, site.now(), _GIVEN_UP)
    async with site.database.write() as connection:
        if not await log.append(site.database, connection, [row]):
            raise Conflict(mending.Why.OTHER_REPAIR_FIRST)
        await also(connection)
    site.announce_lobby()
    await census.recount(site)
