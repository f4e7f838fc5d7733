"""The repair that gives a seat to a bot or to another person."""

from dataclasses import replace
from functools import partial

from sqlalchemy.ext.asyncio import AsyncConnection

from app.bots import bot_named
from app.domain.errors import Conflict, Invalid, Reason, translatable
from app.domain.game_session import GameSession
from app.domain.log_entries import Repair, RepairKind
from app.domain.room import Room, Seat, User
from app.services import text
from app.services.admin import audit, mending, secrets
from app.services.admin.mending import Order
from app.services.bots import seating
from app.services.errors import Forbidden, NotFound
from app.services.runtime.commit import Decision
from app.services.runtime.context import AppContext
from app.services.tokens import is_id
from app.storage.users import users


class Why(Reason):
    NO_SUCH_SEAT = translatable("This game’s seats run from 1 to {last}.")
    RESIGNED_SEAT = translatable("That seat has resigned. Rewind to before that to bring it back.")
    NOBODY_CALLED = translatable("No player who may take a seat has the account name or id “{given}”.")
    SEAT_TO_SELF = translatable("You cannot give a seat to yourself.")
    SEATED_ALREADY = translatable("{name} has a seat in this game already.")
    KNOWS_SECRETS = translatable("{name} has looked at this game’s secrets, and so cannot play in it.")
    SAT_ELSEWHERE = translatable("{name} knows the secrets of seat {seat}, and so can have only that one back.")


class Did(audit.Action):
    UNSEATED = translatable("Took seat {seat} from a player")
    RESEATED = translatable("Gave seat {seat} to another player")
    SEATED_BOT = translatable("Gave seat {seat} to a bot")


async def give_to_bot(site: AppContext, order: Order, seat: int, level: str) -> None:
    room = (await mending.dossier_for(site, order)).room
    bot_named(level, room.setup.game)
    await _reseat(site, order, seat, seating.new_bot(room, level))


async def give_to_person(site: AppContext, order: Order, seat: int, name_or_id: str) -> None:
    await mending.dossier_for(site, order)
    typed = name_or_id.strip()
    async with site.database.read() as connection:
        person = await users.active_user(connection, typed if is_id(typed) else "", text.lookup_key(typed))
    if person is None:
        raise NotFound(Why.NOBODY_CALLED, given=typed[:40])
    if person.id == order.admin.id:
        raise Forbidden(Why.SEAT_TO_SELF)
    if await secrets.were_seen_by(site, person, order.room_id):
        raise Conflict(Why.KNOWS_SECRETS, name=person.name)
    former = await audit.page(site, {"room": order.room_id, "user": person.id, "action": Did.UNSEATED.code})
    if former.items and (number := former.items[0].deed.facts["seat"]) != seat + 1:
        raise Conflict(Why.SAT_ELSEWHERE, name=person.name, seat=str(number))
    await _reseat(site, order, seat, person)


async def _reseat(site: AppContext, order: Order, seat: int, user: User) -> None:
    repair = Repair(RepairKind.RESEAT, audit.clean_reason(order.reason), seat)

    async def also(former: User, connection: AsyncConnection) -> None:
        noted = partial(mending.audit_row, site, order, seat=seat + 1)
        # Nothing else remembers who made the seat's moves so far.
        if not former.bot:
            await noted(Did.UNSEATED, former.id)(connection)
        if user.bot:
            await users.add(connection, user, site.now())
            await noted(Did.SEATED_BOT)(connection)
        else:
            await noted(Did.RESEATED, user.id)(connection)

    def decide(room: Room, ledger: GameSession) -> Decision:
        if seat not in range(len(room.seats)):
            raise Invalid(Why.NO_SUCH_SEAT, last=len(room.seats))
        if seat in ledger.match.resigned:
            raise Conflict(Why.RESIGNED_SEAT)
        if room.seat_of(user.id) is not None:
            raise Conflict(Why.SEATED_ALREADY, name=user.name)
        seats = (*room.seats[:seat], Seat(user), *room.seats[seat + 1 :])
        people = [each.user.id for each in seats if not each.user.bot]
        host_id = room.host_id if room.host_id in people else next(iter(people), user.id)
        # Nobody's rating should rest on another's moves.
        changed = replace(room, seats=seats, host_id=host_id, rated=False)
        return Decision(ledger.repair(repair), changed, partial(also, room.seats[seat].user))

    await mending.commit_repair(site, order, decide)
