"""Finds what keeps a well-formed edition from being played."""

from collections.abc import Iterator

from app.domain.editions.file import LEAVE_OUT
from app.domain.editions.problems import Place, Problem, mistake, unknown, warning
from app.domain.editions.shapes import Data
from app.domain.errors import Reason, translatable
from app.domain.murano.cards import NO_CARD
from app.domain.murano.edition import Action, Edition, Kind
from app.domain.murano.editions.resolving import Layers, resolve
from app.domain.murano.market import MARKETS
from app.domain.murano.turns import EMPTY_PILES_TO_END, piles_that_can_run_out

MIN_ISLANDS, MAX_ISLANDS = 2, 9
# The final scoring tries every way to share the characters among the gondoliers.
MAX_GONDOLIERS = 14


class CheckReason(Reason):
    RESERVED_ID = translatable("“{given}” is a word of the moves. Choose another id.")
    ID_IN_BOTH_DECKS = translatable("A character has the id “{given}” too. Choose another.")
    NEVER_IN_PLAY = translatable("No number of players fits both limits. Lower min_players, or raise max_players.")
    SCORES_NOTHING = translatable("This character can never score. Give it vp, per, sets or steps above 0.")
    DOES_NOTHING = translatable("This card does nothing. Give it vp, gold or changes.")
    OTHERWISE_UNUSED = translatable("The card has no condition that could fail. Add when, most or fewest.")
    SHIP_OFF_THE_RING = translatable("There is no quay {given}. Choose from 0 to {last}.")
    NO_ROOM_TO_SAIL = translatable("Every quay has a ship, so none can sail. Remove a ship, or add a quay.")
    NO_BUILD_QUAY = translatable("Nothing can be built on this ring. Add a “build” quay.")
    NO_MARKET = translatable(
        "With {seats} players, no building can be bought. Add a “factory”, “shop”, “palace” or “special” quay, "
        "and tiles for it."
    )
    NO_STREETS = translatable("With {seats} players there are no streets, so nothing can be built. Add some.")
    NO_PLOT = translatable("With {seats} players, no plot lies beside a street space. Put a # beside a =.")
    ISLAND_COUNT = translatable("With {seats} players, the number of islands is {given}. Make it {least} to {most}.")
    ALL_WATER = translatable("This map is all water. Add plots (#) and street spaces (=).")
    TOO_MANY_GONDOLIERS = translatable("A player may have {most} gondoliers, with the reserve. Lower one of the two.")
    TOO_FEW_PALACES = translatable("With {seats} players, this is more than the pile holds. Make it at most {most}.")
    NO_CHARACTER_LEFT = translatable(
        "With {seats} players, no character is left to draw. Use more characters than are set aside."
    )
    OVER_AT_ONCE = translatable("With {seats} players, two piles are empty from the start. Add tiles to one.")
    CANNOT_END = translatable(
        "With {seats} players the game cannot end, since fewer than two piles can run out. Add a quay that sells "
        "tiles, or have no more streets than street spaces."
    )
    NO_GOLD = translatable(
        "Players can run out of gold for good, and then the game cannot end. Let passing or a “gold” quay pay at "
        "least 1, even after all special cards that lower it."
    )
    PLOT_CUT_OFF = translatable("Nothing can be built on {site}. Put a street space (=) beside it.")
    QUAY_MISSING = translatable("The ring has no “{quay}” quay, so nobody can take that action. Add one.")


def card_problems(data: Data) -> Iterator[Problem]:
    """Those that hold for any number of players."""
    for table in ("islands", "specials", "characters"):
        for key, each in data[table].items():
            if each.get("min_players", 0) > each.get("max_players", 9):
                yield mistake((table, key, "min_players"), CheckReason.NEVER_IN_PLAY)
            if key == NO_CARD and table != "islands":
                yield mistake((table, key), CheckReason.RESERVED_ID, given=key)
    for key, card in data["specials"].items():
        if key in data["characters"]:
            yield mistake(("specials", key), CheckReason.ID_IN_BOTH_DECKS, given=key)
        if not any((card.get("vp"), card.get("gold"), *card.get("changes", {}).values())):
            yield warning(("specials", key), CheckReason.DOES_NOTHING)
    for key, card in data["characters"].items():
        if "island" in card and card["island"] not in data["islands"]:
            yield unknown(("characters", key, "island"), card["island"], data["islands"])
        gains = [card.get("vp", 0), *card.get("per", {}).values(), *card.get("steps", {}).get("vp", ())]
        if "sets" not in card and max(gains) <= 0:
            yield mistake(("characters", key), CheckReason.SCORES_NOTHING)
        if card.get("otherwise") and not any(map(card.get, ("when", "most", "fewest"))):
            yield mistake(("characters", key, "otherwise"), CheckReason.OTHERWISE_UNUSED)


def setup_problems(layers: Layers) -> Iterator[Problem]:
    edition = resolve(layers)
    for check in (_ring, _islands, _supplies, _ending):
        yield from check(edition, layers)


def _ring(edition: Edition, layers: Layers) -> Iterator[Problem]:
    ring, ships, spaces = edition.ring, layers.place("ring", "ships"), layers.place("ring", "spaces")
    for index, ship in enumerate(edition.ships):
        if ship >= len(ring):
            yield mistake((*ships, index), CheckReason.SHIP_OFF_THE_RING, given=ship, last=len(ring) - 1)
    if set(edition.ships) >= set(range(len(ring))):
        yield mistake(ships, CheckReason.NO_ROOM_TO_SAIL)
    if Action.BUILD not in ring:
        yield mistake(spaces, CheckReason.NO_BUILD_QUAY)
    markets = [action for action, kind in MARKETS.items() if edition.piles[kind]]
    if not any(action in ring for action in markets):
        yield mistake(spaces, CheckReason.NO_MARKET, seats=edition.seats)
    for action in (Action.RECRUIT, Action.GONDOLIER, *markets):
        if action not in ring:
            yield warning(spaces, CheckReason.QUAY_MISSING, quay=action.value)


def _islands(edition: Edition, layers: Layers) -> Iterator[Problem]:
    seats, count = edition.seats, len(edition.islands)
    if not MIN_ISLANDS <= count <= MAX_ISLANDS:
        yield mistake(
            ("islands",), CheckReason.ISLAND_COUNT, seats=seats, given=count, least=MIN_ISLANDS, most=MAX_ISLANDS
        )
    if not any(site.streets_beside and not site.is_street for site in edition.sites.values()):
        yield mistake(("islands",), CheckReason.NO_PLOT, seats=seats)
    for island in edition.islands.values():
        own_map = str(seats) in layers.data["islands"][island.id].get("maps", {})
        place: Place = ("islands", island.id, *(("maps", str(seats)) if own_map else ("map",)))
        if not island.sites:
            yield mistake(place, CheckReason.ALL_WATER)
        for site in island.sites:
            if not site.is_street and not site.streets_beside:
                yield warning((*place, site.row), CheckReason.PLOT_CUT_OFF, site=site.id)


def _supplies(edition: Edition, layers: Layers) -> Iterator[Problem]:
    seats, palaces = edition.seats, len(edition.piles[Kind.PALACE])
    if any(start.gondoliers + start.reserve > MAX_GONDOLIERS for start in edition.starts):
        # A house rule has the shorter place, and is the one to change.
        place = min((layers.place("start", key) for key in ("gondoliers", "reserve")), key=len)
        yield mistake(place, CheckReason.TOO_MANY_GONDOLIERS, most=MAX_GONDOLIERS)
    if not edition.piles[Kind.STREET]:
        yield mistake(("piles", "street"), CheckReason.NO_STREETS, seats=seats)
    if edition.palaces_set_aside > palaces:
        yield mistake(("set_aside", "palaces"), CheckReason.TOO_FEW_PALACES, seats=seats, most=palaces)
    if len(edition.characters) <= edition.characters_never_seen:
        place = (LEAVE_OUT,) if LEAVE_OUT in layers.house_rules else ("set_aside", "characters")
        yield mistake(place, CheckReason.NO_CHARACTER_LEFT, seats=seats)


def _ending(edition: Edition, layers: Layers) -> Iterator[Problem]:
    def pays(number: str) -> bool:
        lost = sum(min(0, card.changes.get(number, 0)) for card in edition.specials.values())
        return bool(getattr(edition.numbers, number) + lost > 0)

    sizes = [len(pile) - edition.palaces_set_aside * (kind is Kind.PALACE) for kind, pile in edition.piles.items()]
    if sizes.count(0) >= EMPTY_PILES_TO_END:
        yield mistake(("piles",), CheckReason.OVER_AT_ONCE, seats=edition.seats)
    if len(piles_that_can_run_out(edition)) < EMPTY_PILES_TO_END:
        yield mistake(("piles",), CheckReason.CANNOT_END, seats=edition.seats)
    if not pays("pass_gold") and not (Action.GOLD in edition.ring and pays("take_gold")):
        yield mistake(layers.place("numbers", "pass_gold"), CheckReason.NO_GOLD)
