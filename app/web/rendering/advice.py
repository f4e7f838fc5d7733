"""The bot's moves as steps with reasons, for a hint, a review and a try."""

from collections.abc import Mapping, Sequence
from typing import Any, NamedTuple

from app.domain.effects import drawbacks, merits
from app.services.runtime.room_view import RoomView
from app.web.games.presenter import LogLine
from app.web.games.registry import COMMENTATORS, PRESENTERS
from app.web.i18n.translator import Translator


class Advice(NamedTuple):
    steps: list[LogLine]
    # What speaks for the bot's moves, and against those that were played.
    merits: list[str]
    drawbacks: list[str]
    marks: Mapping[str, object]


def advice_for(
    translator: Translator,
    room_view: RoomView,
    best: Sequence[str],
    played: Sequence[str] = (),
    rivals: Sequence[Any] = (),
) -> Advice:
    """`room_view` is the mover's, before the moves. `rivals` are the game views of the other seats."""
    game, view = room_view.room.setup.game, room_view.game_view()
    commentator = COMMENTATORS[game]
    of_best = commentator.effects(view, best, rivals)
    of_played = commentator.effects(view, played, rivals) if played else ()
    pros, cons = merits(of_best, of_played), drawbacks(of_played, of_best)
    # If both ways do the same in the game's terms, it still helps to say what that is.
    pros, cons = (pros, cons) if pros or cons else (merits(of_best), cons)
    return Advice(
        PRESENTERS[game].describe_hint(translator, view, best),
        [commentator.describe(translator, view, each, room_view.room.names) for each in pros],
        [commentator.describe(translator, view, each, room_view.room.names) for each in cons],
        commentator.marks(view, best),
    )
