"""News: what a player is asked or told, apart from their turn. This module decides it for rooms and games."""

from collections.abc import Iterator
from enum import StrEnum
from typing import NamedTuple

from app.domain.game_session import GameSession
from app.domain.log_entries import Adjudicated, Declined, LogEntry, Motion, Relink, Repair, RepairKind
from app.domain.pace import Pace
from app.domain.room import Room, Status
from app.domain.seat_control import seat_control_of


class NewsKind(StrEnum):
    """The values are stored."""

    TERMS_CHANGED = "terms_changed"
    ROOM_FULL = "room_full"
    ACCOUNT_NEEDED = "account_needed"
    SEAT_HELD = "seat_held"
    PAUSE_PROPOSED = "pause_proposed"
    ABANDON_PROPOSED = "abandon_proposed"
    PAUSED = "paused"
    PROPOSAL_DECLINED = "proposal_declined"
    SEAT_FREED = "seat_freed"
    KEPT_OUT = "kept_out"
    NOW_HOST = "now_host"
    ROOM_CLOSED = "room_closed"
    LINK_REISSUED = "link_reissued"
    REWOUND = "rewound"
    UNSEATED = "unseated"
    SEATED = "seated"
    UNRATED = "unrated"
    REPORT_ANSWERED = "report_answered"
    LEAGUE_STARTED = "league_started"
    NO_SHOW = "no_show"
    SUBSTITUTED_OUT = "substituted_out"
    SUBSTITUTED_IN = "substituted_in"
    CLOSING_DATE = "closing_date"
    TOURNAMENT_CANCELLED = "tournament_cancelled"
    NEW_SEASON = "new_season"


# A question counts as waiting for its player, as a turn does.
QUESTIONS = frozenset(
    {
        NewsKind.TERMS_CHANGED,
        NewsKind.ROOM_FULL,
        NewsKind.ACCOUNT_NEEDED,
        NewsKind.SEAT_HELD,
        NewsKind.PAUSE_PROPOSED,
        NewsKind.ABANDON_PROPOSED,
    }
)
# These follow from a room's state, and its page shows them. Every page shows any other kind, until it is dismissed.
STANDING = QUESTIONS | {NewsKind.PAUSED}

# The players of a live game are at the table, and need no notification. These kinds are for someone who may not be.
_SENT_AT_ANY_PACE = frozenset({NewsKind.TERMS_CHANGED, NewsKind.SEAT_HELD, NewsKind.UNSEATED, NewsKind.SEATED})
_PROPOSALS = {Motion.PAUSE: NewsKind.PAUSE_PROPOSED, Motion.ABANDON: NewsKind.ABANDON_PROPOSED}


class News(NamedTuple):
    """A user has at most one item of a kind for each room."""

    user_id: str
    kind: NewsKind
    room_id: str | None = None
    # What a host or an admin wrote to explain it.
    reason: str = ""
    # Whether it is also sent by mail, push and webhook.
    notify: bool = True


def news_in(room: Room, user_id: str, kind: NewsKind, reason: str = "") -> News:
    """A companion's news goes to the user whose device they share."""
    user_id = next((seat.user.companion_of for seat in room.seats if seat.user.id == user_id), None) or user_id
    return News(user_id, kind, room.id, reason, room.pace is not Pace.LIVE or kind in _SENT_AT_ANY_PACE)


def standing_news(room: Room, session: GameSession | None) -> list[News]:
    """Returns the news that holds for as long as the room is in this state."""
    found = _before_start(room) if session is None else _during_game(room, session)
    return [news_in(room, room.seats[seat].user.id, kind) for seat, kind in found]


def news_of_change(before: Room, session: GameSession | None, after: Room, entry: LogEntry | None) -> Iterator[News]:
    """Yields the news of one change to a room or its log. `session` is the one before the change."""
    if after.status is Status.OPEN and after.host_id != before.host_id:
        yield news_in(after, after.host_id, NewsKind.NOW_HOST)
    if session is not None and before.rated and not after.rated and not isinstance(entry, Adjudicated):
        stayed = (seat.user for seat in after.seats if not seat.user.bot and before.seat_of(seat.user.id) is not None)
        yield from (news_in(after, user.id, NewsKind.UNRATED) for user in stayed)
    match entry:
        case Declined(seat) if session is not None and after.pace is not Pace.LIVE:
            for voter in session.table_status.votes - after.sharing([seat]):
                yield news_in(after, after.seats[voter].user.id, NewsKind.PROPOSAL_DECLINED)
        case Relink(seat) if after.seats[seat].user.id != after.host_id:
            yield news_in(after, after.seats[seat].user.id, NewsKind.LINK_REISSUED)
        case Repair(RepairKind.REWIND, reason):
            for seat in after.human_seats:
                yield news_in(after, after.seats[seat].user.id, NewsKind.REWOUND, reason)
        case Repair(RepairKind.RESEAT, reason, int(seat)):
            for room, kind in ((before, NewsKind.UNSEATED), (after, NewsKind.SEATED)):
                if seat in room.human_seats:
                    yield news_in(room, room.seats[seat].user.id, kind, reason)


def _before_start(room: Room) -> list[tuple[int, NewsKind]]:
    if room.status is not Status.OPEN:
        return []
    if room.unagreed_seats or not room.is_full:
        return [(seat, NewsKind.TERMS_CHANGED) for seat in room.unagreed_seats]
    if room.rated and room.guests:
        return [(number, NewsKind.ACCOUNT_NEEDED) for number, seat in enumerate(room.seats) if seat.user in room.guests]
    host = room.host_seat()
    return [(host, NewsKind.ROOM_FULL)] if host is not None and not room.is_one_device else []


def _during_game(room: Room, session: GameSession) -> list[tuple[int, NewsKind]]:
    status = session.table_status
    if not (status.away or status.motion or status.paused) or session.is_over:
        return []
    control = seat_control_of(room, session)
    found = [(seat, NewsKind.SEAT_HELD) for seat in sorted((status.away & room.human_seats) - control.resigned)]
    if status.motion is not None:
        found += [(seat, _PROPOSALS[status.motion]) for seat in sorted(control.present - room.sharing(status.votes))]
    if status.paused is not None:
        found += [(seat, NewsKind.PAUSED) for seat in sorted(control.present)]
    return found
