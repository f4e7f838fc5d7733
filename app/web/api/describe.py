"""Rooms as the API gives them."""

from dataclasses import asdict
from itertools import islice
from typing import Any

from pydantic.alias_generators import to_snake
from starlette.requests import HTTPConnection

from app.domain.history import Entry
from app.domain.room import Room, User
from app.services.lobby import Page
from app.services.views import RoomView, host_seat
from app.web.api import schemas
from app.web.games import PRESENTERS
from app.web.visitor import absolute_url

LOG_ENTRIES = 30


def describe_room(connection: HTTPConnection, view: RoomView) -> schemas.Room:
    position = view.position()
    fields = _listed(connection, view.room, view.my_seat) | {
        "status": view.status,
        "host_seat": view.host_seat,
        "to_move": [],
        "seq": view.seq,
        "view": PRESENTERS[view.room.setup.game].as_json(view.game_view()) if view.started else None,
        "log": [_entry(entry) for entry in islice(view.log(), LOG_ENTRIES)][::-1],
        "resigned": sorted(view.resigned),
        "can_undo": view.can_undo,
    }
    return schemas.Room.model_validate(fields | (position._asdict() if position else {}))


def describe_page(connection: HTTPConnection, page: Page, caller: User | None) -> schemas.RoomList:
    caller_id = caller.id if caller else None
    items = [
        _listed(connection, room, room.seat_of(caller_id))
        | {"to_move": to_move, "host_seat": host_seat(room, resigned)}
        for room, to_move, resigned in page.items
    ]
    return schemas.RoomList.model_validate({"items": items, "next": page.next})


def _listed(connection: HTTPConnection, room: Room, my_seat: int | None) -> dict[str, Any]:
    return {
        "id": room.id,
        "url": absolute_url(connection, f"/rooms/{room.id}"),
        "name": room.name or None,
        "game": room.setup.game,
        "variant": room.setup.variant,
        "public": room.public,
        "status": room.status,
        "created_at": room.created_at,
        "seat_count": room.setup.seats,
        "seats": [{"seat": n, "name": seat.user.name, "bot": seat.user.bot} for n, seat in enumerate(room.seats)],
        "my_seat": my_seat,
    }


def _entry(entry: Entry) -> dict[str, Any]:
    events = [{"kind": to_snake(type(event).__name__), **asdict(event)} for event in entry.events]
    return {"seq": entry.seq, "seat": entry.seat, "move": entry.move, "events": events}
