"""The types of an edition: the board, the pieces, the cards and all numbers."""

from collections.abc import Mapping
from dataclasses import dataclass, field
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


def changed(name: str, number: int, change: int) -> int:
    """One of `Numbers` after special cards. Whoever draws or builds, does so at least once."""
    return max(int(name in ("characters_drawn", "specials_drawn", "tiles_per_build")), number + change)


class Rulings(NamedTuple):
    """The rules on which our sources are silent. The defaults are ours; an edition or a room can change them."""

    passing_pays_after_one_ship_only: bool = True
    gold_breaks_ties: bool = True
    palaces_are_set_aside: bool = True
    ships_sail_once: bool = True
    recruiting_needs_gold: bool = True
    moorings_in_all_colours: bool = True
    mooring_price_goes_to_bank: bool = True
    may_make_no_beads: bool = True
    sold_beads_return: bool = True
    drawn_street_must_be_laid: bool = True
    streets_go_anywhere: bool = True
    buildings_need_an_edge: bool = True
    unkept_cards_go_under: bool = True
    # 0 is no limit.
    tile_limit: int = 0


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
    # The street spaces that share an edge with it, as indexes into the island's sites. A ruling adds a plot's corners.
    streets_beside: tuple[int, ...]
    # All the sites that share an edge with it. Its other edges are shore.
    beside: tuple[int, ...] = ()


@dataclass(frozen=True, slots=True, eq=False)
class Island:
    id: str
    name: str
    index: int
    sites: tuple[Site, ...]
    # A new street must join one that lies here, whenever it can.
    streets_must_join: bool = False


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
    """What a player begins with."""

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
    # The first seat's. `starts` has every seat's.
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
    starts: tuple[Allowance, ...] = ()
    rulings: Rulings = field(default_factory=Rulings)
    # The arguments with which `edition_for` makes it again, in another process.
    origin: tuple[object, ...] = field(default=(), repr=False)

    @property
    def mooring_colours(self) -> tuple[str, ...]:
        return SEAT_COLOURS if self.rulings.moorings_in_all_colours else SEAT_COLOURS[: self.seats]
