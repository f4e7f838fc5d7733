"""Resolves an edition's data for one variant, number of players and set of house rules."""

from functools import cache
from typing import NamedTuple

from app.domain.editions.file import LEAVE_OUT
from app.domain.editions.problems import Place
from app.domain.editions.shapes import Data, number_for
from app.domain.murano.edition import (
    CUSTOMER_COLOURS,
    Action,
    Allowance,
    Character,
    Edition,
    Island,
    Kind,
    Numbers,
    Rulings,
    Sets,
    Site,
    Special,
    Steps,
    Tile,
)
from app.domain.murano.editions.format import SEAT_COUNTS, STREET_SPACE, WATER, parse_condition
from app.domain.murano.editions.house_rules import OPTIONS_BY_TABLE


class Layers(NamedTuple):
    """A table's keys can be replaced for a number of players, then by a variant, then by house rules."""

    data: Data
    variant: str
    seats: int
    house_rules: Data

    def table(self, name: str) -> Data:
        return {key: value for key, (value, _) in self._entries(name).items()}

    def place(self, name: str, key: str) -> Place:
        """The place in the file of the value that applies."""
        return self._entries(name)[key][1]

    def _entries(self, name: str) -> dict[str, tuple[object, Place]]:
        entries: dict[str, tuple[object, Place]] = {}
        for place in ((name,), ("players", str(self.seats), name), ("variants", self.variant, name)):
            table = self.data
            for step in place:
                table = table.get(step, {})
            entries |= {key: (value, (*place, key)) for key, value in table.items()}
        for option, key in OPTIONS_BY_TABLE.get(name, {}).items():
            if option in self.house_rules:
                entries[key] = self.house_rules[option], (option,)
        return entries


def resolve(layers: Layers, origin: tuple[object, ...] = ()) -> Edition:
    data, variant, seats, house_rules = layers
    ring, start, rulings = layers.table("ring"), layers.table("start"), Rulings(**layers.table("rulings"))
    column, left_out = SEAT_COUNTS[-1] - seats, house_rules.get(LEAVE_OUT, ())

    def in_play(table: str) -> Data:
        return {
            key: each
            for key, each in data[table].items()
            if each.get("min_players", seats) <= seats <= each.get("max_players", seats)
        }

    islands = {
        key: _island(key, index, each["name"], each.get("maps", {}).get(str(seats), each["map"]), rulings)
        for index, (key, each) in enumerate(in_play("islands").items())
    }
    piles = {kind: data["piles"][kind] for kind in Kind}
    starts = tuple(Allowance(**{key: number_for(seat, each) for key, each in start.items()}) for seat in range(seats))
    return Edition(
        id=data["id"],
        variant=variant,
        seats=seats,
        name=data["name"],
        ring=tuple(Action(space) for space in ring["spaces"]),
        ships=tuple(ring["ships"]),
        start=starts[0],
        numbers=Numbers(**layers.table("numbers")),
        islands=islands,
        sites={site.id: site for island in islands.values() for site in island.sites},
        tiles={tile: tile_for(tile, kind) for kind, pile in piles.items() for tile in pile},
        piles={
            kind: tuple(tile for tile, counts in pile.items() for _ in range(number_for(column, counts)))
            for kind, pile in piles.items()
        },
        palaces_set_aside=number_for(column, data["set_aside"]["palaces"]) if rulings.palaces_are_set_aside else 0,
        characters_never_seen=data["set_aside"]["characters"],
        beads=layers.table("beads"),
        specials={key: _special(key, card) for key, card in in_play("specials").items() if key not in left_out},
        characters={
            key: _character(key, card)
            for key, card in in_play("characters").items()
            if key not in left_out and ("island" not in card or card["island"] in islands)
        },
        starts=starts,
        rulings=rulings,
        origin=origin,
        **layers.table("production"),
    )


def _island(island_id: str, index: int, name: str, rows: list[str], rulings: Rulings) -> Island:
    marks = {(x, y): mark for y, line in enumerate(rows) for x, mark in enumerate(line) if mark != WATER}
    land = {place: number for number, place in enumerate(marks)}

    def site(x: int, y: int) -> Site:
        beside = ((x - 1, y), (x + 1, y), (x, y - 1), (x, y + 1))
        corners = ((x - 1, y - 1), (x + 1, y - 1), (x - 1, y + 1), (x + 1, y + 1))
        is_street = marks[x, y] == STREET_SPACE
        reach = beside if is_street or rulings.buildings_need_an_edge else beside + corners
        return Site(
            id=f"{island_id}-{chr(ord('a') + x)}{y + 1}",
            island=index,
            index=land[x, y],
            column=x,
            row=y,
            is_street=is_street,
            streets_beside=tuple(land[place] for place in reach if marks.get(place) == STREET_SPACE),
            beside=tuple(land[place] for place in beside if place in land),
        )

    return Island(island_id, name, index, tuple(site(x, y) for x, y in land), not rulings.streets_go_anywhere)


@cache
def tile_for(tile_id: str, kind: Kind) -> Tile:
    details = tile_id.split("-")[1:]
    colours = tuple(detail for detail in details if detail in CUSTOMER_COLOURS)
    return Tile(tile_id, kind, colours, crests=sum(int(detail) for detail in details if detail.isdigit()))


def _special(card_id: str, card: Data) -> Special:
    return Special(
        id=card_id,
        name=card["name"],
        vp=card.get("vp", 0),
        gold=card.get("gold", 0),
        changes={name: change for name, change in card.get("changes", {}).items() if change},
        published=card.get("published", False),
    )


def _character(card_id: str, card: Data) -> Character:
    return Character(
        id=card_id,
        name=card["name"],
        vp=card.get("vp", 0),
        per={name: vp for name, vp in card.get("per", {}).items() if vp},
        cap=card.get("cap"),
        when=tuple(filter(None, map(parse_condition, card.get("when", ())))),
        island=card.get("island"),
        published=card.get("published", False),
        sets=Sets(card["sets"]["vp"], tuple(card["sets"]["of"].items())) if "sets" in card else None,
        steps=Steps(card["steps"]["of"], tuple(card["steps"]["vp"])) if "steps" in card else None,
        most=tuple(card.get("most", ())),
        fewest=tuple(card.get("fewest", ())),
        otherwise=card.get("otherwise", 0),
    )
