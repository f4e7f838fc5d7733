"""The regions that list the user's rooms and the public rooms, and the socket that updates them."""

from collections.abc import Awaitable, Callable
from typing import NamedTuple

from fastapi import WebSocket
from markupsafe import Markup

from app.domain.catalogue import house_rules_of
from app.domain.clock import DAY, HOUR, MINUTE
from app.domain.pace import Pace
from app.domain.room import Room, Status, User
from app.domain.terms import digest_of
from app.domain.viewer import Viewer
from app.services.errors import StorageDown
from app.services.rooms import invitations, lobby
from app.services.rooms.lobby import ListedRoom, LobbyFilter
from app.web.games.registry import PRESENTERS
from app.web.i18n.durations import describe_clocks
from app.web.i18n.translator import Translator, bidi_isolate
from app.web.rendering.caching import cache_large_fragment
from app.web.rendering.house_rules import describe_house_rules, edition_name
from app.web.rendering.news import TEXTS
from app.web.rendering.regions import SentRegions
from app.web.rendering.templates import Renderer
from app.web.rendering.waiting_room import room_title
from app.web.request_context import RequestContext
from app.web.sockets import heartbeat, serve_socket

MAX_FINISHED_ON_FRONT_PAGE = 3
MAX_FINISHED_IN_MY_GAMES = 20
_URGENT_SECONDS = 6 * HOUR

OwnRegions = Callable[[RequestContext], Awaitable[dict[str, Markup]]]


class RoomListRow(NamedTuple):
    room: Room
    title: str
    # In the user's own rooms, this leaves the user out.
    players: tuple[User, ...]
    # The game, its pace, and whether it is rated.
    facts: tuple[str, ...]
    mine: bool = False
    my_turn: bool = False
    resigned: bool = False
    halted: bool = False
    # The players that the game waits for. Empty while it is the user's turn.
    awaited: tuple[User, ...] = ()
    time_left: str = ""
    urgent: bool = False
    inviter: User | None = None
    rematch: bool = False
    # Only an invitation has these.
    terms_digest: str = ""
    house_rules: tuple[str, ...] = ()
    # The label of the question that waits for the user's answer.
    question: str = ""

    @property
    def waits(self) -> bool:
        return self.my_turn or bool(self.question)


async def front_region(request_ctx: RequestContext) -> dict[str, Markup]:
    return render_front_rows(request_ctx.renderer, *await front_rows(request_ctx))


async def front_rows(request_ctx: RequestContext) -> tuple[list[RoomListRow], list[RoomListRow]]:
    return await _own_rows(request_ctx, MAX_FINISHED_ON_FRONT_PAGE)


def render_front_rows(renderer: Renderer, own: list[RoomListRow], invited: list[RoomListRow]) -> dict[str, Markup]:
    return {"my-rooms": renderer.macro("rooms/room_lists.html", "my_rooms", own, invited)}


async def games_region(request_ctx: RequestContext) -> dict[str, Markup]:
    return {
        "my-games": request_ctx.renderer.macro(
            "rooms/room_lists.html", "my_games", *await _own_rows(request_ctx, MAX_FINISHED_IN_MY_GAMES)
        )
    }


def public_region(
    request_ctx: RequestContext, public: tuple[Room, ...], lobby_filter: LobbyFilter
) -> dict[str, Markup]:
    others = tuple(room for room in public if not Viewer.of(room, request_ctx.user).seats)
    return {"public-rooms": _render_public(request_ctx.renderer, others, lobby_filter != LobbyFilter())}


async def serve_list_socket(
    socket: WebSocket, request_ctx: RequestContext, render_own: OwnRegions, lobby_filter: LobbyFilter | None = None
) -> None:
    """Pushes the user's rooms and, if there is a `lobby_filter`, the public rooms too."""
    sent = SentRegions()
    mine: dict[str, Markup] = {}
    mine_stamp: object = None

    async def render_update() -> str:
        nonlocal mine, mine_stamp
        stamp = subscription.fingerprint
        if not mine or stamp != mine_stamp:
            try:
                mine, mine_stamp = await render_own(request_ctx), stamp
            except StorageDown:
                # Clear the stamp, so that the lobby wakes this socket again for a retry.
                subscription.fingerprint = None
        return sent.update(
            mine if lobby_filter is None else mine | public_region(request_ctx, subscription.public, lobby_filter)
        )

    async with request_ctx.app.lobby.subscribe(request_ctx.user, lobby_filter) as subscription:
        await serve_socket(socket, subscription.changed, render_update, heartbeat, request_ctx.user)


async def _own_rows(request_ctx: RequestContext, finished: int) -> tuple[list[RoomListRow], list[RoomListRow]]:
    """Returns the user's rooms, and the rooms that they are invited to."""
    ctx, user, renderer = request_ctx.app, request_ctx.user, request_ctx.renderer
    if user is None:
        return [], []
    listed, invited = await lobby.own_rooms(ctx, user, finished), await invitations.received_by(ctx, user)
    asked = {
        room_id: renderer.gettext(TEXTS[kind].label) for room_id, kind in (await lobby.questions_for(ctx, user)).items()
    }
    rows = (
        _own_row(renderer, each, user, ctx.time.now())._replace(question=asked.get(each.room.id, "")) for each in listed
    )
    return (
        sorted(rows, key=lambda row: not row.waits),
        [
            _row(renderer, room)._replace(
                inviter=inviter,
                rematch=rematch,
                terms_digest=digest_of(room),
                house_rules=tuple(describe_house_rules(renderer, room.setup)),
            )
            for room, inviter, rematch in invited
        ],
    )


def _own_row(translator: Translator, listed: ListedRoom, user: User, now: float) -> RoomListRow:
    room, my_turn = listed.room, listed.waits_for(user.id)
    my_seats = Viewer.of(room, user).seats
    awaited = () if my_turn else tuple(room.seats[seat].user for seat in listed.awaited)
    # Show the deadline of the awaited players, or else the user's own.
    user_ids = [each.id for each in awaited or [user]]
    deadline = min((each for each in map(listed.deadline_for, user_ids) if each is not None), default=None)
    return _row(translator, room)._replace(
        mine=True,
        my_turn=my_turn,
        players=tuple(seat.user for number, seat in enumerate(room.seats) if number not in my_seats[:1]),
        resigned=listed.resigned.issuperset(my_seats),
        halted=listed.halted and room.status is Status.PLAYING,
        awaited=awaited,
        time_left="" if deadline is None else _time_left(translator, deadline - now),
        urgent=my_turn and deadline is not None and deadline - now < _URGENT_SECONDS,
    )


def _time_left(translator: Translator, seconds: float) -> str:
    """Rounded down, so that nobody counts on time that they do not have."""
    days, hours, minutes = int(seconds // DAY), int(seconds // HOUR), int(seconds // MINUTE)
    if days >= 2:
        return translator.ngettext("{n} day left", "{n} days left", days)
    if hours >= 2:
        return translator.ngettext("{n} hour left", "{n} hours left", hours)
    if minutes >= 1:
        return translator.ngettext("{n} minute left", "{n} minutes left", minutes)
    return translator.gettext("under a minute left")


# Most users have no seat in any of these rooms, so they share one cache entry.
@cache_large_fragment
def _render_public(renderer: Renderer, public: tuple[Room, ...], filtered: bool) -> Markup:
    return renderer.macro("rooms/room_lists.html", "public_rooms", [_row(renderer, room) for room in public], filtered)


def _row(translator: Translator, room: Room) -> RoomListRow:
    facts = [PRESENTERS[room.setup.game].title]
    if edition := edition_name(translator, room.setup):
        facts.append(bidi_isolate(edition))
    if house_rules_of(room.setup):
        facts.append(translator.gettext("House rules"))
    if room.pace is not Pace.UNTIMED:
        facts.append(describe_clocks(translator, room))
    if room.companion_seats:
        facts.append(translator.gettext("Pass and play"))
    if room.rated:
        facts.append(translator.gettext("Rated"))
    return RoomListRow(room, room_title(translator, room), tuple(seat.user for seat in room.seats), tuple(facts))
