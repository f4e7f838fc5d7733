"""Trying tiles and gondoliers on a copy of the table, free of price and turn."""

from collections.abc import Iterable
from typing import NamedTuple

from app.domain.errors import IllegalMove
from app.domain.murano.building import building_vp, placed_by
from app.domain.murano.edition import Edition, Island, Kind
from app.domain.murano.reasons import MoveReason
from app.domain.murano.state import Table, replaced

GONDOLIER = "gondolier"


class Trial(NamedTuple):
    # A tile's id, or `GONDOLIER`.
    piece: str
    # A site's id, or a mooring's: ISLAND-COLOUR.
    place: str


class Place(NamedTuple):
    """A site or a mooring."""

    id: str
    island: Island
    # Its position among the island's sites, or among its moorings.
    position: int


def places_for(edition: Edition, piece: str) -> dict[str, Place]:
    """All places of the piece's kind by id, taken or not."""
    islands = edition.islands.values()
    if piece == GONDOLIER:
        colours = list(enumerate(edition.mooring_colours))
        places = [Place(f"{each.id}-{colour}", each, n) for each in islands for n, colour in colours]
    elif piece in edition.tiles:
        is_street = edition.tiles[piece].kind is Kind.STREET
        places = [Place(at.id, each, at.index) for each in islands for at in each.sites if at.is_street == is_street]
    else:
        raise IllegalMove(MoveReason.UNKNOWN_PIECE, text=piece)
    return {place.id: place for place in places}


def is_free(table: Table, piece: str, place: Place) -> bool:
    return (table.moorings if piece == GONDOLIER else table.lands)[place.island.index][place.position] is None


def with_trials(table: Table, seat: int, trials: Iterable[Trial]) -> tuple[Table, list[Trial]]:
    """Returns the table with the trials on it, and those trials. One whose place has been taken is left out."""
    kept, places = [], dict[str, dict[str, Place]]()
    for trial in trials:
        if trial.piece not in places:
            places[trial.piece] = places_for(table.edition, trial.piece)
        place = places[trial.piece].get(trial.place)
        if place is None:
            raise IllegalMove(MoveReason.UNKNOWN_SITE, text=trial.place)
        if is_free(table, trial.piece, place):
            table = _with_piece(table, seat, trial.piece, place)
            kept.append(trial)
    return table, kept


def _with_piece(table: Table, seat: int, piece: str, place: Place) -> Table:
    """A building brings its VP too."""
    island = place.island.index
    if piece == GONDOLIER:
        moorings = replaced(table.moorings[island], place.position, seat)
        return table._replace(moorings=replaced(table.moorings, island, moorings))
    tile, player = table.edition.tiles[piece], table.players[seat]
    land = replaced(table.lands[island], place.position, placed_by(seat, tile))
    player = player._replace(vp=player.vp + building_vp(player.numbers, tile.kind))
    return table._replace(lands=replaced(table.lands, island, land), players=replaced(table.players, seat, player))
