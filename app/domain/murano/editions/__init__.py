"""Murano's editions: those in this folder, and any other file. A released one never changes."""

import copyreg
import json
from collections.abc import Iterator
from functools import cache, lru_cache

from app.domain.editions import shapes
from app.domain.editions.file import LEAVE_OUT, EditionFile, EditionSource, shipped_file
from app.domain.editions.problems import Problem
from app.domain.editions.shapes import Data, Struct
from app.domain.game import Setup
from app.domain.murano.edition import Edition, Rulings, Tile
from app.domain.murano.editions.checks import card_problems, setup_problems
from app.domain.murano.editions.format import GAME_ID, SEAT_COUNTS, SHAPE
from app.domain.murano.editions.house_rules import OPTIONS_BY_TABLE, card_ids, house_rules_shape
from app.domain.murano.editions.resolving import Layers, resolve, tile_for

# Oldest first. A program that names none gets the first, and the pages offer the last.
EDITIONS = ("lagoon", "lagoon-2")
VARIANTS = ("standard", "preview")


class MuranoFormat:
    shape = SHAPE

    def file(self, edition: EditionSource) -> EditionFile:
        return _file(edition)

    def problems(self, file: EditionFile, house_rules: Data) -> Iterator[Problem]:
        data = file.data
        yield from card_problems(data)
        for variant in VARIANTS:
            for seats in SEAT_COUNTS:
                yield from setup_problems(Layers(data, variant, seats, house_rules))

    def house_rules(self, file: EditionFile) -> Struct:
        return house_rules_shape(file.data)

    def cards(self, file: EditionFile) -> tuple[str, ...]:
        return card_ids(file.data)

    def usual_rules(self, file: EditionFile, variant: str, seats: int) -> Data:
        layers = Layers(file.data, variant, seats, {})
        return {LEAVE_OUT: []} | {
            option: (Rulings._field_defaults | layers.table(table))[key]
            for table, keys in OPTIONS_BY_TABLE.items()
            for option, key in keys.items()
        }

    def summary(self, file: EditionFile, seats: int) -> dict[str, int]:
        edition = edition_for(file, VARIANTS[0], seats)
        street_spaces = sum(site.is_street for site in edition.sites.values())
        return {
            "quays": len(edition.ring),
            "ships": len(edition.ships),
            "islands": len(edition.islands),
            "plots": len(edition.sites) - street_spaces,
            "street spaces": street_spaces,
            "tiles": sum(map(len, edition.piles.values())),
            "characters": len(edition.characters),
            "special cards": len(edition.specials),
        }


def edition_of(setup: Setup) -> Edition:
    """The edition as a game is played with it, house rules included."""
    house_rules = json.dumps(dict(setup.options), sort_keys=True) if setup.options else "{}"
    return edition_for(setup.source, setup.variant, setup.seats, house_rules)


def edition_for(edition: EditionSource, variant: str, seats: int, house_rules: str = "{}") -> Edition:
    """`house_rules` is a JSON object, so that it can be a cache's key."""
    ships = isinstance(edition, str) and house_rules == "{}"
    return (_kept if ships else _recent)(edition, variant, seats, house_rules)


def _file(edition: EditionSource) -> EditionFile:
    return shipped_file(GAME_ID, SHAPE, __name__, edition) if isinstance(edition, str) else edition


def _resolved(edition: EditionSource, variant: str, seats: int, house_rules: str) -> Edition:
    data = _file(edition).data
    layers = Layers(data, variant, seats, shapes.read(house_rules_shape(data), json.loads(house_rules)))
    return resolve(layers, origin=(edition, variant, seats, house_rules))


# Users can make any number of editions and house rules, so only the recent ones are kept.
_kept, _recent = cache(_resolved), lru_cache(maxsize=256)(_resolved)

# Editions and tiles compare by identity. They are pickled by origin, so unpickling gives that process's cached object.
copyreg.pickle(Edition, lambda edition: (edition_for, edition.origin))
copyreg.pickle(Tile, lambda tile: (tile_for, (tile.id, tile.kind)))
