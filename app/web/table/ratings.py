"""The place on a table for a rated game's changes, which the page fetches once the game is over."""

from app.domain.room import Status
from app.services.runtime.room_view import RoomView
from app.web.regions import Region, macro

_draw = macro("users/rating_macros.html", "rating_changes_slot")


def ratings_region(view: RoomView) -> Region:
    due = view.room.rated and view.status is Status.FINISHED and not view.past
    # With the `seq`, since a repair can turn one result into another.
    return Region("rating-changes", _draw, (view.room.id, view.seq if due else 0))
