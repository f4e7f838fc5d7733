"""Loads the editions in this folder. A released edition never changes: new numbers need a new id."""

import copyreg
import tomllib
from functools import cache
from importlib.resources import files

from app.domain.serenissima.edition import NEW_MARKETS, Edition, Numbers, Warehouse, Zone

EDITIONS = ("mediterranean",)
VARIANTS = ("standard", NEW_MARKETS)


@cache
def edition_for(edition_id: str, variant: str, seats: int) -> Edition:
    data = tomllib.loads(files(__name__).joinpath(f"{edition_id}.toml").read_text(encoding="utf-8"))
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
        producers={good: tuple(port for port in goods if goods[port] == good) for good in goods.values()},
    )


# Editions compare by identity. They are pickled by id, so unpickling gives that process's cached object.
copyreg.pickle(Edition, lambda edition: (edition_for, (edition.id, edition.variant, edition.seats)))
