"""A room's title, and the regions of its page before the game starts."""

from functools import cache

from markupsafe import Markup

from app.domain.catalogue import GAMES, game_named
from app.domain.room import DefaultTitle, Room
from app.domain.terms import digest_of
from app.domain.viewer import Viewer
from app.services.bots.seating import OFFERED_LEVELS
from app.services.runtime.room_view import RoomView
from app.web.games.registry import PRESENTERS
from app.web.i18n.languages import LANGUAGES
from app.web.i18n.translator import Translator
from app.web.rendering.avatars import avatars_of
from app.web.rendering.house_rules import describe_house_rules
from app.web.rendering.regions import Region
from app.web.rendering.templates import Renderer, renderer_for
from app.web.rendering.terms import describe_changes, describe_terms


def room_title(translator: Translator, room: Room) -> str:
    if room.name:
        return room.name
    title = room.default_title
    seat = min(room.bot_seats) if title.bots else room.seat_of(room.host_id)
    return _default_title(translator, title, "" if seat is None else room.names[seat])


@cache
def default_title_texts() -> dict[DefaultTitle, str]:
    """Each default title in all languages, without its player's name, for searching."""
    most_seats = max(game.seat_counts[-1] for game in GAMES.values())
    titles = [DefaultTitle(closed=True), *(DefaultTitle(bots=count) for count in range(most_seats))]
    return {title: " ".join(_default_title(renderer_for(each), title, "") for each in LANGUAGES) for title in titles}


def _default_title(translator: Translator, title: DefaultTitle, name: str) -> str:
    if title.closed:
        return translator.gettext("A closed room")
    if title.bots > 1:
        return translator.gettext("Against {count} bots", count=title.bots)
    if title.bots:
        return translator.gettext("Against {bot}", bot=name)
    return translator.gettext("{name}’s table", name=translator.player(name))


def waiting_regions(view: RoomView) -> list[Region]:
    return [
        Region("room-heading", _render_heading, (view.room,)),
        Region("seating", _render_seating, (view.room, view.viewer, view.host_seat, view.online)),
    ]


def _render_heading(renderer: Renderer, room: Room) -> Markup:
    presenter = PRESENTERS[room.setup.game]
    return renderer.macro(
        "rooms/seating.html",
        "heading",
        room,
        room_title(renderer, room),
        presenter,
        presenter.summary(renderer),
        describe_terms(renderer, room, with_house_rules=False),
    )


def _render_seating(
    renderer: Renderer, room: Room, viewer: Viewer, host_seat: int | None, online: frozenset[int]
) -> Markup:
    can_start = len(room.seats) in game_named(room.setup.game).seat_counts
    changes = [] if viewer.seat is None else describe_changes(renderer, room, viewer.seat)
    return renderer.macro(
        "rooms/seating.html",
        "seating",
        room,
        viewer,
        host_seat,
        online,
        can_start,
        OFFERED_LEVELS,
        digest_of(room),
        changes,
        avatars_of(room),
        describe_house_rules(renderer, room.setup),
    )
