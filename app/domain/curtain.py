"""The curtain of a shared device: it hides every seat's secrets until one player lifts it for their turn."""

from app.domain.game_session import GameSession
from app.domain.history import Proxy
from app.domain.room import Lift
from app.domain.seat_control import SeatControl


def stays_lifted(lift: Lift, seats: tuple[int, ...], session: GameSession, control: SeatControl) -> bool:
    """Whether the device with these seats still shows the secrets of the seat that lifted its curtain.

    A lift lasts to the end of that seat's turn. Out of turn, it lasts until another seat of the device is to move.
    """
    if session.is_over:
        return True
    others, moved = [seat for seat in seats if seat != lift.seat], _seats_moved_since(session, lift.seq)
    if not moved.isdisjoint(others):
        return False
    if lift.seat in control.to_move and lift.seat not in control.server_played:
        return True
    awaited_others = [seat for seat in others if seat in control.awaited]
    if lift.seat not in moved:
        return all((session.clock.seats[seat].turn or 0) <= lift.seq for seat in awaited_others)
    # The turn goes on while a player elsewhere, or a bot, answers the seat's question.
    orders = session.match.game.orders
    is_asking = orders is not None and orders.asker(session.match.view(None)) == lift.seat
    return is_asking and not awaited_others and lift.seat not in control.server_played


def _seats_moved_since(session: GameSession, seq: int) -> set[int]:
    """A move by standing order does not count, because nobody took the device for it."""
    history, seats = session.history, set()
    while history is not None and history.public.seq > seq:
        if history.played is not None and history.private.proxy is not Proxy.STANDING_ORDER:
            seats.add(history.played.seat)
        history = history.earlier
    return seats
