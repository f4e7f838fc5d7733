"""Loads the editions in this folder. A released edition never changes: new numbers need a new id."""

import copyreg
import re
import tomllib
from functools import cache
from importlib.resources import files
from typing import Any

from app.domain.murano.edition import (
    CUSTOMER_COLOURS,
    SEAT_COLOURS,
    Action,
    Allowance,
    Character,
    Condition,
    Edition,
    Island,
    Kind,
    Numbers,
    Sets,
    Site,
    Special,
    Steps,
    Tile,
)

EDITIONS = ("lagoon",)
VARIANTS = ("standard", "preview")

_STREET_SPACE, _WATER = "=", "."


@cache
def edition_for(edition_id: str, variant: str, seats: int) -> Edition:
    data = tomllib.loads(files(__name__).joinpath(f"{edition_id}.toml").read_text(encoding="utf-8"))
    for section, overrides in data["variants"].get(variant, {}).items():
        data[section] |= overrides
    column = 0 if seats == len(SEAT_COLOURS) else 1
    in_play = {key: each for key, each in data["islands"].items() if each.get("min_players", 0) <= seats}
    islands = {key: _island(key, index, each) for index, (key, each) in enumerate(in_play.items())}
    piles = {kind: data["piles"][kind] for kind in Kind}
    return Edition(
        id=data["id"],
        variant=variant,
        seats=seats,
        name=data["name"],
        ring=tuple(Action(space) for space in data["ring"]["spaces"]),
        ships=tuple(data["ring"]["ships"]),
        start=Allowance(**data["start"]),
        numbers=Numbers(**data["numbers"]),
        islands=islands,
        sites={site.id: site for island in islands.values() for site in island.sites},
        tiles={tile: _tile(tile, kind) for kind, pile in piles.items() for tile in pile},
        piles={
            kind: tuple(tile for tile, counts in pile.items() for _ in range(counts[column]))
            for kind, pile in piles.items()
        },
        palaces_set_aside=data["set_aside"]["palaces"][column],
        characters_never_seen=data["set_aside"]["characters"],
        beads=data["beads"],
        specials={key: _special(key, card) for key, card in data["specials"].items()},
        characters={
            key: _character(key, card)
            for key, card in data["characters"].items()
            if "island" not in card or card["island"] in islands
        },
        **data["production"],
    )


def _island(island_id: str, index: int, data: dict[str, Any]) -> Island:
    marks = {(x, y): mark for y, line in enumerate(data["map"]) for x, mark in enumerate(line)}
    land = [place for place, mark in marks.items() if mark != _WATER]

    def site(x: int, y: int) -> Site:
        beside = ((x - 1, y), (x + 1, y), (x, y - 1), (x, y + 1))
        return Site(
            id=f"{island_id}-{chr(ord('a') + x)}{y + 1}",
            island=index,
            index=land.index((x, y)),
            column=x,
            row=y,
            is_street=marks[x, y] == _STREET_SPACE,
            streets_beside=tuple(land.index(place) for place in beside if marks.get(place) == _STREET_SPACE),
            beside=tuple(land.index(place) for place in beside if place in land),
        )

    return Island(island_id, data["name"], index, tuple(site(x, y) for x, y in land))


@cache
def _tile(tile_id: str, kind: Kind) -> Tile:
    details = tile_id.split("-")[1:]
    colours = tuple(detail for detail in details if detail in CUSTOMER_COLOURS)
    return Tile(tile_id, kind, colours, crests=sum(int(detail) for detail in details if detail.isdigit()))


def _special(card_id: str, card: dict[str, Any]) -> Special:
    return Special(
        id=card_id,
        name=card["name"],
        vp=card.get("vp", 0),
        gold=card.get("gold", 0),
        changes=card.get("changes", {}),
        published=card.get("published", False),
    )


def _character(card_id: str, card: dict[str, Any]) -> Character:
    return Character(
        id=card_id,
        name=card["name"],
        vp=card.get("vp", 0),
        per=card.get("per", {}),
        cap=card.get("cap"),
        when=tuple(_condition(text) for text in card.get("when", ())),
        island=card.get("island"),
        published=card.get("published", False),
        sets=Sets(card["sets"]["vp"], tuple(card["sets"]["of"].items())) if "sets" in card else None,
        steps=Steps(card["steps"]["of"], tuple(card["steps"]["vp"])) if "steps" in card else None,
        most=tuple(card.get("most", ())),
        fewest=tuple(card.get("fewest", ())),
        otherwise=card.get("otherwise", 0),
    )


def _condition(text: str) -> Condition:
    def terms(side: str) -> tuple[str | int, ...]:
        return tuple(int(term) if term.isdigit() else term for term in side.split("+"))

    left, comparison, right = re.split("([<>=]=|[<>])", text.replace(" ", ""))
    return Condition(terms(left), comparison, terms(right))


# Editions and tiles compare by identity. They are pickled by id, so unpickling gives that process's cached object.
copyreg.pickle(Edition, lambda edition: (edition_for, (edition.id, edition.variant, edition.seats)))
copyreg.pickle(Tile, lambda tile: (_tile, (tile.id, tile.kind)))
