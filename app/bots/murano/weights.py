"""The weights of Murano's evaluation. Values are in victory points, unless they are shares, factors or turns."""

from dataclasses import dataclass


# Weights compare by identity, which is quick, because they are part of many cache keys.
@dataclass(frozen=True, slots=True, eq=False)
class Weights:
    """The defaults are rules of thumb. The field names are public: `bench.bots_tuning` prints them."""

    # Time. The factor on the forecast of turns left.
    horizon: float = 0.9
    # With this many turns left, there is time for any plan.
    plenty_of_turns: float = 14.0

    # Gold. The value of the first coin.
    coin: float = 1.0
    # With this much gold, one more coin has lost most of its value.
    full_purse: float = 14.0
    # The exponent by which `full_purse` shrinks as time runs out.
    late_purse: float = 0.7
    # The value over twenty turns of each coin of the best shop income, of a first factory and of a further one.
    income: float = 1.0
    first_factory: float = 1.5
    next_factory: float = 1.0
    # The value of a bead kept for a later sale.
    bead: float = 2.2

    # Characters. The value of an average new character.
    new_character: float = 10.5
    # The least gain for which a drawn character is kept, while there is time.
    choosiness: float = 0.5
    # The bonuses for recruiting and for mooring, while there is time.
    recruiting: float = 0.0
    mooring_early: float = 0.0
    # The cost of a planned mooring: its turn, a turn to hire the gondolier, and each coin of the price.
    mooring_turn: float = 2.2
    hiring_turn: float = 2.0
    fee: float = 0.7
    # The number of turns to allow for each planned mooring.
    turns_a_mooring: float = 1.8

    # Character values. The share of a count's possible growth that is expected to happen.
    growth: float = 0.5
    # The factors on the possible growth of customers and of beads.
    street_growth: float = 1.0
    bead_growth: float = 1.5
    # The probability that a missing tile arrives, and that a rival spoils an equality condition.
    tile_comes: float = 0.7
    spoiling: float = 0.35
    # The expected number of unwanted customers on each empty street space.
    crowding: float = 0.5

    # Tiles. The share of a tile's placement value that counts while it is in hand.
    tile_in_hand: float = 0.7
    # The cost of the share of a turn that building a tile takes.
    placing: float = 0.7
    # The bonuses for any street, and for a street that opens a plot to a tile in hand.
    paving: float = 0.1
    opening: float = 0.1
    # The bonus for buying a tile of each kind, mostly because a rival then cannot.
    buying_factory: float = 0.0
    buying_shop: float = 0.0
    buying_palace: float = 0.0
    buying_special: float = 0.0
    # The value of an average special card, and the factor on the estimates in `special_values`.
    special_card: float = 4.5
    privilege: float = 1.0

    # Rivals. The share of their gains that counts as our loss.
    rivalry: float = 0.0
    # How much a point of a card's value on an island raises the odds that a rival moored there holds it.
    suspicion: float = 0.3
    # The cost of bringing a customer to a rival's shop.
    customer_for_rival: float = 0.0

    # The end. The share of unfinished plans that counts against ending the game.
    ending_early: float = 1.0
    # The value of a step towards the end, and its extra value for each point of a lead.
    haste: float = 0.3
    haste_in_the_lead: float = 0.03


DEFAULT_WEIGHTS = Weights()
# These weights were found by self-play: see bench/bots_tuning.py.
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
    mooring_turn=3.19,
    hiring_turn=1.04,
    fee=0.4,
    turns_a_mooring=1.89,
    growth=0.65,
    street_growth=0.85,
    bead_growth=0.59,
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
