"""In words: what the log holds beside a game's own events."""

from app.domain.errors import translatable
from app.domain.game import Event
from app.domain.game_session import LinkReissued
from app.domain.log_entries import (
    Closed,
    Declined,
    Motion,
    Repair,
    RepairKind,
    Replaced,
    Resumed,
    Returned,
    TimedOut,
    TookHoliday,
    Voted,
)
from app.domain.match import Resigned
from app.web.games.presenter import LogLine
from app.web.i18n.durations import format_duration
from app.web.i18n.translator import isolated
from app.web.rendering.templates import Renderer

_PLAIN: dict[type[Event], str] = {
    Resigned: translatable("Resigned."),
    TimedOut: translatable("Time ran out, so a bot played this turn."),
    Replaced: translatable("A bot holds this seat until its player returns."),
    Returned: translatable("Took the seat back from the bot."),
    Declined: translatable("Turned the proposal down."),
    Resumed: translatable("Ended the pause."),
    Closed: translatable("Nobody came back, so the game was closed."),
}
# By motion, and whether the vote carried it.
_VOTES = {
    (Motion.PAUSE, False): translatable("Is for a pause."),
    (Motion.PAUSE, True): translatable("Agreed to a pause. The game is paused."),
    (Motion.ABANDON, False): translatable("Is for abandoning the game."),
    (Motion.ABANDON, True): translatable("Agreed to abandon the game. It ends without a result."),
}
_REPAIRS = {
    RepairKind.REWIND: translatable("An admin rewound the game: {reason}"),
    RepairKind.RESEAT: translatable("An admin gave seat {seat} to another player: {reason}"),
    RepairKind.PAUSE: translatable("An admin paused the game: {reason}"),
    RepairKind.RESUME: translatable("An admin ended the pause: {reason}"),
    RepairKind.EXTEND: translatable("An admin added {time} to the deadline: {reason}"),
    RepairKind.ABANDON: translatable("An admin ended the game without a result: {reason}"),
}


def table_event_line(renderer: Renderer, event: Event) -> LogLine | None:
    """None for an event that is a game's own."""
    match event:
        case LinkReissued():
            return LogLine(renderer.gettext("The host made a new private link for this seat."), icon="link")
        case TookHoliday(days=days):
            return LogLine(renderer.ngettext("Took {n} day’s holiday.", "Took {n} days’ holiday.", days))
        case Voted(motion=motion, carried=carried):
            return LogLine(renderer.gettext(_VOTES[motion, carried]))
        case Repair(mend, reason, seat, number):
            time = format_duration(renderer, number or 0) if mend is RepairKind.EXTEND else ""
            return LogLine(renderer.gettext(_REPAIRS[mend], reason=isolated(reason), seat=(seat or 0) + 1, time=time))
    return LogLine(renderer.gettext(_PLAIN[type(event)])) if type(event) in _PLAIN else None
