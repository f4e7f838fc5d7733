"""A view of Murano as the API gives it."""

from app.domain.murano.edition import SEAT_COLOURS
from app.domain.murano.view import View


def view_as_json(view: View) -> dict[str, object]:
    table, edition = view.table, view.table.edition
    islands = {
        island.id: {
            "sites": {
                site.id: {
                    "kind": "street" if site.is_street else "plot",
                    "tile": placed.tile.id if placed else None,
                    "owner": placed.owner if placed else None,
                }
                for site, placed in zip(island.sites, land, strict=True)
            },
            "moorings": dict(zip(SEAT_COLOURS, moorings, strict=False)),
        }
        for island, land, moorings in zip(edition.islands.values(), table.lands, table.moorings, strict=True)
    }
    return {
        "edition": edition.id,
        "turn": table.turn._asdict(),
        "ring": edition.ring,
        "ships": table.ships,
        "islands": islands,
        "players": [player._asdict() | {"numbers": player.numbers._asdict()} for player in table.players],
        "piles": table.piles._asdict(),
        "bag": {colour: table.bag.count(colour) for colour in edition.beads},
        "set_aside": table.set_aside,
        "decks": {"characters": sum(table.character_deck), "specials": sum(table.special_deck)},
        "finisher": table.finisher,
        "cards_on_offer": table.cards_on_offer,
        "my_characters": view.characters,
        "my_offer": view.on_offer,
        "all_characters": view.all_characters,
        "reveals": [reveal._asdict() for reveal in view.reveals],
    }
