"""Log lines for the events that all games share, such as votes, timeouts and repairs."""

from app.domain.errors import translatable
from app.domain.game import Event
from app.domain.game_session import LinkReissued, RanOutOfTime
from app.domain.log_entries import (
    Adjudicated,
    Closed,
    Declined,
    EndedHoliday,
    Extended,
    Motion,
    Repair,
    RepairKind,
    Replaced,
    Resumed,
    Returned,
    Substituted,
    TimedOut,
    TookHoliday,
    Voted,
)
from app.domain.match import Resigned
from app.web.games.presenter import LogLine
from app.web.i18n.durations import format_duration
from app.web.i18n.translator import Translator, bidi_isolate

_FIXED_TEXTS: dict[type[Event], str] = {
    Resigned: translatable("Resigned."),
    RanOutOfTime: translatable("Ran out of time on the game clock."),
    TimedOut: translatable("Time ran out, so a bot played this turn."),
    Replaced: translatable("A bot holds this seat until its player returns."),
    Returned: translatable("Took the seat back from the bot."),
    EndedHoliday: translatable("Came back early from a holiday."),
    Declined: translatable("Turned the proposal down."),
    Resumed: translatable("Ended the pause."),
    Closed: translatable("Nobody came back, so the game was closed."),
    Adjudicated: translatable("The tournament could wait no longer, so the game was scored as it stood."),
    Substituted: translatable("The tournament’s organiser gave this seat to a substitute."),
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


def table_event_line(translator: Translator, event: Event) -> LogLine | None:
    """Returns None for a game-specific event, which the game's narrator describes."""
    match event:
        case LinkReissued():
            return LogLine(translator.gettext("The host made a new private link for this seat."), icon="link")
        case TookHoliday(days=days):
            return LogLine(translator.ngettext("Took {n} day’s holiday.", "Took {n} days’ holiday.", days))
        case Extended(seconds=seconds):
            time = format_duration(translator, seconds)
            return LogLine(translator.gettext("The tournament’s organiser added {time} to the deadline.", time=time))
        case Voted(motion=motion, carried=carried):
            return LogLine(translator.gettext(_VOTES[motion, carried]))
        case Repair(kind, reason, seat, number):
            time = format_duration(translator, number or 0) if kind is RepairKind.EXTEND else ""
            return LogLine(
                translator.gettext(_REPAIRS[kind], reason=bidi_isolate(reason), seat=(seat or 0) + 1, time=time)
            )
    return LogLine(translator.gettext(_FIXED_TEXTS[type(event)])) if type(event) in _FIXED_TEXTS else None
