"""Standing orders and passing ahead. They are private until they are used; then they are that seat's moves.

In a game that takes orders, each new turn sets the room's `server_to_move` flag in the same transaction, and so does a
change of orders. The flag stays until the orders have been checked, so a crash loses no answer.
"""

from collections.abc import Collection, Iterable, Mapping, Sequence
from typing import NamedTuple

from app.domain.catalogue import game_named
from app.domain.errors import Conflict, Invalid, Reason, translatable
from app.domain.game import ASK, Coming, Order, Orders
from app.domain.game_session import GameSession
from app.domain.pace import Pace
from app.domain.room import Room, Status, User
from app.domain.seat_control import SeatStatus, seat_control_of
from app.services.errors import CommonReason, NotFound
from app.services.gameplay import queued_moves
from app.services.rooms import viewing
from app.services.rooms.permissions import require_shown_seat
from app.services.runtime.commit import RoomChange, commit
from app.services.runtime.context import AppContext
from app.services.runtime.room_view import RoomView
from app.storage.bots import leases
from app.storage.gameplay import standing_orders
from app.storage.gameplay.standing_orders import SeatOrders


class StandingOrderReason(Reason):
    NO_ORDERS = translatable("This game has no standing orders.")
    ORDERS_CLOSED = translatable("Standing orders are for a game that is under way.")
    UNKNOWN_ORDER = translatable("There is no standing order “{given}”. Choose from: {known}.")
    UNKNOWN_ORDER_CHOICE = translatable("The standing order “{order}” must be one of: {known}.")
    PHASE_NOT_COMING = translatable("“{given}” cannot be passed ahead of time: it has begun, or is too far off.")


class OrderSheet(NamedTuple):
    """The orders available to a seat, and its current choices."""

    view: RoomView
    standing: Sequence[Order]
    # By `Order.key`, with an entry for every order.
    choices: Mapping[str, str]
    coming: Sequence[Coming]
    passes: Collection[str]

    @property
    def decided(self) -> list[Order]:
        """The orders that answer without asking the player."""
        return [order for order in self.standing if self.choices[order.key] != ASK]


async def get(ctx: AppContext, user: User | None, room_id: str) -> OrderSheet:
    view = await viewing.get_view(ctx, user, room_id)
    return await _read(ctx, view, *_own_seat(view))


async def of_viewer(ctx: AppContext, view: RoomView) -> OrderSheet | None:
    """Returns None if the viewer can give no orders."""
    seat, rules = view.my_seat, game_named(view.room.setup.game).orders
    if seat is None or rules is None or view.status is not Status.PLAYING or seat in view.resigned:
        return None
    return await _read(ctx, view, seat, rules)


async def _read(ctx: AppContext, view: RoomView, seat: int, rules: Orders) -> OrderSheet:
    async with ctx.database.read() as connection:
        given = await standing_orders.in_room(connection, view.room.id)
    return _sheet(view, rules, _of_seat(view.room, given, seat))


async def save(
    ctx: AppContext, user: User, room_id: str, choices: Mapping[str, str], passes: Iterable[str]
) -> OrderSheet:
    """Replaces all of the seat's orders. One that is left out goes back to the room's default."""
    view = await viewing.get_view(ctx, user, room_id)
    seat, rules = _own_seat(view)
    given = SeatOrders(room_id, seat, view.room.seats[seat].user.id, dict(choices), sorted(set(passes)))
    sheet = _sheet(view, rules, given)
    _require_possible(sheet, given)
    async with ctx.database.write() as connection:
        await leases.acquire(connection, room_id, ctx.now())
        before = await standing_orders.of_seat(connection, room_id, seat, given.user_id)
        await standing_orders.replace(connection, given._replace(queued=before.queued))
    ctx.bot_queue.put_nowait(room_id)
    return sheet


async def play_due_order(ctx: AppContext, room: Room, session: GameSession) -> bool:
    """Plays queued moves or one move by standing order, or clears `server_to_move` and returns False.

    Call only when no bot is to move.
    """
    if session.match.game.orders is None:
        return False
    async with ctx.database.write() as connection:
        # Release first, to lock the row: orders saved concurrently are either read below, or set the flag again
        # afterwards.
        await leases.release(connection, room.id, session.seq)
        given = await standing_orders.in_room(connection, room.id)
        if _due_change(ctx, room, session, given) is None:
            return False
        await leases.acquire(connection, room.id, ctx.now())

    def decide(room: Room, session: GameSession | None) -> RoomChange:
        return (session and _due_change(ctx, room, session, given)) or RoomChange()

    await commit(ctx, room.id, decide)
    return True


def _own_seat(view: RoomView) -> tuple[int, Orders]:
    seat, rules = require_shown_seat(view.viewer), game_named(view.room.setup.game).orders
    if rules is None:
        raise NotFound(StandingOrderReason.NO_ORDERS)
    if view.status is not Status.PLAYING:
        raise Conflict(StandingOrderReason.ORDERS_CLOSED)
    if view.my_status is SeatStatus.RESIGNED:
        raise Conflict(CommonReason.SEAT_OUT_OF_TIME if seat in view.out_of_time else CommonReason.SEAT_RESIGNED)
    return seat, rules


def _of_seat(room: Room, given: Iterable[SeatOrders], seat: int) -> SeatOrders:
    own = (each for each in given if each.seat == seat == room.seat_of(each.user_id))
    return next(own, SeatOrders(room.id, seat, room.seats[seat].user.id, {}, ()))


def _in_force(room: Room, standing: Iterable[Order], given: SeatOrders) -> dict[str, str]:
    """Returns the effective choices.

    Only slow rooms use the defaults; an untimed game may be played live, so it asks.
    """
    return {
        order.key: given.choices.get(order.key, order.usual if room.pace is Pace.SLOW else ASK) for order in standing
    }


def _sheet(view: RoomView, rules: Orders, given: SeatOrders) -> OrderSheet:
    standing, coming = rules.standing(view.game_view()), rules.coming(view.game_view())
    passes = [phase.key for phase in coming if phase.key in given.passes]
    return OrderSheet(view, standing, _in_force(view.room, standing, given), coming, passes)


def _require_possible(sheet: OrderSheet, given: SeatOrders) -> None:
    known = {order.key: order.choices for order in sheet.standing}
    for key, choice in given.choices.items():
        if key not in known:
            raise Invalid(StandingOrderReason.UNKNOWN_ORDER, given=key[:40], known=", ".join(known))
        if choice not in known[key]:
            raise Invalid(StandingOrderReason.UNKNOWN_ORDER_CHOICE, order=key, known=", ".join(known[key]))
    for key in given.passes:
        if key not in sheet.passes:
            raise Conflict(StandingOrderReason.PHASE_NOT_COMING, given=key[:40])


def _due_change(ctx: AppContext, room: Room, session: GameSession, given: Sequence[SeatOrders]) -> RoomChange | None:
    """Returns the change for an awaited seat whose queued moves or orders decide its move."""
    rules = session.match.game.orders
    assert rules is not None
    for seat in seat_control_of(room, session).awaited:
        view, own = session.match.view(seat), _of_seat(room, given, seat)
        if change := queued_moves.play_due(ctx, room, session, seat, own.queued):
            return change
        if move := rules.move(view, _in_force(room, rules.standing(view), own), own.passes):
            return RoomChange(session.play(seat, [move], ctx.chance, ordered=True))
    return None
