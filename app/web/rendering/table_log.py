"""Renders the game log, grouped by turn. It uses the spectator's view, so all viewers share the markup."""

from collections.abc import Iterable, Iterator
from itertools import chain, groupby, islice
from operator import attrgetter
from typing import NamedTuple

from markupsafe import Markup

from app.domain.game import Event
from app.domain.history import HistoryEntry
from app.domain.log_entries import Adjudicated
from app.services.runtime.room_view import RoomView
from app.web.games.presenter import LogLine, Narrator, condense
from app.web.i18n.translator import Translator
from app.web.rendering.caching import cache_fragment
from app.web.rendering.markup import join_markup
from app.web.rendering.regions import Region, macro
from app.web.rendering.table_events import table_event_line
from app.web.rendering.templates import Renderer

TURNS_SHOWN = 9
# A turn can be drawn out to thousands of moves. These limits bound the work for each move.
MAX_ENTRIES_READ = MAX_LINES_PER_TURN = 300

_render_heading = macro("gameplay/log.html", "heading", cached=True)


class _Turn(NamedTuple):
    seat: int | None
    first_seq: int
    lines: list[LogLine]


class _ShownTurns(NamedTuple):
    latest: _Turn | None = None
    # Newest first.
    markup: tuple[Markup, ...] = ()


class LogRenderer:
    """Renders one room's log. It keeps the turns that it showed last, and adds the entries that came since."""

    def __init__(self, renderer: Renderer) -> None:
        self._renderer = renderer
        self._names: tuple[str, ...] = ()
        self._shown = _ShownTurns()
        self._resume_after: HistoryEntry | None = None

    def regions(self, spectator: RoomView, narrator: Narrator) -> list[Region]:
        """The turn in progress is a region of its own, since it changes with every move."""
        if (names := spectator.room.names) != self._names:
            self._names, self._resume_after = names, None
        narrator = narrator.with_names(names)
        shown, new_entries = self._split_at_last_update(spectator)
        # If more turns are new than shown, the oldest may be merged with the wrong one. An extra turn pushes it out.
        for entries in reversed([*islice(_turns(narrator, new_entries), TURNS_SHOWN + 1)]):
            shown = self._with_entries(shown, narrator, entries[::-1])
        # What came before a move cannot change. Any other entry may outlive an undo of the moves before it.
        latest = spectator.latest
        self._shown, self._resume_after = shown, latest if latest and latest.move else None
        return [
            Region("log-latest", _render_turns, ("log-latest", shown.markup[:1])),
            Region("log-earlier", _render_turns, ("log-earlier", shown.markup[1:])),
        ]

    def _split_at_last_update(self, spectator: RoomView) -> tuple[_ShownTurns, list[HistoryEntry]]:
        """Returns the turns that still hold, and the entries after them, newest first."""
        new_entries: list[HistoryEntry] = []
        for entry in islice(spectator.log(), MAX_ENTRIES_READ):
            if entry is self._resume_after:
                return self._shown, new_entries
            new_entries.append(entry)
        return _ShownTurns(), new_entries

    def _with_entries(self, shown: _ShownTurns, narrator: Narrator, entries: tuple[HistoryEntry, ...]) -> _ShownTurns:
        """The entries are one seat's, oldest first. They continue the latest turn if that is the same seat's."""
        renderer, seat, (latest, markup) = self._renderer, entries[0].seat, shown
        lines = [line for each in entries for event in each.events if (line := event_line(renderer, narrator, event))]
        if latest is not None and latest.seat == seat:
            turn, earlier = _Turn(seat, latest.first_seq, (latest.lines + lines)[-MAX_LINES_PER_TURN:]), markup[1:]
        else:
            turn, earlier = _Turn(seat, entries[0].seq, lines), markup[: TURNS_SHOWN - 1]
        return _ShownTurns(turn, (_render_turn(renderer, self._names, turn), *earlier))


def step_region(renderer: Renderer, view: RoomView, narrator: Narrator, move: int, last: int) -> Markup:
    """Renders the move that a history page is showing."""
    entry = view.latest
    if entry is None:
        return renderer.macro("gameplay/log.html", "step", move, last, None, "", [])
    narrator = narrator.with_names(view.room.names)
    lines = [line for event in entry.events if (line := event_line(renderer, narrator, event))]
    lines = lines or [LogLine(renderer.gettext("Ended the turn."))]
    # A record has no move for the end of a game that was scored as it stood.
    if view.table_status.adjudicated and (ending := table_event_line(renderer, Adjudicated())):
        lines.append(ending)
    rendered = [_render_line(renderer, line) for line in lines]
    return renderer.macro(
        "gameplay/log.html", "step", move, last, entry.seat, _name(renderer, view.room.names, entry.seat), rendered
    )


def _turns(narrator: Narrator, newest_first: Iterable[HistoryEntry]) -> Iterator[tuple[HistoryEntry, ...]]:
    parts = chain.from_iterable(map(reversed, map(narrator.split_by_seat, newest_first)))
    return (tuple(entries) for _, entries in groupby(parts, attrgetter("seat")))


def _name(translator: Translator, names: tuple[str, ...], seat: int | None) -> str:
    return translator.gettext("At the table") if seat is None else names[seat]


def _render_turns(renderer: Renderer, region_id: str, turns: tuple[Markup, ...]) -> Markup:
    return renderer.macro("gameplay/log.html", "turns", region_id, join_markup(turns))


def _render_turn(renderer: Renderer, names: tuple[str, ...], turn: _Turn) -> Markup:
    rendered = join_markup([_render_line(renderer, line) for line in condense(turn.lines)])
    heading = _render_heading(renderer, turn.seat, _name(renderer, names, turn.seat))
    return renderer.macro("gameplay/log.html", "turn", turn.first_seq, turn.seat, heading, rendered)


@cache_fragment(max_entries=8192)
def event_line(renderer: Renderer, narrator: Narrator, event: Event) -> LogLine | None:
    return table_event_line(renderer, event) or narrator.line(renderer, event)


@cache_fragment(max_entries=8192)
def _render_line(renderer: Renderer, line: LogLine) -> Markup:
    return renderer.macro("gameplay/log.html", "line", line)
