"""The keys of a Serenissima edition's file, with their limits and meanings, and the house rules that replace some."""

from app.domain.editions.shapes import Boolean, Degrees, Id, Key, ListOf, MapOf, Name, Number, Struct, Word, optional

GAME_ID = "serenissima"
SEAT_COUNTS = range(2, 5)
GOODS = ("wine", "iron", "lumber", "cloth", "gold", "spice", "gems")
# A warehouse holds one of each good but its own.
_LARGEST_WAREHOUSE = len(GOODS) - 1
_MAX_ZONES = 64
_DUCATS, _PRICE, _POINTS = Number(0, 20_000), Number(1, 20_000), Number(0, 99)

NUMBERS = Struct(
    {
        "ducats": Key(_DUCATS, "Each power's ducats at the start."),
        "galleys": Key(Number(1, 7), "Its galleys at the start."),
        "garrison": Key(Number(0, 30), "The garrison of its capital at the start."),
        "galleys_in_box": Key(Number(4, 40), "The galleys that all players share."),
        "forts_in_box": Key(Number(0, 40), "The forts that all players share."),
        "hold": Key(Number(2, 8), "What a galley carries, sailors and goods together."),
        "coin": Key(Number(1, 1000), "Bids and quotes are multiples of it."),
        "good_price": Key(_PRICE, "The price of a good at a neutral port or one's own, and the lowest quote."),
        "highest_quote": Key(_PRICE, "The most that a port's owner may ask."),
        "highest_monopoly_quote": Key(_PRICE, "The same, for an owner of every port with that good."),
        "galley_price": Key(_PRICE, "The price of a galley."),
        "fort_price": Key(_PRICE, "The price of a fort."),
        "sailor_price": Key(_PRICE, "The price of a sailor."),
        "income": Key(_DUCATS, "Ducats each round for holding one's capital."),
        "divisor": Key(Number(1, 7), "A side's die plus its sailors, divided by this, are the other side's losses."),
        "fort_divisor": Key(Number(1, 7), "The same, against a fort."),
        "capital_points": Key(_POINTS, "Points for holding one's capital."),
        "port_points": Key(_POINTS, "Points for a port whose warehouse is not full."),
        "ducats_a_point": Key(_PRICE, "The ducats that make a point."),
    }
)
RULINGS = Struct(
    {
        "ducats_break_ties": Key(Boolean(), "If false, players with equal points share their place."),
        "income_in_last_round": Key(Boolean(), "If false, the last round pays no income."),
        "income_needs_own_capital": Key(Boolean(), "If false, each player's capital pays whoever holds it."),
        "conquest_keeps_warehouse": Key(
            Boolean(), "If false, a port that is taken from a rival loses its stored goods."
        ),
        "conquest_keeps_fort": Key(Boolean(), "If false, a port that is taken from a rival loses its fort."),
        "bonus_counts_produce": Key(
            Boolean(), "If false, a new market's bonus needs only that no warehouse of that rival has the good."
        ),
        "unused_capitals_can_be_taken": Key(Boolean(), "If false, a capital that nobody plays stays neutral."),
        "quote_holds_for_round": Key(Boolean(), "If false, a rival's price holds for one good."),
        "hired_sailors_board_at_once": Key(Boolean(), "If false, hired sailors stay ashore until the next round."),
        "new_galley_needs_a_sailor": Key(Boolean(), "If false, a galley's price includes its first sailor."),
        "new_galley_is_ready": Key(Boolean(), "If false, a new galley neither sails nor attacks until the next round."),
        "full_galleys_swap": Key(Boolean(), "If false, two full galleys cannot swap."),
        "galleys_never_return": Key(Boolean(), "If false, a galley may return to a zone during its move."),
        "galleys_sail_one_by_one": Key(Boolean(), "If false, a galley may sail on after another has sailed."),
        "prize_may_attack": Key(Boolean(), "If false, a prize cannot attack until the next round."),
        "emptied_galleys_both_sink": Key(Boolean(), "If false, the defender then keeps its last sailor."),
        "landing_ignores_galleys": Key(Boolean(), "If false, no port can be taken while a rival's galley is there."),
        "empty_ports_stay_owned": Key(
            Boolean(), "If false, a port without a garrison turns neutral at the round's end."
        ),
        "may_land_in_own_ports": Key(Boolean(), "If false, sailors land only in a port that is being taken."),
        "eliminated_players_score": Key(Boolean(), "If false, a player with no port and no galley has no points."),
        "start_sailors": Key(Number(1, 8), "The sailors on each galley at the start. It is 1 unless it is set."),
        "garrison_limit": Key(Number(0, 99), "A garrison of this size takes no more sailors. 0 is no limit."),
        "sailor_limit": Key(Number(0, 200), "A player with this many sailors gets no more. 0 is no limit."),
        "goods_limit": Key(Number(0, 99), "How many of each good there are. 0 is no limit."),
    }
).all_optional()

# For each table of the file, the options that replace one of its keys, each with that key.
OPTIONS_BY_TABLE = {
    "numbers": {f"start_{key}": key for key in ("ducats", "galleys", "garrison")},
    "rulings": {key: key for key in RULINGS.keys},
}
HOUSE_RULES = Struct(
    {option: NUMBERS.keys[key] for option, key in OPTIONS_BY_TABLE["numbers"].items()} | dict(RULINGS.keys)
).all_optional()


def _setup(seats: int) -> Key:
    capitals = ListOf(ListOf(Id(), seats, seats, unique=True), 1, 6, unique=True)
    keys = {
        "rounds": Key(Number(1, 30), "The length of the game."),
        "capitals": Key(capitals, "The sets of capitals that a room may choose from, each by seat."),
    }
    return Key(Struct(keys), f"With {seats} players.")


# A port produces one good, so whoever builds has bought or stored another.
_MATERIALS = ListOf(Word(GOODS), 2, 4, unique=True)
_WAREHOUSE = Struct(
    {
        "prices": Key(ListOf(_DUCATS, 1, _LARGEST_WAREHOUSE), "Ducats for each square, in the order filled."),
        "points": Key(_POINTS, "Points when it is full."),
        "bonus": Key(_DUCATS, "The bonus in the variant New markets."),
    }
)
_ZONE = Struct(
    {
        "name": Key(Name(), "As on the chart."),
        "good": optional(Word(GOODS), f"Makes the zone a port that produces one of: {', '.join(GOODS)}."),
        "warehouse": optional(Number(1, _LARGEST_WAREHOUSE), "The size of a port's warehouse."),
        "at": Key(ListOf(Degrees(), 2, 2), "Longitude and latitude, as on the chart."),
        "borders": Key(ListOf(Id(), 1, 12, unique=True), "Its neighbours, as on the chart."),
    }
)
_SIZES = Word([str(size) for size in range(1, _LARGEST_WAREHOUSE + 1)])

SHAPE = Struct(
    {
        "game": optional(Word((GAME_ID,)), "The game."),
        "id": Key(Id(), "Names the edition in commands and records. An edition of your own needs a new one."),
        "name": Key(Name(), "What players see."),
        "setups": Key(Struct({str(seats): _setup(seats) for seats in SEAT_COUNTS}), "By the number of players."),
        "numbers": Key(NUMBERS, "Start values, prices and points."),
        "rulings": optional(RULINGS, "Rules on which our sources are silent. Each flag is true unless it is set."),
        "materials": Key(
            Struct({"galley": Key(_MATERIALS, "For a galley."), "fort": Key(_MATERIALS, "For a fort.")}),
            "The goods that a port must produce or store in order to build.",
        ),
        "warehouses": Key(MapOf(_SIZES, _WAREHOUSE, 1, _LARGEST_WAREHOUSE), "The warehouses, each under its size."),
        "zones": Key(MapOf(Id(), _ZONE, 1, _MAX_ZONES), "Every zone of the chart, under its id."),
    }
)
