"""What the bots think things are worth. All are in victory points, unless they are chances or turns."""

from dataclasses import dataclass


# Compared by identity, because caches are keyed on it.
@dataclass(frozen=True, slots=True, eq=False)
class Weights:
    # Time: how much of the plain forecast of turns left to believe, and how many turns feel like plenty.
    horizon: float = 0.9
    plenty_of_turns: float = 14.0

    # Gold: the first coin, and the purse at which a coin has lost most of that.
    coin: float = 1.0
    full_purse: float = 14.0
    late_purse: float = 0.7
    income: float = 1.0
    first_factory: float = 1.5
    next_factory: float = 1.0
    bead: float = 2.2

    # Characters: a new one, and the turns that mooring and hiring take.
    new_character: float = 10.5
    choosiness: float = 0.5
    recruiting: float = 0.0
    mooring_turn: float = 2.2
    hiring_turn: float = 2.0
    fee: float = 0.7
    turns_a_mooring: float = 1.8

    # Prospects: the share of possible growth that comes, and the chances of a missing tile and of a rival's spoiling.
    growth: float = 0.5
    street_growth: float = 1.0
    bead_growth: float = 1.5
    tile_comes: float = 0.7
    spoiling: float = 0.35
    crowding: float = 0.5

    # Tiles: the share of its use that counts while one is in hand, and its share of a turn at a build quay.
    tile_in_hand: float = 0.7
    placing: float = 0.7
    paving: float = 0.1
    special_card: float = 4.5
    privilege: float = 1.0

    # Rivals: what a tile costs for each of their gondoliers on its island, and a customer for each of their shops.
    building_by_rival: float = 0.0
    customer_by_rival: float = 0.0
    customer_for_rival: float = 0.0

    # The end: the share of unfinished plans held against bringing it about, and what a step towards it is worth,
    # always and for each point of a lead.
    ending_early: float = 1.0
    haste: float = 0.1
    haste_in_the_lead: float = 0.03


TUNED = Weights()
