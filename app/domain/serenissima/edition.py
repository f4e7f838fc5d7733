"""The types of an edition: the map and the numbers, which never change during a game."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import NamedTuple

NEW_MARKETS = "new-markets"


class Numbers(NamedTuple):
    ducats: int
    galleys: int
    garrison: int
    galleys_in_box: int
    forts_in_box: int
    hold: int
    coin: int
    good_price: int
    highest_quote: int
    highest_monopoly_quote: int
    galley_price: int
    fort_price: int
    sailor_price: int
    income: int
    divisor: int
    fort_divisor: int
    capital_points: int
    port_points: int
    ducats_a_point: int


class Rulings(NamedTuple):
    """Rules on which our sources are silent. The defaults are ours; an edition or a room can change them."""

    ducats_break_ties: bool = True
    income_in_last_round: bool = True
    income_needs_own_capital: bool = True
    conquest_keeps_warehouse: bool = True
    conquest_keeps_fort: bool = True
    bonus_counts_produce: bool = True
    unused_capitals_can_be_taken: bool = True
    quote_holds_for_round: bool = True
    hired_sailors_board_at_once: bool = True
    new_galley_needs_a_sailor: bool = True
    new_galley_is_ready: bool = True
    full_galleys_swap: bool = True
    galleys_never_return: bool = True
    galleys_sail_one_by_one: bool = True
    prize_may_attack: bool = True
    emptied_galleys_both_sink: bool = True
    landing_ignores_galleys: bool = True
    empty_ports_stay_owned: bool = True
    may_land_in_own_ports: bool = True
    eliminated_players_score: bool = True
    start_sailors: int = 1
    # 0 is no limit.
    garrison_limit: int = 0
    sailor_limit: int = 0
    goods_limit: int = 0


class Warehouse(NamedTuple):
    # The price paid for each square, in the order in which the squares fill.
    prices: tuple[int, ...]
    # The points for a full warehouse.
    points: int
    # The bonus for opening a new market, in the new-markets variant.
    bonus: int


class Zone(NamedTuple):
    id: str
    name: str
    # Longitude and latitude.
    at: tuple[float, float]
    borders: tuple[str, ...]
    # The good that the zone's port produces, and its warehouse's size. They are None and 0 on the open sea.
    good: str | None
    size: int


@dataclass(frozen=True, slots=True, eq=False)
class Edition:
    id: str
    variant: str
    seats: int
    name: str
    rounds: int
    # The sets of capitals, by seat, that this many players may choose from.
    capitals: tuple[tuple[str, ...], ...]
    numbers: Numbers
    galley_materials: tuple[str, ...]
    fort_materials: tuple[str, ...]
    # The warehouses, keyed by size.
    warehouses: Mapping[int, Warehouse]
    zones: Mapping[str, Zone]
    # For each zone with a port, the port's index in `Table.ports`.
    port_index: Mapping[str, int]
    # For each good, the ports that produce it.
    producers: Mapping[str, tuple[str, ...]]
    rulings: Rulings = field(default_factory=Rulings)
    # The ports that are a capital with any number of players.
    all_capitals: frozenset[str] = frozenset()
    # The arguments with which `edition_for` makes it again, in another process.
    origin: tuple[object, ...] = field(default=(), repr=False)

    @property
    def goods(self) -> tuple[str, ...]:
        return tuple(self.producers)
