"""Who sits where, and how they stand at the table."""

from app.services.runtime.room_view import RoomView
from app.web.regions import Region, macro

_draw_identity = macro("gameplay/players.html", "identity")


def identity_regions(spectator: RoomView) -> list[Region]:
    to_move, resigned, online = spectator.to_move, spectator.resigned, spectator.online
    final = None if to_move else spectator.position()
    held = spectator.conduct.away if to_move else ()
    in_company = len(spectator.room.people_seats) > 1
    regions = []
    for number, seat in enumerate(spectator.room.seats):
        won = final is not None and number in final.winners
        present = None if spectator.past else number in online
        state = (number in to_move, present, number in resigned, number in held, won)
        regions.append(Region(f"who-{number}", _draw_identity, (number, seat, in_company, *state)))
    return regions
