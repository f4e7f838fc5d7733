"""The parts of an unfinished edition that can be shown already: its board, and each card on its own."""

from contextlib import suppress

from app.domain.editions import shapes
from app.domain.editions.file import EditionFile
from app.domain.editions.problems import BadEdition
from app.domain.editions.shapes import Data, MapOf
from app.domain.murano.edition import Edition
from app.domain.murano.editions import EDITIONS, VARIANTS, MuranoFormat
from app.domain.murano.editions.checks import MAX_ISLANDS, MIN_ISLANDS, card_problems
from app.domain.murano.editions.format import GAME_ID, PLOT, SEAT_COUNTS, SHAPE, WATER
from app.domain.murano.editions.resolving import Layers, resolve

_ANY_NAME = "–"


def board_of(data: Data, seats: int) -> EditionFile | None:
    """An edition that has the draft's board and none of its cards. None if the board cannot be drawn."""
    islands = {
        key: island
        for key, each in data["islands"].items()
        if (island := _entry("islands", each)) and "".join(_map_for(island, seats)).strip(WATER)
    }
    without_cards = {
        "id": "draft",
        "name": _ANY_NAME,
        "islands": islands,
        "set_aside": {"palaces": 0, "characters": 0},
        "specials": {},
        "characters": {"card": {"name": _ANY_NAME, "vp": 1}},
    }
    with suppress(BadEdition):
        shaped = shapes.read(SHAPE, data | without_cards)
        edition = resolve(Layers(shaped, VARIANTS[0], seats, {}))
        if MIN_ISLANDS <= len(edition.islands) <= MAX_ISLANDS and max(edition.ships) < len(edition.ring):
            return EditionFile.of(GAME_ID, shaped)
    return None


def edition_with_card(deck: str, key: str, card: Data, island_names: Data, numbers: Data) -> Edition | None:
    """An edition whose only card is this one, which is enough to word it. None if the card has a mistake."""
    if (shaped := _entry(deck, card)) is None:
        return None
    shaped = {name: value for name, value in shaped.items() if name not in ("min_players", "max_players")}
    data = MuranoFormat().file(EDITIONS[0]).data
    data |= {"specials": {}, "characters": {}}
    data |= {deck: {key: shaped}, "islands": {at: {"name": name, "map": [PLOT]} for at, name in island_names.items()}}
    data["numbers"] |= {name: value for name, value in numbers.items() if type(value) is int}
    if any(not each.is_warning for each in card_problems(data)):
        return None
    return resolve(Layers(data, VARIANTS[0], SEAT_COUNTS[-1], {}))


def _entry(table: str, value: Data) -> Data | None:
    """Reads an island or a card. It need not have a name yet."""
    shape = SHAPE.keys[table].shape
    assert isinstance(shape, MapOf)
    try:
        entry: Data = shapes.read(shape.value, value | {"name": value["name"] or _ANY_NAME})
    except BadEdition:
        return None
    return entry


def _map_for(island: Data, seats: int) -> list[str]:
    rows: list[str] = island.get("maps", {}).get(str(seats), island["map"])
    return rows
