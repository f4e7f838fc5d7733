"""Renders the game log, grouped by turn. It uses the spectator's view, so all viewers share the markup."""

from collections.abc import Iterable, Iterator
from itertools import chain, groupby, islice
from operator import attrgetter

from markupsafe import Markup

from app.domain.game import Event
from app.domain.history import HistoryEntry
from app.domain.log_entries import Adjudicated
from app.services.runtime.room_view import RoomView
from app.web.games.presenter import LogLine, Narrator, condense
from app.web.i18n.translator import Translator
from app.web.rendering.caching import cache_fragment
from app.web.rendering.markup import join_markup
from app.web.rendering.regions import Region
from app.web.rendering.table_events import table_event_line
from app.web.rendering.templates import Renderer

TURNS_SHOWN = 9
# A turn can be drawn out to thousands of moves. These limits bound the work for each move, and the cache of turns.
MAX_ENTRIES_SHOWN = 300
_MAX_ENTRIES_CACHED = 30

Turn = tuple[HistoryEntry, ...]


def log_regions(spectator: RoomView, narrator: Narrator) -> list[Region]:
    """The turn in progress is a region of its own, since it changes with every move."""
    names = spectator.room.names
    narrator = narrator.with_names(names)
    turns = _turns(narrator, islice(spectator.log(), MAX_ENTRIES_SHOWN))
    latest, previous = tuple(islice(turns, 1)), tuple(islice(turns, 1))
    # Lazy, because `previous` is enough as the key: the turns before it cannot change unless it does.
    earlier = islice(chain(previous, turns), TURNS_SHOWN - 1)
    return [
        Region("log-latest", _render_turns, ("log-latest", narrator, names, latest)),
        Region("log-earlier", _render_turns, ("log-earlier", narrator, names, earlier), key=(names, previous)),
    ]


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


def _turns(narrator: Narrator, newest_first: Iterable[HistoryEntry]) -> Iterator[Turn]:
    parts = chain.from_iterable(map(reversed, map(narrator.split_by_seat, newest_first)))
    return (tuple(entries) for _, entries in groupby(parts, attrgetter("seat")))


def _name(translator: Translator, names: tuple[str, ...], seat: int | None) -> str:
    return translator.gettext("At the table") if seat is None else names[seat]


def _render_turns(
    renderer: Renderer, region_id: str, narrator: Narrator, names: tuple[str, ...], turns: Iterable[Turn]
) -> Markup:
    rendered = []
    for turn in turns:
        render = _render_short_turn if len(turn) <= _MAX_ENTRIES_CACHED else _render_turn
        rendered.append(render(renderer, narrator, _name(renderer, names, turn[0].seat), turn))
    return renderer.macro("gameplay/log.html", "turns", region_id, join_markup(rendered))


def _render_turn(renderer: Renderer, narrator: Narrator, name: str, turn: Turn) -> Markup:
    lines = (event_line(renderer, narrator, event) for entry in reversed(turn) for event in entry.events)
    rendered = [_render_line(renderer, line) for line in condense(filter(None, lines))]
    return renderer.macro("gameplay/log.html", "turn", turn[-1].seq, turn[0].seat, name, join_markup(rendered))


_render_short_turn = cache_fragment(max_entries=2048)(_render_turn)


@cache_fragment(max_entries=8192)
def event_line(renderer: Renderer, narrator: Narrator, event: Event) -> LogLine | None:
    return table_event_line(renderer, event) or narrator.line(renderer, event)


@cache_fragment(max_entries=8192)
def _render_line(renderer: Renderer, line: LogLine) -> Markup:
    return renderer.macro("gameplay/log.html", "line", line)
