"""The interface that each game implements for the web layer. It makes text, regions and JSON from views."""

from collections.abc import Callable, Hashable, Iterable, Mapping, Sequence
from itertools import groupby
from typing import Any, NamedTuple, Protocol

from markupsafe import Markup

from app.domain.editions.file import EditionFile, EditionSource
from app.domain.editions.problems import Problem
from app.domain.editions.shapes import Data
from app.domain.game import Event, Setup
from app.domain.history import HistoryEntry
from app.services.runtime.room_view import RoomView
from app.web.i18n.translator import Noun, Translator
from app.web.rendering.regions import Region, RegionGroup
from app.web.rendering.templates import Renderer

# Separates the moves that a page sends in one request.
MOVE_SEPARATOR = ";"
# The moves after it are queued until a rival has answered.
QUEUE_SEPARATOR = "|"


class Countable(NamedTuple):
    """A sentence with a count in it: "Took a sailor aboard", or "Took 2 sailors aboard"."""

    translator: Translator
    forms: Noun
    values: tuple[tuple[str, object], ...]

    def text(self, count: int) -> str:
        return self.translator.ngettext(*self.forms, count, **dict(self.values))


class LogLine(NamedTuple):
    """A sentence of the log."""

    text: str
    # The `data-place` of the board element that the line is about.
    place: str = ""
    # SVG symbol ids, separated by spaces.
    icon: str = ""
    # The board already shows this change, so the recap of missed moves leaves it out.
    minor: bool = False
    # The line is one leg of a journey. Of consecutive legs with the same `place`, only the last is shown.
    is_leg: bool = False
    # Words the line for a repeated event.
    countable: Countable | None = None

    def repeated(self, count: int) -> "LogLine":
        return self._replace(text=self.countable.text(count) if self.countable else f"{count}× {self.text}")


def countable_line(
    translator: Translator, forms: Noun, place: str, icon: str = "", minor: bool = False, **values: object
) -> LogLine:
    countable = Countable(translator, forms, tuple(values.items()))
    return LogLine(countable.text(1), place, icon, minor, countable=countable)


def condense(lines: Iterable[LogLine]) -> list[LogLine]:
    """Keeps only the last leg of a journey, and merges repeated lines into one with a count."""
    merged = []
    for _, run in groupby(lines, lambda line: line.place if line.is_leg else line):
        *earlier, last = run
        merged.append(last.repeated(len(earlier) + 1) if earlier and not last.is_leg else last)
    return merged


class Variant(NamedTuple):
    name: str
    summary: str


class Flag(NamedTuple):
    """A ruling in a sentence, for each of its values. Both are marked for translation."""

    if_true: str
    if_false: str

    def wording(self, value: bool) -> str:
        return self.if_true if value else self.if_false


class HouseRuleWords(NamedTuple):
    """The words for each of a game's house rules, by option, in the order of the form."""

    flags: Mapping[str, Flag]
    # Each is a title, marked for translation.
    numbers: Mapping[str, str]
    # Gives, by the deck's title, the name of each card that may be left out.
    decks: Callable[[Translator, EditionFile], Mapping[str, Mapping[str, str]]]


class Narrator(Hashable, Protocol):
    """Describes a game's events for the log. It is hashable, because it is part of the log's cache keys."""

    def with_names(self, players: Sequence[str]) -> "Narrator":
        """Returns a narrator that uses these names for the seats."""

    def split_by_seat(self, entry: HistoryEntry) -> Sequence[HistoryEntry]:
        """Splits an entry by the seat that each event belongs to, oldest first.

        Events of the whole table get the seat None.
        """

    def line(self, renderer: Renderer, event: Event) -> LogLine | None: ...


class PlanRenderer(Protocol):
    def __call__(self, renderer: Renderer, view: Any, piece: str, trials: Sequence[str]) -> Markup:
        """Renders what a seat would see with these trials on the board, and where `piece` could be tried next."""


class FormEditor(Protocol):
    """A game's part of the edition editor. `data` has the structure of an edition's file, and may have mistakes."""

    template: str

    def context(self, renderer: Renderer) -> Mapping[str, object]:
        """What the template needs beyond the draft."""

    def board_of(self, data: Data, seats: int) -> EditionFile | None:
        """An edition to draw the draft's board from. None if it cannot be drawn."""

    def card_faces(self, renderer: Renderer, data: Data) -> Mapping[str, Mapping[str, Markup]]:
        """By deck and id. The face of a card with a mistake is empty."""

    def card_names(self, translator: Translator, file: EditionFile, seats: int) -> Mapping[str, str]:
        """The cards that are in play, by id."""

    def word_problem(self, translator: Translator, problem: Problem) -> str: ...


class Presenter(Protocol):
    title: str
    table_template: str
    rules_template: str
    # None if the game has no standing orders.
    orders_template: str | None
    # Under static/: the game's art, for the front page and the waiting room. Its edges may be cropped.
    picture: str
    # Under static/: the picture of 1200 by 630 pixels that chat apps show with a link.
    preview_image: str
    # Under static/: gives the seats their colours within `[data-game="GAME"]`. None keeps the default colours.
    seats_stylesheet: str | None

    def summary(self, translator: Translator) -> str:
        """The game in one sentence."""

    def credits(self, translator: Translator) -> str:
        """Who made and published the game, for the footer of its pages."""

    def variants(self, translator: Translator) -> Mapping[str, Variant]: ...

    def option_title(self, translator: Translator, option: str) -> str: ...

    def choice_name(self, translator: Translator, option: str, choice: Any) -> str:
        """The label for one of an option's values."""

    def narrator(self, setup: Setup) -> Narrator: ...

    def static_context(self, renderer: Renderer, setup: Setup) -> Mapping[str, object]:
        """The part of the table template's context that never changes during a game."""

    def shared_regions(self, spectator: RoomView) -> Sequence[Region | RegionGroup]:
        """The regions that are the same for every viewer, and so are rendered once."""

    def private_regions(self, room_view: RoomView) -> Sequence[Region | RegionGroup]: ...

    def describe_hint(self, translator: Translator, view: Any, moves: Sequence[str]) -> list[LogLine]:
        """Describes the moves of a hint."""

    def secrets(self, translator: Translator, view: Any) -> list[LogLine]:
        """Describes everything that this seat's view contains and a spectator's does not."""

    def source_name(self, translator: Translator, edition: EditionSource, source: str) -> str:
        """The label for a `Scorer`'s source of points."""

    def sheet_labels(self, translator: Translator) -> Mapping[str, str]:
        """The label for each source of points in a `ScoreSheet`."""

    def rules(self, renderer: Renderer, setup: Setup) -> Mapping[str, object]:
        """The context for the rules page's template, which follows the set-up's edition and house rules."""

    def as_json(self, view: Any) -> Mapping[str, object]: ...


def result_arguments(room_view: RoomView) -> tuple[tuple[str, ...], int, bool, bool, bool, str | None]:
    """For a finished game's prompt.

    The winners and their score; whether the viewer played, won and has a rematch; and the game's tournament.
    """
    position, viewer = room_view.position(), room_view.viewer
    assert position is not None
    return (
        tuple(room_view.room.names[seat] for seat in position.winners),
        position.scores[position.winners[0]],
        bool(viewer.seats),
        room_view.my_seat in position.winners and not viewer.is_shared,
        room_view.room.rematch_id is not None,
        room_view.room.tournament_id,
    )
