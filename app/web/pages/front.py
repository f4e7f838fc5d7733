"""The front page: what this is, a new room, and the live lobby."""

from functools import lru_cache
from typing import Annotated, NamedTuple

from fastapi import APIRouter, Form, WebSocket
from markupsafe import Markup
from starlette.responses import Response

from app.domain.errors import Refusal
from app.domain.room import Room, Status
from app.services import lobby, rooms
from app.services.errors import StorageDown
from app.web.errors import status_of
from app.web.pages.forms import RoomForm
from app.web.regions import Screen
from app.web.sockets import converse, heartbeat
from app.web.table.waiting import room_title
from app.web.visitor import CurrentVisitor, Visitor, visitor_of
from app.web.voice import Voice

router = APIRouter()


class Row(NamedTuple):
    id: str
    title: str
    names: tuple[str, ...]
    seat_count: int
    status: Status
    mine: bool
    my_turn: bool


@router.get("/")
async def front_page(visitor: CurrentVisitor) -> Response:
    return await _front_page(visitor, RoomForm(name=visitor.user.name if visitor.user else ""))


@router.post("/rooms")
async def create_room(visitor: CurrentVisitor, form: Annotated[RoomForm, Form()]) -> Response:
    try:
        async with visitor.named(form.name) as user:
            view = await rooms.create(visitor.site, user, form.choices())
    except Refusal as refusal:
        return await _front_page(visitor, form, refusal)
    return visitor.redirect(f"/rooms/{view.room.id}")


@router.websocket("/lobby/socket")
async def follow_lobby(socket: WebSocket) -> None:
    visitor, screen = await visitor_of(socket), Screen()
    mine: dict[str, Markup] = {}
    mine_stamp: object = None

    async def latest() -> str:
        nonlocal mine, mine_stamp
        stamp = reader.stamp
        if not mine or stamp != mine_stamp:
            try:
                mine, mine_stamp = await _own_region(visitor), stamp
            except StorageDown:
                # So that they are woken again.
                reader.stamp = None
        return screen.update(mine | _public_region(visitor, reader.public))

    async with visitor.site.lobby.read_by(visitor.user) as reader:
        await converse(socket, reader.changed, latest, heartbeat)


async def _front_page(visitor: Visitor, form: RoomForm, refusal: Refusal | None = None) -> Response:
    return visitor.page(
        "front.html",
        status_of(refusal) if refusal else 200,
        problem=refusal and visitor.voice.refusal(refusal),
        regions=await _own_region(visitor) | _public_region(visitor, await visitor.site.lobby.current()),
        **form.context(visitor.voice),
    )


async def _own_region(visitor: Visitor) -> dict[str, Markup]:
    user, voice, rows = visitor.user, visitor.voice, []
    if user is not None:
        listed = await lobby.own_rooms(visitor.site, user)
        rows = [_row(voice, each.room, mine=True, my_turn=each.waits_for(user.id)) for each in listed]
    return {"my-rooms": voice.draw("lobby.html", "my_rooms", rows)}


def _public_region(visitor: Visitor, public: tuple[Room, ...]) -> dict[str, Markup]:
    user_id = visitor.user.id if visitor.user else None
    others = tuple(room for room in public if room.seat_of(user_id) is None)
    return {"public-rooms": _draw_public(visitor.voice, others)}


# Most readers sit in none of these rooms, and share one drawing.
@lru_cache(maxsize=64)
def _draw_public(voice: Voice, public: tuple[Room, ...]) -> Markup:
    return voice.draw("lobby.html", "public_rooms", [_row(voice, room) for room in public])


def _row(voice: Voice, room: Room, mine: bool = False, my_turn: bool = False) -> Row:
    return Row(room.id, room_title(voice, room), room.names, room.setup.seats, room.status, mine, my_turn)
