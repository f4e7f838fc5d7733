"""Serenissima's editions: those in this folder, and any other file. A released one never changes."""

import copyreg
import json
from collections.abc import Iterator
from functools import cache, lru_cache

from app.domain.editions.file import EditionFile, EditionSource, shipped_file
from app.domain.editions.problems import Problem
from app.domain.editions.shapes import Data, Struct
from app.domain.game import Setup
from app.domain.serenissima.edition import NEW_MARKETS, Edition, Numbers, Rulings, Warehouse, Zone
from app.domain.serenissima.editions.checks import number_problems, port_problems, zone_problems
from app.domain.serenissima.editions.format import GAME_ID, HOUSE_RULES, OPTIONS_BY_TABLE, SHAPE

# The zones of this edition are those that the pages can draw.
_CHART = "mediterranean"
EDITIONS = (_CHART,)
VARIANTS = ("standard", NEW_MARKETS)


class SerenissimaFormat:
    shape = SHAPE

    def file(self, edition: EditionSource) -> EditionFile:
        return _file(edition)

    def problems(self, file: EditionFile, house_rules: Data) -> Iterator[Problem]:
        data = _with_house_rules(file, house_rules)
        yield from zone_problems(data, _file(_CHART).data["zones"])
        yield from port_problems(data)
        yield from number_problems(data, house_rules)

    def house_rules(self, file: EditionFile) -> Struct:
        return HOUSE_RULES

    def cards(self, file: EditionFile) -> tuple[str, ...]:
        return ()

    def usual_rules(self, file: EditionFile, variant: str, seats: int) -> Data:
        edition = edition_for(file, variant, seats)
        return {
            option: getattr(getattr(edition, table), key)
            for table, keys in OPTIONS_BY_TABLE.items()
            for option, key in keys.items()
        }

    def summary(self, file: EditionFile, seats: int) -> dict[str, int]:
        edition = edition_for(file, VARIANTS[0], seats)
        return {"rounds": edition.rounds, "ports": len(edition.port_index), "goods": len(edition.goods)}


def edition_of(setup: Setup) -> Edition:
    """The edition as a game is played with it, house rules included."""
    house_rules = {option: value for option, value in setup.options.items() if option in HOUSE_RULES.keys}
    return edition_for(setup.source, setup.variant, setup.seats, json.dumps(house_rules, sort_keys=True))


def edition_for(edition: EditionSource, variant: str, seats: int, house_rules: str = "{}") -> Edition:
    """`house_rules` is a JSON object, so that it can be a cache's key."""
    ships = isinstance(edition, str) and house_rules == "{}"
    return (_kept if ships else _recent)(edition, variant, seats, house_rules)


def _file(edition: EditionSource) -> EditionFile:
    return shipped_file(GAME_ID, SHAPE, __name__, edition) if isinstance(edition, str) else edition


def _with_house_rules(file: EditionFile, house_rules: Data) -> Data:
    data = file.data
    for table, keys in OPTIONS_BY_TABLE.items():
        changes = {key: house_rules[option] for option, key in keys.items() if option in house_rules}
        data[table] = data.get(table, {}) | changes
    return data


def _resolved(edition: EditionSource, variant: str, seats: int, house_rules: str) -> Edition:
    data = _with_house_rules(_file(edition), json.loads(house_rules))
    zones = {
        key: Zone(key, zone["name"], (*zone["at"],), (*zone["borders"],), zone.get("good"), zone.get("warehouse", 0))
        for key, zone in data["zones"].items()
    }
    goods = {key: zone.good for key, zone in zones.items() if zone.good}
    setup = data["setups"][str(seats)]
    return Edition(
        id=data["id"],
        variant=variant,
        seats=seats,
        name=data["name"],
        rounds=setup["rounds"],
        capitals=tuple(map(tuple, setup["capitals"])),
        numbers=Numbers(**data["numbers"]),
        galley_materials=tuple(data["materials"]["galley"]),
        fort_materials=tuple(data["materials"]["fort"]),
        warehouses={
            int(size): Warehouse(tuple(each["prices"]), each["points"], each["bonus"])
            for size, each in data["warehouses"].items()
        },
        zones=zones,
        port_index={port: index for index, port in enumerate(goods)},
        rulings=Rulings(**data["rulings"]),
        all_capitals=frozenset(
            port for each in data["setups"].values() for ports in each["capitals"] for port in ports
        ),
        origin=(edition, variant, seats, house_rules),
        producers={good: tuple(port for port in goods if goods[port] == good) for good in goods.values()},
    )


# Users can make any number of editions and house rules, so only the recent ones are kept.
_kept, _recent = cache(_resolved), lru_cache(maxsize=256)(_resolved)

# Editions compare by identity. They are pickled by origin, so unpickling gives that process's cached object.
copyreg.pickle(Edition, lambda edition: (edition_for, edition.origin))
