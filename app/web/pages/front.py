"""The front page: what this is, a new room, and the live lobby."""

import asyncio
from typing import Annotated, NamedTuple

from fastapi import APIRouter, Form, WebSocket
from markupsafe import Markup
from starlette.responses import Response

from app.domain.errors import Refusal
from app.domain.room import Status
from app.services import lobby, rooms
from app.services.errors import StorageDown
from app.services.lobby import Listed
from app.web.errors import status_of
from app.web.pages.forms import RoomForm
from app.web.regions import Screen
from app.web.sockets import converse, heartbeat
from app.web.table.waiting import room_title
from app.web.visitor import CurrentVisitor, Visitor, visitor_of

ROOMS_SHOWN = 20
# A busy site's lobby changes faster than anyone reads.
_PAUSE_SECONDS = 0.25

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
        view = await rooms.create(visitor.site, await visitor.named(form.name), form.choices())
    except Refusal as refusal:
        return await _front_page(visitor, form, refusal)
    return visitor.redirect(f"/rooms/{view.room.id}")


@router.websocket("/lobby/socket")
async def follow_lobby(socket: WebSocket) -> None:
    visitor, changed, screen = await visitor_of(socket), asyncio.Event(), Screen()

    async def latest() -> str:
        await asyncio.sleep(_PAUSE_SECONDS)
        try:
            return screen.update(await _lobby_regions(visitor))
        except StorageDown:
            return ""

    with lobby.watched(visitor.site, changed):
        await converse(socket, changed, latest, heartbeat)


async def _front_page(visitor: Visitor, form: RoomForm, refusal: Refusal | None = None) -> Response:
    return visitor.page(
        "front.html",
        status_of(refusal) if refusal else 200,
        problem=refusal and visitor.voice.refusal(refusal),
        regions=await _lobby_regions(visitor),
        **form.context(visitor.voice),
    )


async def _lobby_regions(visitor: Visitor) -> dict[str, Markup]:
    site, user, voice = visitor.site, visitor.user, visitor.voice
    mine = (await lobby.list_rooms(site, of=user, size=ROOMS_SHOWN)).items if user else []
    waiting, playing = [
        (await lobby.list_rooms(site, statuses=[status], size=ROOMS_SHOWN)).items
        for status in (Status.OPEN, Status.PLAYING)
    ]
    my_rows = sorted((_row(visitor, each) for each in mine), key=lambda row: not row.my_turn)
    public_rows = [row for each in waiting + playing if not (row := _row(visitor, each)).mine]
    return {
        "my-rooms": voice.draw("lobby.html", "my_rooms", my_rows),
        "public-rooms": voice.draw("lobby.html", "public_rooms", public_rows),
    }


def _row(visitor: Visitor, listed: Listed) -> Row:
    room = listed.room
    seat = room.seat_of(visitor.user.id if visitor.user else None)
    title = room_title(visitor.voice, room)
    return Row(room.id, title, room.names, room.setup.seats, room.status, seat is not None, seat in listed.to_move)
