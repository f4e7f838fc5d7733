"""What the bots think things are worth. All are in victory points, unless they are chances or turns."""

from dataclasses import dataclass


# Compared by identity, because caches are keyed on it.
@dataclass(frozen=True, slots=True, eq=False)
class Weights:
    """The defaults are rules of thumb."""

    # Time: how much of the plain forecast of turns left to believe, and how many turns feel like plenty.
    horizon: float = 0.9
    plenty_of_turns: float = 14.0

    # Gold: the first coin, the purse at which a coin has lost most of that, and how fast that purse shrinks at the end.
    coin: float = 1.0
    full_purse: float = 14.0
    late_purse: float = 0.7
    # Its sources, over twenty turns: each coin of the best income, and factories. Then a bead in stock.
    income: float = 1.0
    first_factory: float = 1.5
    next_factory: float = 1.0
    bead: float = 2.2

    # Characters: the usual new one. While there is time: the least gain worth keeping, and a liking for two actions.
    new_character: float = 10.5
    choosiness: float = 0.5
    recruiting: float = 0.0
    mooring_early: float = 0.0
    # What a gondolier yet to be moored costs: the turns, each coin of its price, and the time to be allowed for it.
    mooring_turn: float = 2.2
    hiring_turn: float = 2.0
    fee: float = 0.7
    turns_a_mooring: float = 1.8

    # Prospects: the share of its possible growth that a count gets, and how far customers and beads can grow.
    growth: float = 0.5
    street_growth: float = 1.0
    bead_growth: float = 1.5
    # The chances that a missing tile comes and that a rival spoils a balance; unwanted customers a free street space.
    tile_comes: float = 0.7
    spoiling: float = 0.35
    crowding: float = 0.5

    # Tiles: the share of its use that counts while one is in hand, and its share of a turn at a build quay.
    tile_in_hand: float = 0.7
    placing: float = 0.7
    # On top, for any street, and for one that opens a plot to a tile in hand.
    paving: float = 0.1
    opening: float = 0.1
    # On top, for buying one of a kind: mostly that a rival then cannot.
    buying_factory: float = 0.0
    buying_shop: float = 0.0
    buying_palace: float = 0.0
    buying_special: float = 0.0
    # The usual special card, and how much of the estimates in `privileges` to believe.
    special_card: float = 4.5
    privilege: float = 1.0

    # Rivals: how much their points count, how surely a gondolier gives its card away, and a customer for their shops.
    rivalry: float = 0.0
    suspicion: float = 0.3
    customer_for_rival: float = 0.0

    # The end: the share of unfinished plans held against bringing it about, and what a step towards it is worth,
    # always and for each point of a lead.
    ending_early: float = 1.0
    haste: float = 0.3
    haste_in_the_lead: float = 0.03


RULES_OF_THUMB = Weights()
# Found by self-play: see bench/bots_tuning.py.
TUNED = Weights(
    horizon=1.18,
    plenty_of_turns=13.8,
    coin=0.95,
    full_purse=17.03,
    late_purse=0.75,
    income=2.36,
    first_factory=1.24,
    next_factory=1.29,
    bead=1.46,
    new_character=9.4,
    choosiness=0.06,
    recruiting=-1.0,
    mooring_early=0.31,
    # What a gondolier yet to be moored costs: the turns, each coin of its price, and the time to be allowed for it.
    mooring_turn=3.19,
    hiring_turn=1.04,
    fee=0.4,
    turns_a_mooring=1.89,
    growth=0.65,
    street_growth=0.85,
    bead_growth=0.59,
    # The chances that a missing tile comes and that a rival spoils a balance; unwanted customers a free street space.
    tile_comes=0.85,
    spoiling=0.51,
    crowding=0.57,
    tile_in_hand=0.8,
    placing=0.76,
    paving=-0.76,
    opening=0.56,
    buying_factory=-0.79,
    buying_shop=0.66,
    buying_palace=0.12,
    buying_special=-0.44,
    special_card=1.66,
    privilege=0.32,
    rivalry=0.43,
    suspicion=0.32,
    customer_for_rival=0.26,
    ending_early=1.5,
    haste=0.6,
    haste_in_the_lead=0.01,
)
