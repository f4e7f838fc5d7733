"""The interface that every game implements. States are immutable: a move returns a new state or raises."""

from collections.abc import Container, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any, Generic, NamedTuple, Protocol, TypeVar

from app.domain.chance import Chance
from app.domain.editions.file import EditionFile, EditionSource

StateT = TypeVar("StateT")
ViewT = TypeVar("ViewT")


@dataclass(frozen=True, slots=True)
class Setup:
    """What a game is pinned to from its start."""

    game: str
    rules: int
    edition: str
    variant: str
    seats: int
    options: Mapping[str, object] = field(default_factory=dict, hash=False)
    # The edition itself, unless it ships.
    edition_file: EditionFile | None = None

    @property
    def source(self) -> EditionSource:
        return self.edition_file or self.edition


@dataclass(frozen=True, slots=True)
class Event:
    """Something that happened, as data. Each game has its own kinds."""


class Step(NamedTuple, Generic[StateT]):
    """What one move did."""

    state: StateT
    events: tuple[Event, ...]
    # What only the mover learns, on top of `events`.
    secrets: tuple[Event, ...] = ()
    # The move's notation would reveal a secret.
    hidden: bool = False
    # The move cannot be undone, as after `end`. Implied for a move that draws or reveals.
    final: bool = False
    # The move changes nothing that another seat decides on, so it makes no other seat's move stale.
    sealed: bool = False
    # The outcome depends on another seat's secret, so the move must be the last in its request. Implied for a move that
    # draws.
    reveals: bool = False


class Standing(NamedTuple):
    """Public points and money by seat; the final points once the game is over. Money breaks ties."""

    scores: tuple[int, ...]
    money: tuple[int, ...]

    @property
    def tie_breakers(self) -> tuple[int, ...]:
        return self.money


class StandingByPoints(Standing):
    """Under a house rule by which equal points share a place."""

    @property
    def tie_breakers(self) -> tuple[int, ...]:
        return (0,) * len(self.money)


class Scorer(NamedTuple):
    seat: int
    source: str
    points: int


class ScoreSheet(NamedTuple):
    """Where one seat's final score came from."""

    # By source. They add up to the score.
    points: Mapping[str, int]
    # The name and the points of each character that the seat held at the end.
    characters: Sequence[tuple[str, int]] = ()


# The choice in a standing order that leaves the decision to the player, when it comes up.
ASK = "ask"


class Order(NamedTuple):
    """A decision that a seat may take ahead of time, once for all the times that it comes up."""

    kind: str
    # The rival's seat, for an order that is given per rival.
    rival: int | None
    # `ASK` comes first.
    choices: tuple[str, ...]
    # The default choice in a slow room.
    usual: str

    @property
    def key(self) -> str:
        return self.kind if self.rival is None else f"{self.kind}.{self.rival}"


class Coming(NamedTuple):
    """A phase that a seat may pass ahead of time."""

    round: int
    phase: str

    @property
    def key(self) -> str:
        return f"{self.round}.{self.phase}"


class Orders(Protocol):
    """What a seat can settle ahead of time, so that nobody waits for it. Each method takes that seat's view."""

    def standing(self, view: Any) -> Sequence[Order]: ...

    def coming(self, view: Any) -> Sequence[Coming]: ...

    def asker(self, view: Any) -> int | None:
        """The seat whose turn waits for the answer to a question, if any. A spectator's view will do."""

    def move(self, view: Any, choices: Mapping[str, str], passes: Container[str]) -> str | None:
        """The move that the orders give a seat that is to move, or None to ask. Both arguments are by `key`."""


class Game(Protocol[StateT, ViewT]):
    @property
    def id(self) -> str: ...

    @property
    def rules(self) -> int:
        """The newest rules version. A fix that would change old games is a new version."""

    @property
    def seat_counts(self) -> range: ...

    @property
    def editions(self) -> Sequence[str]:
        """Those that ship, oldest first. A program that names none gets the first, and the pages offer the last."""

    @property
    def variants(self) -> Sequence[str]:
        """The default comes first."""

    @property
    def orders(self) -> Orders | None:
        """None for a game in which no seat decides anything during another's turn."""

    def option_choices(self, edition: EditionSource, seats: int) -> Mapping[str, Sequence[object]]:
        """By option, house rules apart, the values that it may have, as JSON gives them. The default comes first."""

    def start(self, setup: Setup, chance: Chance) -> StateT: ...

    def to_move(self, state: StateT) -> tuple[int, ...]:
        """The seats that the game waits for: several at once, or none when it is over."""

    def occasion(self, state: StateT) -> str:
        """Names the turn, phase or question. Each has its own deadline; after a question, the one before comes back."""

    def legal_moves(self, state: StateT, seat: int) -> Sequence[str]:
        """Called only for a seat that is to move."""

    def play(self, state: StateT, seat: int, move: str, chance: Chance) -> Step[StateT]:
        """Called only for a seat that is to move. Raises `MalformedMove` or `IllegalMove`."""

    def stop(self, state: StateT) -> StateT:
        """Ends the game where it stands, and scores it."""

    def standing(self, state: StateT) -> Standing: ...

    def scorers(self, state: StateT) -> Sequence[Scorer]:
        """For a finished game: what each card, or other source of points, brought its seat."""

    def score_sheets(self, state: StateT, played: Sequence[tuple[int, Event]]) -> Sequence[ScoreSheet]:
        """For a finished game, by seat. `played` has each public event with its seat, oldest first."""

    def view(self, state: StateT, seat: int | None) -> ViewT:
        """All that a seat, or a spectator, may know."""

    def imagine(self, view: ViewT, chance: Chance) -> StateT:
        """A whole state that would give this view, with the secrets made up."""

    def plain_move(self, view: ViewT, legal_moves: Sequence[str]) -> str:
        """A move that disturbs little and gets the turn over with, for a seat that nobody plays."""
