"""The players' regions of a table: who sits where, and the rating changes after a rated game."""

from app.domain.room import Status
from app.services.runtime.room_view import RoomView
from app.web.rendering.regions import Region, macro

_render_identity = macro("gameplay/players.html", "identity", cached=True)

_render_time = macro("gameplay/players.html", "time_left")
_render_rating_changes = macro("users/rating_macros.html", "rating_changes_slot")


def identity_regions(spectator: RoomView) -> list[Region]:
    to_move, resigned, online = spectator.to_move, spectator.resigned, spectator.online
    final = None if to_move else spectator.position()
    held = spectator.table_status.away if to_move else ()
    out_of_time = spectator.out_of_time
    several_humans = len(spectator.room.human_seats - spectator.room.companion_seats) > 1
    regions = []
    for number, seat in enumerate(spectator.room.seats):
        won = final is not None and number in final.winners
        present = None if spectator.past else number in online
        state = (number in to_move, present, number in resigned, number in held, won, number in out_of_time)
        regions.append(Region(f"who-{number}", _render_identity, (number, seat, several_humans, *state)))
    if (clock := spectator.clock.game) is not None and not spectator.past:
        for number, own in enumerate(clock.seats):
            time = (number in spectator.room.human_seats, own.left, own.runs_out_at)
            regions.append(Region(f"time-{number}", _render_time, (number, *time)))
    return regions


def ratings_region(view: RoomView) -> Region:
    due = view.room.rated and view.status is Status.FINISHED and not view.past
    # The arguments include `seq`, because a repair can change the result.
    return Region("rating-changes", _render_rating_changes, (view.room.id, view.seq if due else 0))
