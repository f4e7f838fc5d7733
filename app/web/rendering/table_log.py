"""The log in sentences, grouped by turn. It is a spectator's, so one drawing serves every reader."""

from collections.abc import Iterable, Iterator
from functools import lru_cache
from itertools import chain, groupby, islice
from operator import attrgetter

from markupsafe import Markup

from app.domain.game import Event
from app.domain.history import HistoryEntry
from app.services.runtime.room_view import RoomView
from app.web.games.presenter import LogLine, Narrator, condensed
from app.web.rendering.regions import Region
from app.web.rendering.table_events import table_event_line
from app.web.rendering.templates import Renderer

TURNS_SHOWN = 9

Turn = tuple[HistoryEntry, ...]


def log_regions(spectator: RoomView, narrator: Narrator) -> list[Region]:
    """The turn in progress is a region of its own, since it changes with every move."""
    names = spectator.room.names
    narrator = narrator.among(names)
    turns = _turns(narrator, spectator.log())
    latest, previous = tuple(islice(turns, 1)), tuple(islice(turns, 1))
    # Lazy, since the turn before the latest settles all those before it.
    earlier = islice(chain(previous, turns), TURNS_SHOWN - 1)
    return [
        Region("log-latest", _render_turns, ("log-latest", narrator, names, latest)),
        Region("log-earlier", _render_turns, ("log-earlier", narrator, names, earlier), key=(names, previous)),
    ]


def step_region(renderer: Renderer, view: RoomView, narrator: Narrator, move: int, last: int) -> Markup:
    """The one move that a history page stands at."""
    entry = next(view.log(), None)
    if entry is None:
        return renderer.macro("gameplay/log.html", "step", move, last, None, "", [])
    narrator = narrator.among(view.room.names)
    lines = [line for event in entry.events if (line := event_line(renderer, narrator, event))]
    said = [_render_line(renderer, line) for line in lines or [LogLine(renderer.gettext("Ended the turn."))]]
    return renderer.macro(
        "gameplay/log.html", "step", move, last, entry.seat, _name(renderer, view.room.names, entry.seat), said
    )


def _turns(narrator: Narrator, newest_first: Iterable[HistoryEntry]) -> Iterator[Turn]:
    scenes = (scene for entry in newest_first for scene in reversed(narrator.scenes(entry)))
    return (tuple(entries) for _, entries in groupby(scenes, attrgetter("seat")))


def _name(renderer: Renderer, names: tuple[str, ...], seat: int | None) -> str:
    return renderer.gettext("At the table") if seat is None else names[seat]


def _render_turns(
    renderer: Renderer, region_id: str, narrator: Narrator, names: tuple[str, ...], turns: Iterable[Turn]
) -> Markup:
    drawn = [_turn(renderer, narrator, _name(renderer, names, turn[0].seat), turn) for turn in turns]
    return renderer.macro("gameplay/log.html", "turns", region_id, Markup().join(drawn))


@lru_cache(maxsize=2048)
def _turn(renderer: Renderer, narrator: Narrator, name: str, turn: Turn) -> Markup:
    lines = (event_line(renderer, narrator, event) for entry in reversed(turn) for event in entry.events)
    drawn = [_render_line(renderer, line) for line in condensed(filter(None, lines))]
    return renderer.macro("gameplay/log.html", "turn", turn[-1].seq, turn[0].seat, name, Markup().join(drawn))


@lru_cache(maxsize=8192)
def event_line(renderer: Renderer, narrator: Narrator, event: Event) -> LogLine | None:
    return table_event_line(renderer, event) or narrator.line(renderer, event)


@lru_cache(maxsize=8192)
def _render_line(renderer: Renderer, line: LogLine) -> Markup:
    return renderer.macro("gameplay/log.html", "line", line)
