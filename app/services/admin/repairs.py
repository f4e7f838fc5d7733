"""An admin's repairs of a game: rewinding, pausing, extending, abandoning and reseating. Each adds a row to its log."""

from collections.abc import Awaitable, Callable
from dataclasses import replace
from functools import partial
from itertools import takewhile
from typing import NamedTuple

from app.bots import bot_named
from app.domain.clock import DAY, MINUTE
from app.domain.errors import Conflict, Invalid, Reason, translatable
from app.domain.game_session import GameSession
from app.domain.history import all_moves, newest_first
from app.domain.log_entries import Repair, RepairKind
from app.domain.room import Room, Seat, Status, User
from app.services import text
from app.services.admin import audit, game_replay, room_counts, secret_access
from app.services.admin.game_replay import ReplayedGame
from app.services.bots import seating
from app.services.errors import Forbidden, NotFound
from app.services.gameplay import stand_ins
from app.services.rooms.permissions import require_started
from app.services.runtime.commit import RoomChange, commit, commit_salvage
from app.services.runtime.context import AppContext
from app.services.tokens import is_id
from app.storage.database import Connection
from app.storage.gameplay import log, standing_orders
from app.storage.gameplay.log import LogAppend, RoomSummary
from app.storage.users import users

ExtraWrite = Callable[[Connection], Awaitable[None]]

MAX_EXTENSION_SECONDS = 30 * DAY
_ABANDONED_SUMMARY = RoomSummary(Status.ABANDONED, (), (), False, 0, (), False, None)


class RepairReason(Reason):
    OWN_GAME_REPAIR = translatable("You have a seat in this game, so another admin has to repair it.")
    OTHER_REPAIR_FIRST = translatable("Another repair came first, so yours was not made. Look at the game again.")
    MOVE_FIRST = translatable("The game went on meanwhile, so the repair was not made. Look again, or pause it first.")
    MEND_LOG_FIRST = translatable("This game’s log is damaged, so it can only be rewound or abandoned.")
    THERE_ALREADY = translatable("The game stands at that row already.")
    NO_DEADLINE = translatable("No deadline is running in this game.")
    BAD_EXTENSION = translatable("A deadline can be extended by 1 minute to 30 days.")
    ABANDONED_ALREADY = translatable("This game is abandoned already.")
    NO_SUCH_SEAT = translatable("This game’s seats run from 1 to {last}.")
    RESIGNED_SEAT = translatable("That seat has resigned. Rewind to before that to bring it back.")
    NOBODY_CALLED = translatable("No player who may take a seat has the account name or id “{given}”.")
    SEAT_TO_SELF = translatable("You cannot give a seat to yourself.")
    SEATED_ALREADY = translatable("{name} has a seat in this game already.")
    KNOWS_SECRETS = translatable("{name} has looked at this game’s secrets, and so cannot play in it.")
    SAT_ELSEWHERE = translatable("{name} knows the secrets of seat {seat}, and so can have only that one back.")


class RepairRequest(NamedTuple):
    admin: User
    room_id: str
    # The last log row that the admin saw, to detect changes made since.
    seq: int
    reason: str


def require_not_seated(room: Room, admin: User) -> None:
    """Refuses an admin who has a seat in the game, even a finished one, since a rewind would change its result."""
    if room.seat_of(admin.id) is not None:
        raise Forbidden(RepairReason.OWN_GAME_REPAIR)


async def _load_for_repair(ctx: AppContext, request: RepairRequest, allow_damaged: bool = False) -> ReplayedGame:
    replayed = await game_replay.load(ctx, request.room_id)
    require_not_seated(replayed.room, request.admin)
    if replayed.replay.fault is None:
        require_started(replayed.session)
    elif not allow_damaged:
        raise Conflict(RepairReason.MEND_LOG_FIRST)
    elif request.seq != replayed.stored.seq:
        raise Conflict(RepairReason.OTHER_REPAIR_FIRST)
    return replayed


async def _commit_repair(
    ctx: AppContext,
    request: RepairRequest,
    decide: Callable[[Room, GameSession], RoomChange],
    despite_moves: bool = False,
) -> None:
    def checked(room: Room, session: GameSession | None) -> RoomChange:
        require_not_seated(room, request.admin)
        session = require_started(session)
        unseen = takewhile(lambda entry: entry.seq > request.seq, newest_first(session.history, None))
        if any(isinstance(event, Repair) for entry in unseen for event in entry.events):
            raise Conflict(RepairReason.OTHER_REPAIR_FIRST)
        if request.seq > session.seq or (request.seq < session.seq and not despite_moves):
            raise Conflict(RepairReason.MOVE_FIRST)
        return decide(room, session)

    await commit(ctx, request.room_id, checked)


def _audit_write(
    ctx: AppContext, request: RepairRequest, action: audit.AuditAction, user_id: str | None = None, **facts: int
) -> ExtraWrite:
    reason = audit.clean_reason(request.reason)
    return lambda connection: audit.record(
        ctx, connection, request.admin, action, room_id=request.room_id, user_id=user_id, reason=reason, **facts
    )


class RepairAction(audit.AuditAction):
    REWOUND = translatable("Rewound a game to move {move}")
    PAUSED = translatable("Paused a game")
    RESUMED = translatable("Ended a pause")
    EXTENDED = translatable("Extended a deadline by {minutes} min")
    ABANDONED = translatable("Abandoned a game")
    UNSEATED = translatable("Took seat {seat} from a player")
    RESEATED = translatable("Gave seat {seat} to another player")
    SEATED_BOT = translatable("Gave seat {seat} to a bot")


async def rewind(ctx: AppContext, request: RepairRequest, to: int) -> None:
    """Rewinds the game to row `to`. To revert a rewind, rewind to the row before it."""
    await _rewind(ctx, request, to)
    await stand_ins.replace_banned_and_deleted(ctx, request.room_id)


async def _rewind(ctx: AppContext, request: RepairRequest, to: int) -> None:
    replayed = await _load_for_repair(ctx, request, allow_damaged=True)
    target = replayed.session_at(to)
    if to == replayed.stored.seq:
        raise Conflict(RepairReason.THERE_ALREADY)
    repair = Repair(
        RepairKind.REWIND, audit.clean_reason(request.reason), number=to, salvage=replayed.replay.fault is not None
    )
    write_audit = _audit_write(ctx, request, RepairAction.REWOUND, move=len(all_moves(target.history)), row=to)

    async def also(connection: Connection) -> None:
        await write_audit(connection)
        # Clear standing passes and queued moves, or one that was already used would be played again at once.
        await standing_orders.clear_passes_and_queues(connection, request.room_id)

    if repair.salvage:
        await _salvage(ctx, request, replayed, repair, also)
    else:
        await _commit_repair(ctx, request, lambda _, session: RoomChange(session.repair(repair, target), also=also))
    if replayed.stored.summary.status is not Status.PLAYING:
        await room_counts.recount(ctx)


async def set_paused(ctx: AppContext, request: RepairRequest, paused: bool) -> None:
    await _load_for_repair(ctx, request)
    repair = Repair(RepairKind.PAUSE if paused else RepairKind.RESUME, audit.clean_reason(request.reason))
    write_audit = _audit_write(ctx, request, RepairAction.PAUSED if paused else RepairAction.RESUMED)
    # A pause succeeds even if moves came in meanwhile, or an admin could never stop a fast game.
    await _commit_repair(
        ctx, request, lambda _, session: RoomChange(session.repair(repair), also=write_audit), despite_moves=paused
    )


async def extend(ctx: AppContext, request: RepairRequest, seconds: int) -> None:
    await _load_for_repair(ctx, request)
    if not MINUTE <= seconds <= MAX_EXTENSION_SECONDS:
        raise Invalid(RepairReason.BAD_EXTENSION)
    repair = Repair(RepairKind.EXTEND, audit.clean_reason(request.reason), number=seconds)

    def decide(_: Room, session: GameSession) -> RoomChange:
        if not has_deadline(session):
            raise Conflict(RepairReason.NO_DEADLINE)
        return RoomChange(
            session.repair(repair), also=_audit_write(ctx, request, RepairAction.EXTENDED, minutes=seconds // MINUTE)
        )

    await _commit_repair(ctx, request, decide)


async def abandon(ctx: AppContext, request: RepairRequest) -> None:
    replayed = await _load_for_repair(ctx, request, allow_damaged=True)
    repair, write_audit = (
        Repair(RepairKind.ABANDON, audit.clean_reason(request.reason)),
        _audit_write(ctx, request, RepairAction.ABANDONED),
    )

    def decide(_: Room, session: GameSession) -> RoomChange:
        return RoomChange(session.repair(repair), also=write_audit)

    if replayed.replay.fault is None:
        await _commit_repair(ctx, request, decide)
    elif running := [session for session in replayed.replay.snapshots if not session.is_over]:
        await _rewind(ctx, request, running[-1].seq)
        await _commit_repair(ctx, request._replace(seq=request.seq + 1), decide, despite_moves=True)
    else:
        await _abandon_unreplayable(ctx, request, replayed, repair, write_audit)


def has_deadline(session: GameSession) -> bool:
    clock = session.clock
    return bool(clock.turn_seconds or clock.game) and any(own.turn is not None for own in clock.seats)


async def _salvage(
    ctx: AppContext, request: RepairRequest, replayed: ReplayedGame, repair: Repair, also: ExtraWrite
) -> None:
    before = replayed.replay.snapshots[-1]._replace(seq=replayed.stored.seq)
    change = RoomChange(before.repair(repair, replayed.session_at(repair.number or 0)), also=also)
    if not await commit_salvage(ctx, replayed.room, before, change):
        raise Conflict(RepairReason.OTHER_REPAIR_FIRST)


async def _abandon_unreplayable(
    ctx: AppContext, request: RepairRequest, replayed: ReplayedGame, repair: Repair, also: ExtraWrite
) -> None:
    """Abandons a game whose setup row cannot be replayed. It has no table to show, so it only leaves the lists."""
    if replayed.stored.summary.status is Status.ABANDONED:
        raise Conflict(RepairReason.ABANDONED_ALREADY)
    row = LogAppend(request.room_id, replayed.stored.seq + 1, repair, ctx.now(), _ABANDONED_SUMMARY)
    async with ctx.database.write() as connection:
        if not await log.append(ctx.database, connection, [row]):
            raise Conflict(RepairReason.OTHER_REPAIR_FIRST)
        await also(connection)
    ctx.publish_lobby_change()
    await room_counts.recount(ctx)


async def give_seat_to_bot(ctx: AppContext, request: RepairRequest, seat: int, level: str) -> None:
    room = (await _load_for_repair(ctx, request)).room
    bot_named(level, room.setup.game)
    await _reseat(ctx, request, seat, seating.new_bot(room, level))


async def give_seat_to_user(ctx: AppContext, request: RepairRequest, seat: int, name_or_id: str) -> None:
    await _load_for_repair(ctx, request)
    query = name_or_id.strip()
    async with ctx.database.read() as connection:
        user = await users.active_user(connection, query if is_id(query) else "", text.lookup_key(query))
    if user is None:
        raise NotFound(RepairReason.NOBODY_CALLED, given=query[:40])
    if user.id == request.admin.id:
        raise Forbidden(RepairReason.SEAT_TO_SELF)
    if await secret_access.were_seen_by(ctx, user, request.room_id):
        raise Conflict(RepairReason.KNOWS_SECRETS, name=user.name)
    former = await audit.page(ctx, {"room": request.room_id, "user": user.id, "action": RepairAction.UNSEATED.code})
    if former.items and (number := former.items[0].entry.facts["seat"]) != seat + 1:
        raise Conflict(RepairReason.SAT_ELSEWHERE, name=user.name, seat=str(number))
    await _reseat(ctx, request, seat, user)


async def _reseat(ctx: AppContext, request: RepairRequest, seat: int, user: User) -> None:
    repair = Repair(RepairKind.RESEAT, audit.clean_reason(request.reason), seat)

    async def also(former: User, connection: Connection) -> None:
        write_audit = partial(_audit_write, ctx, request, seat=seat + 1)
        # This audit entry is the only record of who made the seat's earlier moves.
        if not former.bot:
            await write_audit(RepairAction.UNSEATED, former.id)(connection)
        if user.bot:
            await users.add(connection, user, ctx.now())
            await write_audit(RepairAction.SEATED_BOT)(connection)
        else:
            await write_audit(RepairAction.RESEATED, user.id)(connection)

    def decide(room: Room, session: GameSession) -> RoomChange:
        if seat not in range(len(room.seats)):
            raise Invalid(RepairReason.NO_SUCH_SEAT, last=len(room.seats))
        if seat in session.match.resigned:
            raise Conflict(RepairReason.RESIGNED_SEAT)
        if room.seat_of(user.id) is not None:
            raise Conflict(RepairReason.SEATED_ALREADY, name=user.name)
        seats = room.with_seat(seat, Seat(user)).seats
        humans = [each.user.id for each in seats if not (each.user.bot or each.user.companion_of)]
        host_id = room.host_id if room.host_id in humans else next(iter(humans), user.id)
        # The game becomes unrated, because a rating must not depend on another user's moves.
        changed = replace(room, seats=seats, host_id=host_id, rated=False)
        return RoomChange(session.repair(repair), changed, partial(also, room.seats[seat].user))

    await _commit_repair(ctx, request, decide)
