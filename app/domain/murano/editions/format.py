"""The keys of a Murano edition's file, with their limits and meanings."""

import re
from itertools import product

from app.domain.editions.problems import Place, mistake, unknown
from app.domain.editions.shapes import (
    Boolean,
    Data,
    Id,
    Key,
    ListOf,
    MapOf,
    Name,
    Number,
    OneOrMore,
    Problems,
    Struct,
    Word,
    folded,
    optional,
)
from app.domain.errors import Reason, translatable
from app.domain.murano.characters import MAX_CHARACTER_VP
from app.domain.murano.counts import COUNTS, ISLAND_COUNTS, PALACES_BY_CRESTS
from app.domain.murano.edition import BEAD_COLOURS, CUSTOMER_COLOURS, Action, Condition, Kind, Numbers

GAME_ID = "murano"
SEAT_COUNTS = range(2, 5)
STREET_SPACE, PLOT, WATER = "=", "#", "."
MAX_QUAYS = 36
MAX_MAP_SIDE = 8
MAX_CUSTOMERS = 3
MAX_CHARACTERS, MAX_SPECIALS = 120, 60
_MAX_COUNTS = 6
_MAX_CONDITION_LENGTH = 300
_SUM = r"[a-z_]+(?: *\+ *[a-z_]+)*"
_CONDITION = rf"({_SUM}) *([<>=]=|[<>]) *({_SUM}|[0-9]{{1,3}})"


class FormatReason(Reason):
    NOT_A_MAP_ROW = translatable(
        "Write a row in quotes, with up to {most} marks: # for a plot, = for a street space and . for water."
    )
    NOT_A_CONDITION = translatable(
        "Write a condition such as “shops + palaces >= 3” or “shops == palaces”: up to {most} counts with + between "
        "them, one of == <= >= < >, and then counts or one whole number."
    )
    NEVER_HOLDS = translatable("No count is below 0, so this never holds. Write “== 0” for none.")


def parse_condition(text: str) -> Condition | None:
    def addends(side: str) -> tuple[str | int, ...]:
        return tuple(int(addend) if addend.isdigit() else addend.strip() for addend in side.split("+"))

    found = re.fullmatch(_CONDITION, text)
    return Condition(addends(found[1]), found[2], addends(found[3])) if found else None


class _Condition:
    def read(self, value: object, place: Place, problems: Problems) -> str | None:
        short = isinstance(value, str) and len(value) <= _MAX_CONDITION_LENGTH
        condition = parse_condition(" ".join(folded(value).split())) if short else None
        if condition is None or max(len(condition.left), len(condition.right)) > _MAX_COUNTS:
            problems.add(mistake(place, FormatReason.NOT_A_CONDITION, most=_MAX_COUNTS))
            return None
        for addend in condition.left + condition.right:
            if isinstance(addend, str) and addend not in COUNTS:
                problems.add(unknown(place, addend, COUNTS))
        if (condition.comparison, condition.right) == ("<", (0,)):
            problems.add(mistake(place, FormatReason.NEVER_HOLDS))
        left, right = (" + ".join(map(str, side)) for side in (condition.left, condition.right))
        return f"{left} {condition.comparison} {right}"

    def schema(self) -> Data:
        return {"type": "string", "pattern": f"^{_CONDITION}$", "maxLength": _MAX_CONDITION_LENGTH}


class _MapRow:
    pattern = f"[{PLOT}{STREET_SPACE}{WATER}]{{1,{MAX_MAP_SIDE}}}"

    def read(self, value: object, place: Place, problems: Problems) -> str:
        row = value.rstrip() if isinstance(value, str) else ""
        if not re.fullmatch(self.pattern, row):
            problems.add(mistake(place, FormatReason.NOT_A_MAP_ROW, most=MAX_MAP_SIDE))
        return row

    def schema(self) -> Data:
        return {"type": "string", "pattern": f"^{self.pattern}$"}


_PLAYERS = Number(SEAT_COUNTS[0], SEAT_COUNTS[-1])
_PLAYER_COUNT = Word(tuple(map(str, SEAT_COUNTS)))
_AMOUNT, _FEW = Number(0, 99), Number(1, 9)

_RING = Struct(
    {
        "spaces": Key(
            ListOf(Word(tuple(Action)), 4, MAX_QUAYS), f"The quays in sailing order, each one of: {', '.join(Action)}."
        ),
        "ships": Key(
            ListOf(Number(0, MAX_QUAYS - 1), 1, MAX_QUAYS, unique=True),
            "The quays where the ships start. The first quay is 0.",
        ),
    }
)
START = Struct(
    {
        "gold": Key(OneOrMore(_AMOUNT, SEAT_COUNTS[-1]), "Gold."),
        "vp": Key(OneOrMore(_AMOUNT, SEAT_COUNTS[-1]), "Victory points."),
        "gondoliers": Key(OneOrMore(Number(0, 12), SEAT_COUNTS[-1]), "Gondoliers in hand."),
        "reserve": Key(OneOrMore(Number(0, 12), SEAT_COUNTS[-1]), "Gondoliers that must be hired first."),
    }
)
PRODUCTION = Struct(
    {
        "one_bead_per_factory": Key(Boolean(), "A player makes at most one bead for each of their glassworks."),
        "vp_may_go_negative": Key(Boolean(), "A player may pay for beads with VP that they do not have."),
    }
)
RULINGS = Struct(
    {
        "passing_pays_after_one_ship_only": Key(Boolean(), "If false, passing pays however many ships sailed."),
        "gold_breaks_ties": Key(Boolean(), "If false, players with equal points share their place."),
        "palaces_are_set_aside": Key(Boolean(), "If false, no palace is set aside."),
        "ships_sail_once": Key(Boolean(), "If false, a ship may sail again in a turn, at the price of one more ship."),
        "recruiting_needs_gold": Key(Boolean(), "If false, a player who could not pay for a character may still draw."),
        "moorings_in_all_colours": Key(Boolean(), "If false, islands have moorings only in the colours that play."),
        "mooring_price_goes_to_bank": Key(Boolean(), "If false, a mooring in a rival's colour is paid to that rival."),
        "may_make_no_beads": Key(Boolean(), "If false, a player must make a bead to use the Beads quay."),
        "sold_beads_return": Key(Boolean(), "If false, sold beads leave the game."),
        "drawn_street_must_be_laid": Key(Boolean(), "If false, a player may put it back, which ends the turn."),
        "streets_go_anywhere": Key(Boolean(), "If false, a street must join one on its island whenever it can."),
        "buildings_need_an_edge": Key(Boolean(), "If false, a street that touches a plot's corner is enough."),
        "unkept_cards_go_under": Key(Boolean(), "If false, cards that are not kept are shuffled into their deck."),
        "tile_limit": Key(
            Number(0, 20), "The most tiles that a player may hold while there is room to build. 0 is no limit."
        ),
    }
).all_optional()
NUMBERS = Struct(
    {
        "pass_gold": Key(_AMOUNT, "Gold for passing."),
        "take_gold": Key(_AMOUNT, "Gold at a gold quay."),
        "ship_discount": Key(
            Number(0, 9), "Taken off each ship's price, which is 0 for the first, then 1, 2 and so on."
        ),
        "factory_price": Key(_AMOUNT, "The price of a glassworks."),
        "shop_price": Key(_AMOUNT, "The price of a random shop."),
        "shop_choice_price": Key(_AMOUNT, "The price of a chosen shop."),
        "palace_price": Key(_AMOUNT, "The price of a random palace."),
        "palace_choice_price": Key(_AMOUNT, "The price of a chosen palace."),
        "special_price": Key(_AMOUNT, "The price of a special building."),
        "character_discount": Key(
            _AMOUNT, "Taken off each character's price, which is 1 for the first, then 2 and so on."
        ),
        "characters_drawn": Key(_FEW, "Characters drawn when recruiting."),
        "specials_drawn": Key(_FEW, "Special cards drawn for a special building."),
        "own_mooring_price": Key(_AMOUNT, "The price of a mooring in the player's colour."),
        "other_mooring_price": Key(_AMOUNT, "The price of any other mooring."),
        "hire_price": Key(_AMOUNT, "The price of a gondolier from the reserve."),
        "dismiss_gold": Key(_AMOUNT, "Gold for sending a gondolier to the reserve."),
        "tiles_per_build": Key(_FEW, "The most tiles placed at a build quay."),
        "street_gold": Key(_AMOUNT, "Gold for laying a street."),
        "factory_vp": Key(_AMOUNT, "VP for building a glassworks."),
        "shop_vp": Key(_AMOUNT, "VP for building a shop."),
        "palace_vp": Key(_AMOUNT, "VP for building a palace."),
        "income_bonus": Key(_AMOUNT, "Gold on top of each income."),
        "bead_vp_cost": Key(_AMOUNT, "VP paid for each bead."),
        "production_vp": Key(_AMOUNT, "VP for using a production quay."),
        "sale_1": Key(_AMOUNT, "Gold for selling one bead."),
        "sale_2": Key(_AMOUNT, "Gold for two beads of one colour."),
        "sale_3": Key(_AMOUNT, "Gold for three beads of one colour."),
        "spare_gondolier_vp": Key(_AMOUNT, "VP at the end for a moored gondolier without a character."),
    }
)
_BEADS = Struct({colour: Key(Number(0, 50), f"{colour.title()} beads.") for colour in BEAD_COLOURS})
_OVERRIDES = Struct(
    {
        name: optional(table.all_optional(), f"Replaces these keys of [{name}].")
        for name, table in (
            ("ring", _RING),
            ("start", START),
            ("production", PRODUCTION),
            ("rulings", RULINGS),
            ("numbers", NUMBERS),
            ("beads", _BEADS),
        )
    }
)

_MAP = ListOf(_MapRow(), 1, MAX_MAP_SIDE)
_IN_PLAY = {
    "min_players": optional(_PLAYERS, "It is left out with fewer players."),
    "max_players": optional(_PLAYERS, "It is left out with more players."),
}
_ISLAND = Struct(
    {
        "name": Key(Name(), "What players see."),
        **_IN_PLAY,
        "map": Key(_MAP, "Its rows from the top: # is a plot, = a street space and . water."),
        "maps": optional(MapOf(_PLAYER_COUNT, _MAP, 0, len(SEAT_COUNTS)), "Other maps, by the number of players."),
    }
)


def _pile(tiles: list[str], meaning: str) -> Key:
    return Key(MapOf(Word(tiles), OneOrMore(Number(0, 60), len(SEAT_COUNTS)), 0, len(tiles)), meaning)


_STREETS = [
    "-".join(("street", *colours))
    for count in range(MAX_CUSTOMERS + 1)
    for colours in product(CUSTOMER_COLOURS, repeat=count)
]
_PILES = Struct(
    {
        Kind.FACTORY.value: _pile(["factory"], "Glassworks."),
        Kind.SPECIAL.value: _pile(["special"], "Special buildings."),
        Kind.SHOP.value: _pile(
            [f"shop-{colour}" for colour in CUSTOMER_COLOURS], "Shops: shop-red, shop-blue and shop-grey."
        ),
        Kind.PALACE.value: _pile(
            [f"palace-{crests}" for crests in PALACES_BY_CRESTS], "Palaces by their crests: palace-1 to palace-3."
        ),
        Kind.STREET.value: _pile(
            _STREETS, "Streets, with the colours of up to three customers, as in street-red-grey."
        ),
    }
)

_PUBLISHED = optional(Boolean(), "Marks the card as one of the published game.")
_SPECIAL = Struct(
    {
        "name": Key(Name(), "What players see. The card's text is made from the other keys."),
        "vp": optional(_AMOUNT, "VP gained at once."),
        "gold": optional(_AMOUNT, "Gold gained at once."),
        "changes": optional(
            MapOf(Word(Numbers._fields), Number(-20, 20), 0, 6),
            "What is added to keys of [numbers] for the owner, from their next turn, as in { shop_price = -1 }.",
        ),
        **_IN_PLAY,
        "published": _PUBLISHED,
    }
)
_COUNT, _CARD_VP = Word(COUNTS), Number(0, MAX_CHARACTER_VP)
_MAJORITY = ListOf(Word(ISLAND_COUNTS), 0, 3, unique=True)
_SETS = Struct(
    {
        "vp": Key(Number(1, MAX_CHARACTER_VP), "VP for each complete set."),
        "of": Key(MapOf(_COUNT, _FEW, 1, _MAX_COUNTS), "How many of each count make a set."),
    }
)
_STEPS = Struct(
    {
        "of": Key(_COUNT, "The count."),
        "vp": Key(ListOf(_CARD_VP, 1, 10), "VP for a count of 1, of 2 and so on. The last holds for any higher count."),
    }
)
_CHARACTER = Struct(
    {
        "name": Key(Name(), "What players see. The card's text is made from the other keys."),
        "island": optional(Id(), "The id of the only island where it scores."),
        "vp": optional(_CARD_VP, "Fixed VP."),
        "per": optional(
            MapOf(_COUNT, Number(-50, 50), 0, _MAX_COUNTS), "VP for each of a count, as in { red_shops = 4 }."
        ),
        "sets": optional(_SETS, "VP for each set, as in { vp = 5, of = { shops = 1, palaces = 2 } }."),
        "steps": optional(_STEPS, 'VP from a table, as in { of = "shops", vp = [2, 5, 9] }.'),
        "cap": optional(Number(1, MAX_CHARACTER_VP), "The most VP that it gives."),
        "when": optional(
            ListOf(_Condition(), 0, _MAX_COUNTS), 'Conditions that must all hold, as in ["shops + palaces >= 3"].'
        ),
        "most": optional(_MAJORITY, "Counts of which the island must have one, and no other island more."),
        "fewest": optional(_MAJORITY, "Counts of which no other island may have fewer."),
        "otherwise": optional(_CARD_VP, "VP if a condition fails."),
        **_IN_PLAY,
        "published": _PUBLISHED,
    }
)

SHAPE = Struct(
    {
        "game": optional(Word((GAME_ID,)), "The game."),
        "id": Key(Id(), "Names the edition in commands and records. An edition of your own needs a new one."),
        "name": Key(Name(), "What players see."),
        "ring": Key(_RING, "The ring of quays."),
        "start": Key(START, "What each player begins with: one number, or a list by seat, as in [5, 6, 6, 7]."),
        "production": Key(PRODUCTION, "Making beads."),
        "rulings": optional(RULINGS, "Rules on which our sources are silent. Each flag is true unless it is set."),
        "variants": optional(
            Struct({"preview": optional(_OVERRIDES, "The variant Preview.")}), "What a variant changes."
        ),
        "players": optional(
            MapOf(_PLAYER_COUNT, _OVERRIDES, 0, len(SEAT_COUNTS)),
            "What changes with 2, 3 or 4 players, as in [players.2.ring].",
        ),
        "numbers": Key(NUMBERS, "Prices and rewards. Special cards change them for their owner."),
        "islands": Key(MapOf(Id(), _ISLAND, 2, 24), "The islands, each under its id."),
        "piles": Key(
            _PILES, "Each tile's count: one number, [with 4 players, with 2 or 3], or [with 4, with 3, with 2]."
        ),
        "set_aside": Key(
            Struct(
                {
                    "palaces": Key(
                        OneOrMore(Number(0, 60), len(SEAT_COUNTS)), "Random palaces, face up. Counted as in [piles]."
                    ),
                    "characters": Key(Number(0, MAX_CHARACTERS), "Random characters, which nobody sees."),
                }
            ),
            "What is taken out before the game.",
        ),
        "beads": Key(_BEADS, "The bag."),
        "specials": Key(MapOf(Id(), _SPECIAL, 0, MAX_SPECIALS), "The special cards, each under its id."),
        "characters": Key(
            MapOf(Id(), _CHARACTER, 1, MAX_CHARACTERS),
            "The characters, each under its id. On an island one scores vp + per + sets + steps, at most cap. "
            "The manual's page on editions lists the counts.",
        ),
    }
)
