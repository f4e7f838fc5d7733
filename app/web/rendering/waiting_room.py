"""A room's title, and the regions of its page before the game starts."""

from markupsafe import Markup

from app.domain.catalogue import game_named
from app.domain.room import Room
from app.domain.terms import digest_of
from app.services.bots.seating import LEVELS
from app.services.runtime.room_view import RoomView
from app.web.games.registry import PRESENTERS
from app.web.i18n.durations import describe_pace
from app.web.i18n.translator import Translator, bidi_isolate
from app.web.rendering.regions import Region
from app.web.rendering.templates import Renderer
from app.web.rendering.terms import describe_changes


def room_title(translator: Translator, room: Room) -> str:
    host = room.seat_of(room.host_id)
    if room.name or host is None:
        return room.name or translator.gettext("A closed room")
    if room.bot_seats and len(room.bot_seats) == room.setup.seats - 1:
        if len(room.bot_seats) > 1:
            return translator.gettext("Against {count} bots", count=len(room.bot_seats))
        return translator.gettext("Against {bot}", bot=room.names[min(room.bot_seats)])
    return translator.gettext("{name}’s table", name=bidi_isolate(room.names[host]))


def waiting_regions(view: RoomView) -> list[Region]:
    return [
        Region("room-heading", _render_heading, (view.room,)),
        Region("seating", _render_seating, (view.room, view.my_seat, view.host_seat, view.online)),
    ]


def _render_heading(renderer: Renderer, room: Room) -> Markup:
    presenter = PRESENTERS[room.setup.game]
    variant = presenter.variants(renderer)[room.setup.variant]
    return renderer.macro(
        "rooms/seating.html",
        "heading",
        room,
        room_title(renderer, room),
        presenter.title,
        variant,
        describe_pace(renderer, room.turn_seconds),
    )


def _render_seating(
    renderer: Renderer, room: Room, my_seat: int | None, host_seat: int | None, online: frozenset[int]
) -> Markup:
    can_start = len(room.seats) in game_named(room.setup.game).seat_counts
    changes = [] if my_seat is None else describe_changes(renderer, room, my_seat)
    return renderer.macro(
        "rooms/seating.html", "seating", room, my_seat, host_seat, online, can_start, LEVELS, digest_of(room), changes
    )
