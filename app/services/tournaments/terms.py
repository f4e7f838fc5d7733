"""A tournament's terms are a room's settings. They are stored whole, so a new setting needs no code here."""

from collections.abc import Mapping
from dataclasses import replace
from typing import Any

from app.domain.pace import Pace
from app.domain.room import Room, Seat
from app.domain.tournaments.tournament import Tournament
from app.services.rooms.room_setup import RoomChoices


def stored(room: Room) -> Mapping[str, Any]:
    """Takes the settings from a room, where the defaults are filled in, so that a later default changes nothing.

    They hold the whole edition, so the tournament keeps it even if the site updates or retires it.
    """
    return replace(RoomChoices.of(room), name="").as_json()


def choices_of(tournament: Tournament) -> RoomChoices:
    return RoomChoices.from_json(tournament.terms)


def model_room(tournament: Tournament) -> Room:
    """A room with the tournament's settings. It is never stored: each table is a copy with its own id and seats."""
    room = choices_of(tournament).new_room((Seat(tournament.organiser),), tournament.created_at)
    return replace(room, tournament_id=tournament.id)


def runs_at_once(room: Room) -> bool:
    """Nobody can play two live games at the same time."""
    return room.pace is not Pace.LIVE
