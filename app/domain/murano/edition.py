"""The types of an edition: the board, the pieces, the cards and all numbers."""

from collections.abc import Mapping
from dataclasses import dataclass
from enum import StrEnum
from typing import NamedTuple

SEAT_COLOURS = ("white", "brown", "orange", "grey")
CUSTOMER_COLOURS = ("red", "blue", "grey")
BEAD_COLOURS = ("red", "green", "blue")


class Action(StrEnum):
    """The action that a quay of the ring offers."""

    GOLD = "gold"
    FACTORY = "factory"
    SHOP = "shop"
    PALACE = "palace"
    SPECIAL = "special"
    RECRUIT = "recruit"
    GONDOLIER = "gondolier"
    CREW = "crew"
    INCOME = "income"
    PRODUCTION = "production"
    BUILD = "build"


class Kind(StrEnum):
    """A kind of tile, and the name of its pile."""

    FACTORY = "factory"
    SHOP = "shop"
    PALACE = "palace"
    SPECIAL = "special"
    STREET = "street"


class Numbers(NamedTuple):
    """The figures that special cards change for their owner."""

    pass_gold: int
    take_gold: int
    ship_discount: int
    factory_price: int
    shop_price: int
    shop_choice_price: int
    palace_price: int
    palace_choice_price: int
    special_price: int
    character_discount: int
    characters_drawn: int
    specials_drawn: int
    own_mooring_price: int
    other_mooring_price: int
    hire_price: int
    dismiss_gold: int
    tiles_per_build: int
    street_gold: int
    factory_vp: int
    shop_vp: int
    palace_vp: int
    income_bonus: int
    bead_vp_cost: int
    production_vp: int
    sale_1: int
    sale_2: int
    sale_3: int
    spare_gondolier_vp: int


@dataclass(frozen=True, slots=True, eq=False)
class Tile:
    id: str
    kind: Kind
    # A shop's colour, or a street's customers.
    colours: tuple[str, ...]
    crests: int


@dataclass(frozen=True, slots=True, eq=False)
class Site:
    """A plot or a street space."""

    id: str
    island: int
    index: int
    column: int
    row: int
    is_street: bool
    # The street spaces that share an edge with this site, as indexes into the island's sites.
    streets_beside: tuple[int, ...]
    # All the sites that share an edge with it. Its other edges are shore.
    beside: tuple[int, ...] = ()


@dataclass(frozen=True, slots=True, eq=False)
class Island:
    id: str
    name: str
    index: int
    sites: tuple[Site, ...]


@dataclass(frozen=True, slots=True, eq=False)
class Special:
    id: str
    name: str
    vp: int
    gold: int
    changes: Mapping[str, int]
    published: bool


@dataclass(frozen=True, slots=True)
class Condition:
    """A comparison between two sums. The left one adds up counts; the right one too, or is one whole number."""

    left: tuple[str | int, ...]
    comparison: str
    right: tuple[str | int, ...]


class Sets(NamedTuple):
    """VP for each complete set."""

    vp: int
    # Each count in a set, and how many of it.
    of: tuple[tuple[str, int], ...]


class Steps(NamedTuple):
    """VP from a table: the first for a count of 1, the next for 2, and the last for any higher count."""

    of: str
    vp: tuple[int, ...]


@dataclass(frozen=True, slots=True, eq=False)
class Character:
    id: str
    name: str
    vp: int
    per: Mapping[str, int]
    cap: int | None
    when: tuple[Condition, ...]
    island: str | None
    published: bool
    sets: Sets | None = None
    steps: Steps | None = None
    # Further conditions: no other island has more of these counts, or fewer. `most` also needs at least one.
    most: tuple[str, ...] = ()
    fewest: tuple[str, ...] = ()
    # The VP if a condition fails.
    otherwise: int = 0

    @property
    def counted(self) -> frozenset[str]:
        """The names of all the counts on the card."""
        compared = [term for each in self.when for term in each.left + each.right if isinstance(term, str)]
        in_sets = [name for name, _ in self.sets.of] if self.sets else []
        in_steps = [self.steps.of] if self.steps else []
        return frozenset([*self.per, *compared, *in_sets, *in_steps, *self.most, *self.fewest])


@dataclass(frozen=True, slots=True)
class Allowance:
    """What each player begins with."""

    gold: int
    vp: int
    gondoliers: int
    reserve: int


@dataclass(frozen=True, slots=True, eq=False)
class Edition:
    """An edition as it is laid out for one variant and one number of players."""

    id: str
    variant: str
    seats: int
    name: str
    ring: tuple[Action, ...]
    ships: tuple[int, ...]
    start: Allowance
    one_bead_per_factory: bool
    vp_may_go_negative: bool
    numbers: Numbers
    islands: Mapping[str, Island]
    sites: Mapping[str, Site]
    tiles: Mapping[str, Tile]
    piles: Mapping[Kind, tuple[str, ...]]
    palaces_set_aside: int
    characters_never_seen: int
    beads: Mapping[str, int]
    specials: Mapping[str, Special]
    characters: Mapping[str, Character]
