"""Prepares a tournament's page for one viewer."""

import hashlib
from datetime import datetime, timedelta
from functools import cache, cached_property
from itertools import groupby
from typing import NamedTuple

from babel.dates import format_timedelta
from babel.numbers import format_decimal
from markupsafe import Markup

from app.domain.clock import DAY, HOUR, MINUTE
from app.domain.room import User
from app.domain.tournaments import seasons
from app.domain.tournaments.standings import BYE_POINTS, TIE_BREAKS, Row, points_of
from app.domain.tournaments.tournament import Pairing, Participant, TournamentStatus
from app.services.tournaments.viewing import LOG_LINES, TournamentView
from app.web.games.registry import PRESENTERS
from app.web.i18n.durations import format_duration
from app.web.rendering import tournament_texts
from app.web.rendering.templates import Renderer
from app.web.rendering.terms import describe_terms

_TEMPLATE = "tournaments/live.html"
# A tournament with more tables shows one round at a time.
_MAX_TABLES_AT_ONCE = 12
_MAX_HOLD_UPS = 6
_EXTENSIONS = (5 * MINUTE, 15 * MINUTE, HOUR, DAY, 3 * DAY, 7 * DAY)


class HoldUp(NamedTuple):
    table: Pairing
    # Empty if the game stands still.
    players: list[User]
    since: str


class TournamentPresenter:
    def __init__(
        self,
        renderer: Renderer,
        view: TournamentView,
        user: User | None,
        now: datetime,
        round_number: int = 0,
        whole_log: bool = False,
    ) -> None:
        self._renderer, self._now, self._asked_round, self._whole_log = renderer, now, round_number, whole_log
        self.view, self.tournament = view, view.tournament
        self.path = f"/tournaments/{self.tournament.id}"
        self.me = self.tournament.player_of(user)
        self.is_organiser = user is not None and user.id == self.tournament.organiser.id
        self.game_title = PRESENTERS[self.tournament.game].title
        self.tie_breaks = TIE_BREAKS[self.tournament.format]
        self.bye_points = BYE_POINTS[self.tournament.format]
        # Babel is slow, and a large page shows the same few numbers thousands of times.
        self.number = cache(lambda value: format_decimal(value, locale=renderer.language))

    def live(self) -> tuple[Markup, str]:
        """Returns the part of the page that keeps itself up to date, and its checksum."""
        content = self._renderer.macro(_TEMPLATE, "content", self)
        checksum = hashlib.sha256((self.layout + content).encode()).hexdigest()[:16]
        query = f"round={self._asked_round}&log={'all' if self._whole_log else ''}&seen={checksum}"
        return self._renderer.macro(_TEMPLATE, "region", self, content, f"{self.path}/live?{query}"), checksum

    @cached_property
    def layout(self) -> str:
        """Names all that the page's forms depend on. They stand outside the live part, so a change reloads the page."""
        facts: list[object] = [self.tournament.status, self.me and self.me.status, self.is_latest_season]
        if self.is_organiser:
            facts += [str(self.unfinished_rounds), str([each.number for each in self.tournament.substitutes])]
        return " ".join(map(str, facts))

    @property
    def is_latest_season(self) -> bool:
        return self.view.latest_season_id == self.tournament.id

    @property
    def terms(self) -> list[tuple[str, str]]:
        return describe_terms(self._renderer, self.view.model_room)

    @property
    def extensions(self) -> dict[int, str]:
        return {seconds: format_duration(self._renderer, seconds) for seconds in _EXTENSIONS}

    @cached_property
    def unfinished_rounds(self) -> list[int]:
        return sorted({each.round for each in self.tournament.unfinished})

    @property
    def closing_dates(self) -> list[tuple[datetime, list[int]]]:
        """Each date with its rounds."""
        dated = sorted({(each.closes_at, each.round) for each in self.tournament.unfinished if each.closes_at})
        return [(date, [number for _, number in own]) for date, own in groupby(dated, lambda each: each[0])]

    @cached_property
    def chosen_round(self) -> int | None:
        """None if all rounds are shown."""
        if len(self.tournament.tables) <= _MAX_TABLES_AT_ONCE:
            return None
        last = self.tournament.last_round
        return self._asked_round if 1 <= self._asked_round <= last else min(self.unfinished_rounds, default=last)

    @property
    def rounds(self) -> list[tuple[int, list[Pairing]]]:
        shown = (each for each in self.tournament.tables if self.chosen_round in (None, each.round))
        return [(number, list(own)) for number, own in groupby(shown, lambda each: each.round)]

    @property
    def my_games(self) -> list[Pairing]:
        return [
            each for each in self.tournament.tables if each.is_running and self.me and self.me.number in each.players
        ]

    @property
    def hold_ups(self) -> list[HoldUp]:
        """The games that have waited longest."""
        running = ((each, self.view.rooms.get(each.room_id or "")) for each in self.tournament.unfinished)
        waiting = [(table, state) for table, state in running if state and (state.awaited or state.halted)]
        waiting.sort(key=lambda each: each[1].waiting_since)
        return [
            HoldUp(table, self.awaited(table), self._duration(self._now - state.waiting_since))
            for table, state in waiting[:_MAX_HOLD_UPS]
        ]

    @property
    def divisions(self) -> list[list[tuple[Row, Markup]]]:
        """Each row with the words for its tie-break."""
        rows = self.view.standings
        noted = [(row, self._tie_note(row, below)) for row, below in zip(rows, [*rows[1:], None], strict=False)]
        return [list(own) for _, own in groupby(noted, lambda each: each[0].player.division)]

    @cached_property
    def has_results(self) -> bool:
        return any(each.outcome and not each.is_bye for each in self.tournament.tables)

    @cached_property
    def movements(self) -> dict[int, int]:
        counts = self.has_results and self.tournament.status is not TournamentStatus.CANCELLED
        return seasons.movements(self.view.standings, self.tournament.promoted) if counts else {}

    @property
    def log(self) -> list[tuple[datetime, Markup]]:
        return [(each.at, tournament_texts.log_line(self._renderer, self.tournament, each)) for each in self.view.log]

    @property
    def log_is_cut(self) -> bool:
        return not self._whole_log and len(self.view.log) == LOG_LINES

    def awaited(self, table: Pairing) -> list[User]:
        state = self.view.rooms.get(table.room_id or "")
        return [self.tournament.by_number[table.players[seat]].user for seat in state.awaited] if state else []

    def seats(self, table: Pairing) -> list[tuple[int, Participant, str]]:
        """Each seat with its player and points; the best first once the table has a result."""
        outcome, players = table.outcome, enumerate(self.tournament.by_number[each] for each in table.players)
        if outcome is None or table.is_bye:
            return [(seat, each, self.number(self.bye_points) if table.is_bye else "") for seat, each in players]
        seats = [(seat, each, self.number(points_of(outcome, seat))) for seat, each in players]
        return sorted(seats, key=lambda each: outcome.places[each[0]]) if outcome.places else seats

    def names(self, users: list[User]) -> str:
        return self._renderer.join_list([self._renderer.player(each.name) for each in users])

    def list_of(self, numbers: list[int]) -> str:
        return self._renderer.join_list([str(each) for each in numbers])

    def date(self, moment: datetime) -> Markup:
        return tournament_texts.date_markup(self._renderer, moment)

    def _duration(self, waited: timedelta) -> str:
        """Empty for the first minute."""
        return (
            format_timedelta(waited, "minute", locale=self._renderer.language) if waited >= timedelta(minutes=1) else ""
        )

    def _tie_note(self, row: Row, below: Row | None) -> Markup:
        if below is None or row.ahead_on is None:
            return Markup()
        own, theirs = (self.number(each.tie_breaks[row.ahead_on]) for each in (row, below))
        text = tournament_texts.AHEAD_ON[row.ahead_on]
        return self._renderer.html(text, name=self._renderer.player(below.player.user.name), own=own, theirs=theirs)
