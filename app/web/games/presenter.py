"""What the web needs of each game: its words, its regions and its JSON, all made from views."""

from collections.abc import Hashable, Iterable, Mapping, Sequence
from itertools import groupby
from typing import Any, NamedTuple, Protocol

from app.domain.game import Event, Setup
from app.domain.history import HistoryEntry
from app.services.runtime.room_view import RoomView
from app.web.rendering.regions import Region
from app.web.rendering.templates import Renderer

# Between moves that a page sends as one.
MOVE_SEPARATOR = ";"


class LogLine(NamedTuple):
    """A sentence of the log."""

    text: str
    # The board's `data-place` that it is about.
    place: str = ""
    # Symbols' ids, separated by spaces.
    icon: str = ""
    # The board itself shows it, so a summary of what was missed leaves it out.
    minor: bool = False
    # It is a leg of a journey: of several in a row about one place, the last tells it all.
    goes_on: bool = False


def condensed(lines: Iterable[LogLine]) -> list[LogLine]:
    """A journey is told by its last leg, and a line that repeats is counted."""
    told = []
    for _, run in groupby(lines, lambda line: line.place if line.goes_on else line):
        *earlier, last = run
        told.append(last._replace(text=f"{len(earlier) + 1}× {last.text}") if earlier and not last.goes_on else last)
    return told


class Variant(NamedTuple):
    name: str
    summary: str


class Narrator(Hashable, Protocol):
    """Hashable, so that sentences can be cached by it."""

    def among(self, players: Sequence[str]) -> "Narrator":
        """One that calls the seats by these names."""

    def scenes(self, entry: HistoryEntry) -> Sequence[HistoryEntry]:
        """The entry as the log files it, oldest first: split by whose deeds its events are, None for the table's."""

    def line(self, renderer: Renderer, event: Event) -> LogLine | None: ...


class Presenter(Protocol):
    title: str
    table_template: str
    rules_template: str
    # For a game that has standing orders.
    orders_template: str | None

    def summary(self, renderer: Renderer) -> str:
        """The game in one sentence."""

    def variants(self, renderer: Renderer) -> Mapping[str, Variant]: ...

    def option_title(self, renderer: Renderer, option: str) -> str: ...

    def choice_name(self, renderer: Renderer, option: str, choice: Any) -> str:
        """One of the values that the game lists for an option."""

    def narrator(self, setup: Setup) -> Narrator: ...

    def scenery(self, renderer: Renderer, setup: Setup) -> Mapping[str, object]:
        """For the table's template: what never changes during a game."""

    def shared_regions(self, spectator: RoomView) -> list[Region]:
        """The same for every reader, so drawn once."""

    def private_regions(self, reader: RoomView) -> list[Region]: ...

    def advice(self, renderer: Renderer, view: Any, moves: Sequence[str]) -> list[LogLine]:
        """A hint's moves in words."""

    def secrets(self, renderer: Renderer, view: Any) -> list[LogLine]:
        """In words, all that this seat's view holds and a spectator's does not."""

    def source_name(self, renderer: Renderer, edition: str, source: str) -> str:
        """What a `Scorer`'s source is called."""

    def rules(self, renderer: Renderer) -> Mapping[str, object]:
        """For the rules page's template."""

    def as_json(self, view: Any) -> Mapping[str, object]: ...
