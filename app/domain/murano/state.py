"""The state of a game of Murano: the public table and the hidden cards.

The types are named tuples because every move copies several, and frozen dataclasses are much slower to copy.
"""

from enum import StrEnum
from typing import NamedTuple, TypeVar

from app.domain.murano.edition import Action, Edition, Kind, Numbers, Tile

T = TypeVar("T")


def replaced(things: tuple[T, ...], index: int, thing: T) -> tuple[T, ...]:
    return (*things[:index], thing, *things[index + 1 :])


def without(things: tuple[T, ...], thing: T) -> tuple[T, ...]:
    index = things.index(thing)
    return things[:index] + things[index + 1 :]


class Phase(StrEnum):
    SAIL = "sail"  # no ship has sailed yet
    ACT = "act"  # sail on, take the action, or pass
    BUILD = "build"  # between the tiles of a build
    LAY = "lay"
    KEEP_CHARACTER = "keep_character"
    KEEP_SPECIAL = "keep_special"
    SELL = "sell"
    END = "end"
    OVER = "over"


class Turn(NamedTuple):
    seat: int
    number: int = 1
    phase: Phase = Phase.SAIL
    # Where the ships that sailed now stand, in the order of sailing.
    sailed: tuple[int, ...] = ()
    tiles_placed: int = 0
    # The street tile that was drawn and is not laid yet.
    street: str | None = None


class Player(NamedTuple):
    gold: int
    vp: int
    gondoliers: int
    reserve: int
    # The numbers that apply to this player now. A special card changes them from its owner's next turn.
    numbers: Numbers
    tiles: tuple[str, ...] = ()
    beads: tuple[str, ...] = ()
    specials: tuple[str, ...] = ()
    character_count: int = 0


class Placed(NamedTuple):
    tile: Tile
    owner: int | None


# One island's sites, in the edition's order.
Land = tuple[Placed | None, ...]
# One island's moorings, in the order of the seat colours. Each holds the seat moored there, or None.
Moorings = tuple[int | None, ...]


class Piles(NamedTuple):
    factory: tuple[str, ...]
    shop: tuple[str, ...]
    palace: tuple[str, ...]
    special: tuple[str, ...]
    street: tuple[str, ...]

    def of(self, kind: Kind) -> tuple[str, ...]:
        return self[self._fields.index(kind)]

    def without(self, tile: Tile) -> "Piles":
        return self._replace(**{tile.kind: without(self.of(tile.kind), tile.id)})


class DeckSize(NamedTuple):
    """Cards that can still be drawn: those that nobody has seen, and those put back under them."""

    unseen: int
    under: int = 0


class Table(NamedTuple):
    edition: Edition
    turn: Turn
    players: tuple[Player, ...]
    ships: tuple[int, ...]
    lands: tuple[Land, ...]
    moorings: tuple[Moorings, ...]
    piles: Piles
    bag: tuple[str, ...]
    set_aside: tuple[str, ...]
    character_deck: DeckSize
    special_deck: DeckSize
    cards_on_offer: int = 0
    # The seat that emptied the second pile, and so has had its last turn.
    finisher: int | None = None

    @property
    def mover(self) -> Player:
        return self.players[self.turn.seat]

    @property
    def action(self) -> Action | None:
        """The action of the quay where the last ship to sail stopped."""
        return self.edition.ring[self.turn.sailed[-1]] if self.turn.sailed else None

    def with_mover(self, player: Player, phase: Phase) -> "Table":
        players = replaced(self.players, self.turn.seat, player)
        return self._replace(players=players, turn=self.turn._replace(phase=phase))


class Deck(NamedTuple):
    unseen: tuple[str, ...]
    under: tuple[str, ...] = ()


class Cards(NamedTuple):
    character_deck: Deck
    special_deck: Deck
    # Each seat's characters.
    characters: tuple[tuple[str, ...], ...]
    on_offer: tuple[str, ...] = ()


class State(NamedTuple):
    table: Table
    cards: Cards
