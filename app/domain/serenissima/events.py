"""The events that Serenissima's moves report. An event is about its `seat` if it has one, else about the mover."""

from dataclasses import dataclass

from app.domain.game import Event
from app.domain.serenissima.state import Battle, Phase, Post


@dataclass(frozen=True, slots=True)
class RoundBegan(Event):
    round: int


@dataclass(frozen=True, slots=True)
class RoundEnded(Event):
    round: int
    # Prosperity points by seat, after the income.
    points: tuple[int, ...]


@dataclass(frozen=True, slots=True)
class PhaseBegan(Event):
    """Reported for the phases from buying to selling. A phase in which nobody can act never begins."""

    phase: Phase


@dataclass(frozen=True, slots=True)
class EndedPhase(Event):
    phase: Phase


@dataclass(frozen=True, slots=True)
class SealedBid(Event):
    pass


@dataclass(frozen=True, slots=True)
class OwnBid(Event):
    """The amount of a sealed bid. Only the bidder sees this event."""

    ducats: int


@dataclass(frozen=True, slots=True)
class BidsOpened(Event):
    # Each seat's bid, or None for a seat that is out of the game.
    bids: tuple[int | None, ...]
    # The seats in the order of picking, with ties broken.
    ranking: tuple[int, ...]


@dataclass(frozen=True, slots=True)
class TookPlace(Event):
    seat: int
    # The place in the turn order, counted from 1.
    place: int


@dataclass(frozen=True, slots=True)
class AskedPrice(Event):
    port: str
    good: str
    owner: int


@dataclass(frozen=True, slots=True)
class Quoted(Event):
    port: str
    good: str
    buyer: int
    price: int


@dataclass(frozen=True, slots=True)
class Loaded(Event):
    galley: int
    port: str
    good: str
    price: int
    # The seat that was paid, or None for the bank.
    seller: int | None


@dataclass(frozen=True, slots=True)
class Launched(Event):
    galley: int
    port: str
    price: int


@dataclass(frozen=True, slots=True)
class Fortified(Event):
    port: str
    price: int


@dataclass(frozen=True, slots=True)
class Hired(Event):
    port: str
    price: int


@dataclass(frozen=True, slots=True)
class Shifted(Event):
    zone: str
    # A good, or "sailor".
    thing: str
    origin: Post
    to: Post


@dataclass(frozen=True, slots=True)
class Swapped(Event):
    zone: str
    galley: int
    thing: str
    other: int
    other_thing: str


@dataclass(frozen=True, slots=True)
class Dumped(Event):
    galley: int
    zone: str
    good: str


@dataclass(frozen=True, slots=True)
class Sailed(Event):
    """A galley moved one zone. The move that reports it may be another seat's permission to pass."""

    seat: int
    galley: int
    origin: str
    to: str


@dataclass(frozen=True, slots=True)
class AskedPassage(Event):
    galley: int
    zone: str
    to: str
    rivals: tuple[int, ...]


@dataclass(frozen=True, slots=True)
class AnsweredPassage(Event):
    galley: int
    zone: str
    owner: int
    allowed: bool


@dataclass(frozen=True, slots=True)
class Fought(Event):
    battle: Battle


@dataclass(frozen=True, slots=True)
class Sank(Event):
    seat: int
    galley: int
    zone: str
    cargo: tuple[str, ...]


@dataclass(frozen=True, slots=True)
class TookPrize(Event):
    galley: int
    zone: str
    loser: int
    sailors: int
    cargo: tuple[str, ...]


@dataclass(frozen=True, slots=True)
class Landed(Event):
    """One sailor landed in a port that the mover already owned."""

    galley: int
    port: str


@dataclass(frozen=True, slots=True)
class Conquered(Event):
    galley: int
    port: str
    # The port's former owner, or None if it was neutral.
    loser: int | None


@dataclass(frozen=True, slots=True)
class Deserted(Event):
    """The seat's port had no garrison at the round's end, and is neutral again."""

    seat: int
    port: str


@dataclass(frozen=True, slots=True)
class Sold(Event):
    galley: int
    port: str
    good: str
    price: int
    # The bonus for a new market, paid on top of the price.
    bonus: int


@dataclass(frozen=True, slots=True)
class TookIncome(Event):
    seat: int
    ducats: int
