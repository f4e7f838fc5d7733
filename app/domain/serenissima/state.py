"""The state of a game of Serenissima: the public table and the sealed bids.

The types are named tuples because every move copies several, and frozen dataclasses are much slower to copy.
"""

from enum import StrEnum
from typing import Final, Literal, NamedTuple, TypeVar

from app.domain.serenissima.edition import Edition

T = TypeVar("T")

SAILOR: Final = "sailor"
GARRISON: Final = "garrison"
# Where sailors are stationed: on the galley with that number, or in the garrison of the zone's port.
Post = int | Literal["garrison"]


def replaced(things: tuple[T, ...], index: int, thing: T) -> tuple[T, ...]:
    return (*things[:index], thing, *things[index + 1 :])


class Phase(StrEnum):
    # Bidding and picking places are together the first of the six phases.
    BID = "bid"
    PLACE = "place"
    BUY = "buy"
    MOVE = "move"
    ATTACK = "attack"
    CONQUER = "conquer"
    SELL = "sell"
    OVER = "over"


class Galley(NamedTuple):
    # Galleys are numbered from 1. A new galley gets the lowest free number.
    id: int
    owner: int
    zone: str
    # A galley has no sailors only while it is on offer as a prize.
    sailors: int
    # The goods aboard, sorted.
    cargo: tuple[str, ...] = ()

    @property
    def load(self) -> int:
        return self.sailors + len(self.cargo)

    @property
    def things(self) -> tuple[str, ...]:
        """What the galley can hand over: each kind of good aboard, and a sailor unless it is the last."""
        goods = tuple(dict.fromkeys(self.cargo))
        return (SAILOR, *goods) if self.sailors > 1 else goods

    def plus(self, thing: str) -> "Galley":
        number, owner, zone, sailors, cargo = self
        if thing == SAILOR:
            return Galley(number, owner, zone, sailors + 1, cargo)
        return Galley(number, owner, zone, sailors, tuple(sorted((*cargo, thing))))

    def minus(self, thing: str) -> "Galley":
        number, owner, zone, sailors, cargo = self
        if thing == SAILOR:
            return Galley(number, owner, zone, sailors - 1, cargo)
        index = cargo.index(thing)
        return Galley(number, owner, zone, sailors, cargo[:index] + cargo[index + 1 :])


class Port(NamedTuple):
    # The id of the port's zone.
    id: str
    good: str
    size: int
    owner: int | None = None
    garrison: int = 0
    fort: bool = False
    # The goods stored, in the order in which they were sold.
    warehouse: tuple[str, ...] = ()

    @property
    def full(self) -> bool:
        return len(self.warehouse) == self.size

    def has(self, good: str) -> bool:
        return good == self.good or good in self.warehouse


class PriceAsked(NamedTuple):
    """The seat on turn wants to buy at another's port."""

    seats: tuple[int, ...]
    port: str


class PassageAsked(NamedTuple):
    """A galley wants to go on. `seats` have yet to answer, and may do so at the same moment."""

    seats: tuple[int, ...]
    galley: int
    to: str


class PrizeOffered(NamedTuple):
    """A galley has lost its last sailor, and the victor, attacker or defender, can spare one."""

    seats: tuple[int, ...]
    victor: int
    prize: int


Question = PriceAsked | PassageAsked | PrizeOffered


class Voyage(NamedTuple):
    galley: int
    # The zones from the galley's start to where it is now.
    path: tuple[str, ...]


class Turn(NamedTuple):
    """One seat's phase."""

    round: int
    phase: Phase
    # The seat whose phase it is. None during the bids and once the game is over.
    seat: int | None = None
    question: Question | None = None
    # How many questions have been put to other seats.
    asked: int = 0
    # Ports, each with the price that its owner has named.
    quotes: tuple[tuple[str, int], ...] = ()
    # The ports that have built this round, and one entry of a port for each sailor that it has hired.
    built: tuple[str, ...] = ()
    hired: tuple[str, ...] = ()
    # The galleys that have set out, and the one that may still go on.
    sailed: tuple[int, ...] = ()
    voyage: Voyage | None = None
    # The other galleys that may still go on, if galleys need not sail one by one.
    paused: tuple[Voyage, ...] = ()
    # The ports that the seat has taken in this phase.
    taken: tuple[str, ...] = ()


class Side(NamedTuple):
    """One party to a battle."""

    seat: int
    post: Post
    # The number of sailors before the battle.
    sailors: int
    die: int
    lost: int


class Battle(NamedTuple):
    zone: str
    attacker: Side
    defender: Side
    fort: bool


class Table(NamedTuple):
    edition: Edition
    turn: Turn
    # Each seat's capital and cash.
    capitals: tuple[str, ...]
    ducats: tuple[int, ...]
    # The galleys, sorted by number.
    galleys: tuple[Galley, ...]
    # The ports, in the edition's order.
    ports: tuple[Port, ...]
    # The seats that have yet to bid.
    bidders: tuple[int, ...] = ()
    # This round's bids by seat, once all are in. None for a seat that is out of the game.
    bids: tuple[int | None, ...] = ()
    # The seats that have yet to pick a place, highest bidder first.
    pickers: tuple[int, ...] = ()
    # This round's seats by place. None for a place that is still free.
    order: tuple[int | None, ...] = ()
    # This round's latest battle.
    battle: Battle | None = None
    # The bids of the round before.
    earlier_bids: tuple[int | None, ...] = ()
    # The new galleys and prizes that a ruling keeps from sailing and attacking in this round.
    unready: frozenset[int] = frozenset()

    @property
    def mover(self) -> int:
        """The seat whose phase it is, even while another is asked something."""
        assert self.turn.seat is not None
        return self.turn.seat

    @property
    def to_move(self) -> tuple[int, ...]:
        turn = self.turn
        if turn.question:
            return turn.question.seats
        return self.bidders if turn.seat is None else (turn.seat,)

    @property
    def galleys_left(self) -> int:
        return self.edition.numbers.galleys_in_box - len(self.galleys)

    @property
    def forts_left(self) -> int:
        return self.edition.numbers.forts_in_box - sum(port.fort for port in self.ports)

    def find_galley(self, number: int) -> Galley | None:
        for galley in self.galleys:
            if galley.id == number:
                return galley
        return None

    def galley(self, number: int) -> Galley:
        galley = self.find_galley(number)
        assert galley is not None
        return galley

    def port_at(self, zone: str) -> Port | None:
        index = self.edition.port_index.get(zone)
        return None if index is None else self.ports[index]

    def port(self, zone: str) -> Port:
        return self.ports[self.edition.port_index[zone]]

    def fleet(self, seat: int) -> list[Galley]:
        return [galley for galley in self.galleys if galley.owner == seat]

    def ports_of(self, seat: int) -> list[Port]:
        return [port for port in self.ports if port.owner == seat]

    def in_play(self, seat: int) -> bool:
        """A seat with no port and no galley is skipped."""
        return any(galley.owner == seat for galley in self.galleys) or any(port.owner == seat for port in self.ports)

    def with_turn(self, turn: Turn) -> "Table":
        return self._replace(turn=turn)

    def with_galley(self, galley: Galley) -> "Table":
        number = galley.id
        galleys = tuple([galley if each.id == number else each for each in self.galleys])
        return self._replace(galleys=galleys)

    def without_galley(self, number: int) -> "Table":
        return self._replace(galleys=tuple(each for each in self.galleys if each.id != number))

    def with_port(self, port: Port) -> "Table":
        return self._replace(ports=replaced(self.ports, self.edition.port_index[port.id], port))

    def with_gain(self, seat: int, ducats: int) -> "Table":
        return self._replace(ducats=replaced(self.ducats, seat, self.ducats[seat] + ducats))


class State(NamedTuple):
    table: Table
    # The sealed (seat, bid) pairs, sorted by seat, until all bids are in.
    sealed: tuple[tuple[int, int], ...] = ()
