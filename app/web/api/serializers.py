"""Converts rooms to the API's response schemas, and a request's settings to a room's."""

from collections.abc import Sequence
from dataclasses import asdict
from itertools import islice
from typing import Any

from pydantic.alias_generators import to_snake
from starlette.requests import HTTPConnection

from app.domain.game_clock import TimeControl
from app.domain.history import HistoryEntry
from app.domain.room import Room, User
from app.domain.viewer import Viewer
from app.services.rooms.lobby import RoomPage
from app.services.rooms.room_setup import RoomChoices
from app.services.runtime.room_view import RoomView
from app.web.api import schemas
from app.web.games.registry import PRESENTERS
from app.web.request_context import absolute_url, app_context_of

LOG_ENTRIES = 30


def choices_of(body: schemas.NewRoom) -> RoomChoices:
    control = body.time_control
    return RoomChoices(
        body.game,
        body.seats,
        body.name or "",
        body.variant,
        body.public,
        body.options or {},
        body.rated,
        body.turn_seconds,
        body.auto_start,
        edition=body.edition,
        time_control=TimeControl(control.seconds, control.increment) if control else None,
    )


def serialize_room(connection: HTTPConnection, view: RoomView) -> schemas.Room:
    position, now = view.position(), app_context_of(connection).time.now()
    deadlines = [view.clock.must_move_by(seat) for seat in range(len(view.clock.seats))]
    table_status, own = (
        view.table_status,
        view.clock.seats[view.my_seat] if view.started and view.my_seat is not None else None,
    )
    fields = _listed(connection, view.room, view.my_seat, deadlines) | {
        "paused": view.control.halted,
        "away": sorted(table_status.away),
        "proposal": table_status.motion and {"to": table_status.motion, "agreed": sorted(table_status.votes)},
        "consent_needed": view.room.unagreed_seats,
        "holidays_left": own.holidays if own else 0,
        "on_holiday": view.holiday_left(now) > 0,
        "status": view.status,
        "host_seat": view.host_seat,
        "to_move": [],
        "seq": view.seq,
        "view": PRESENTERS[view.room.setup.game].as_json(view.game_view()) if view.started else None,
        "log": [_entry(entry) for entry in islice(view.log(), LOG_ENTRIES)][::-1],
        "resigned": sorted(view.resigned),
        "out_of_time": sorted(view.out_of_time),
        "time_left": [each.left_at(now) for each in view.clock.game.seats] if view.clock.game else [],
        "can_undo": view.can_undo,
        "places": view.result.places if view.result else [],
    }
    return schemas.Room.model_validate(fields | (position._asdict() if position else {}))


def serialize_page(connection: HTTPConnection, page: RoomPage, user: User | None) -> schemas.RoomList:
    items = [
        _listed(connection, each.room, Viewer.of(each.room, user).seat, each.deadlines)
        | {"to_move": each.to_move, "host_seat": each.room.host_seat(each.resigned), "paused": each.halted}
        for each in page.items
    ]
    return schemas.RoomList.model_validate({"items": items, "next": page.next})


def settings_of(connection: HTTPConnection, room: Room) -> dict[str, Any]:
    """Those that a tournament gives its rooms, under the names that create a room."""
    names = schemas.NewRoom.model_fields.keys() - {"name", "seats", "auto_start"}
    shown = {name: value for name, value in _listed(connection, room, None, ()).items() if name in names}
    return shown | {"edition": room.setup.edition, "options": dict(room.setup.options)}


def _listed(
    connection: HTTPConnection, room: Room, my_seat: int | None, deadlines: Sequence[float | None]
) -> dict[str, Any]:
    wall = app_context_of(connection).time.wall
    return {
        "id": room.id,
        "url": absolute_url(connection, f"/rooms/{room.id}"),
        "name": room.name or None,
        "game": room.setup.game,
        "edition": room.setup.edition,
        "options": room.setup.options,
        "variant": room.setup.variant,
        "public": room.public,
        "status": room.status,
        "created_at": room.created_at,
        "seat_count": room.setup.seats,
        "seats": [_seat(number, seat.user) for number, seat in enumerate(room.seats)],
        "rated": room.rated,
        "turn_seconds": room.turn_seconds,
        "time_control": room.time_control and asdict(room.time_control),
        "auto_start": room.auto_start,
        "deadlines": [None if moment is None else wall(moment) for moment in deadlines],
        "my_seat": my_seat,
        "tournament": room.tournament_id,
    }


def _seat(number: int, user: User) -> dict[str, Any]:
    return {"seat": number, "name": user.name, "bot": user.bot, "guest": not (user.account or user.bot)}


def _entry(entry: HistoryEntry) -> dict[str, Any]:
    events = [{"kind": to_snake(type(event).__name__), **asdict(event)} for event in entry.events]
    return {"seq": entry.seq, "seat": entry.seat, "move": entry.move, "events": events}
