"""A tournament: its players, its tables and their outcomes."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, replace
from datetime import datetime
from enum import StrEnum
from functools import cached_property
from typing import Any, NamedTuple

from app.domain.room import User

MAX_PLAYERS = 200
MAX_ROUNDS = 20
MAX_DIVISIONS = 20


class Format(StrEnum):
    LEAGUE = "league"
    SWISS = "swiss"


class TournamentStatus(StrEnum):
    OPEN = "open"
    PLAYING = "playing"
    FINISHED = "finished"
    CANCELLED = "cancelled"

    @property
    def is_over(self) -> bool:
        return self not in UNFINISHED


UNFINISHED = (TournamentStatus.OPEN, TournamentStatus.PLAYING)


class PlayerStatus(StrEnum):
    ACTIVE = "active"
    WITHDRAWN = "withdrawn"
    REPLACED = "replaced"
    # Has offered to take another player's place.
    STANDBY = "standby"


# These players have a place in the tournament, even if they have withdrawn since the start.
ENTERED = (PlayerStatus.ACTIVE, PlayerStatus.WITHDRAWN)


class Participant(NamedTuple):
    # Tables and the log name a player by this number, which stays when a guest signs in.
    number: int
    user: User
    status: PlayerStatus = PlayerStatus.ACTIVE
    # From 1, the highest.
    division: int = 1
    # The place in the order that the last season left; None for a newcomer.
    seed: int | None = None
    # The final rank in the division, once the tournament is finished.
    rank: int | None = None
    # The user is banned or deleted.
    gone: bool = False


class Outcome(NamedTuple):
    """How a table ended, by seat. Without places, it has no result, and gives no points."""

    places: tuple[int, ...] = ()
    scores: tuple[int, ...] = ()
    forfeited: tuple[int, ...] = ()


class Pairing(NamedTuple):
    """One table of the schedule. One with a single player is a bye."""

    number: int
    round: int
    # The players' numbers, by seat.
    players: tuple[int, ...]
    room_id: str | None = None
    outcome: Outcome | None = None
    # When the game is decided on its present score.
    closes_at: datetime | None = None
    # A seat that a bot took over before its player had ever moved.
    no_show_seat: int | None = None
    # What the organiser has ordered and the room has yet to get: more time, and new players for these seats.
    extra_seconds: int = 0
    new_seats: tuple[int, ...] = ()

    @property
    def is_bye(self) -> bool:
        return len(self.players) == 1 and self.room_id is None

    @property
    def is_running(self) -> bool:
        return self.room_id is not None and self.outcome is None

    def is_closed(self, now: datetime) -> bool:
        return self.closes_at is not None and self.closes_at <= now


class EventKind(StrEnum):
    """The values are stored."""

    STARTED = "started"
    WITHDREW = "withdrew"
    REMOVED = "removed"
    NO_SHOW = "no_show"
    REPLACED = "replaced"
    EXTENDED = "extended"
    CLOSING_SET = "closing_set"
    CLOSING_LIFTED = "closing_lifted"
    DECIDED = "decided"
    STALLED = "stalled"
    REWOUND = "rewound"
    FINISHED = "finished"
    CANCELLED = "cancelled"


class TournamentEvent(NamedTuple):
    """A line of the public log."""

    kind: EventKind
    at: datetime
    # Any of `player`, `substitute` and `table` by number, `round`, `seconds`, and `date` in ISO form.
    facts: Mapping[str, Any]


@dataclass(frozen=True)
class Tournament:
    id: str
    name: str
    game: str
    format: Format
    table_size: int
    # In a league, the number of games for each player.
    rounds: int
    public: bool
    organiser: User
    created_at: datetime
    # The settings of its rooms, as JSON.
    terms: Mapping[str, Any]
    # The id of the first season.
    series_id: str
    season: int = 1
    divisions: int = 1
    # How many players go up, and down, between two divisions after a season.
    promoted: int = 1
    status: TournamentStatus = TournamentStatus.OPEN
    # Grows with each change.
    version: int = 1
    organiser_gone: bool = False
    players: tuple[Participant, ...] = ()
    tables: tuple[Pairing, ...] = ()
    # Lines for the log that are not stored yet.
    new_events: tuple[TournamentEvent, ...] = ()

    @cached_property
    def by_number(self) -> Mapping[int, Participant]:
        return {player.number: player for player in self.players}

    @cached_property
    def active(self) -> frozenset[int]:
        return frozenset(player.number for player in self.players if player.status is PlayerStatus.ACTIVE)

    @property
    def entered(self) -> list[Participant]:
        return [each for each in self.players if each.status in ENTERED]

    @property
    def substitutes(self) -> list[Participant]:
        return [each for each in self.players if each.status is PlayerStatus.STANDBY]

    @property
    def last_round(self) -> int:
        """The highest round that has been seated."""
        return max((table.round for table in self.tables), default=0)

    @property
    def unfinished(self) -> list[Pairing]:
        return [table for table in self.tables if table.outcome is None]

    def passes_to(self, user: User | None) -> bool:
        """An admin may take over from a banned or deleted organiser, or the league could have no further season."""
        return self.status.is_over and self.organiser_gone and user is not None and user.admin

    def player_of(self, user: User | None) -> Participant | None:
        return next((player for player in self.players if user is not None and player.user.id == user.id), None)

    def with_players(self, changed: Iterable[Participant]) -> "Tournament":
        return replace(self, players=tuple({**self.by_number, **{each.number: each for each in changed}}.values()))

    def with_tables(self, changed: Iterable[Pairing]) -> "Tournament":
        return replace(self, tables=tuple({each.number: each for each in (*self.tables, *changed)}.values()))

    def with_event(self, kind: EventKind, at: datetime, **facts: int | str | None) -> "Tournament":
        return replace(self, new_events=(*self.new_events, TournamentEvent(kind, at, facts)))
