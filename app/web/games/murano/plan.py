"""A player's private plan: the pieces to try, where they can go, and what the cards would then score."""

from collections.abc import Sequence

from markupsafe import Markup

from app.domain.murano.building import placed_by
from app.domain.murano.card_progress import outlook_of
from app.domain.murano.edition import SEAT_COLOURS, Edition, Kind
from app.domain.murano.income import best_income
from app.domain.murano.planning import GONDOLIER, Place, Trial, is_free, places_for, with_trials
from app.domain.murano.view import View
from app.web.games.murano import geometry, hand, names
from app.web.games.murano.geometry import Point
from app.web.games.murano.scenery import spot
from app.web.i18n.translator import Translator
from app.web.rendering.caching import cache_per_edition
from app.web.rendering.templates import Renderer

TEMPLATE = "games/murano/plan.html"


@cache_per_edition
def pieces(translator: Translator, edition: Edition) -> list[tuple[str, str]]:
    """The id and the name of each piece that can be tried."""
    tiles = sorted(edition.tiles.values(), key=lambda tile: list(Kind).index(tile.kind))
    named = [(tile.id, names.capitalised(names.tile_name(translator, tile))) for tile in tiles]
    return [(GONDOLIER, translator.gettext("Gondolier")), *named]


def render_plan(renderer: Renderer, view: View, piece: str, trials: Sequence[str]) -> Markup:
    """Each trial is written as PIECE PLACE."""
    assert view.seat is not None
    table, seat, edition, piece = view.table, view.seat, view.table.edition, piece or GONDOLIER
    planned, kept = with_trials(table, seat, (Trial(*trial.partition(" ")[::2]) for trial in trials))
    now, then = outlook_of(table, seat, view.characters), outlook_of(planned, seat, view.characters)
    cards = [
        hand.card(renderer, edition, seat, after, max(after.worths) - max(before.worths))
        for before, after in zip(now.cards, then.cards, strict=True)
    ]
    # A place that holds a trial stays a target whatever the piece, so that the trial can be taken off.
    targets = {
        place.id: (piece, place) for place in places_for(edition, piece).values() if is_free(table, piece, place)
    }
    targets |= {trial.place: (trial.piece, places_for(edition, trial.piece)[trial.place]) for trial in kept}
    ghosts = [_ghost(edition, seat, trial) for trial in kept]
    tried = {trial.place for trial in kept}
    drawn = [
        renderer.macro(TEMPLATE, "target", name, name in tried, *_target(renderer, edition, *target))
        for name, target in targets.items()
    ]
    incomes = (best_income(table, seat) or 0, best_income(planned, seat) or 0)
    return renderer.macro(TEMPLATE, "plan", ghosts, (now.total, then.total), incomes, cards, drawn)


def _ghost(edition: Edition, seat: int, trial: Trial) -> dict[str, object]:
    """In the form that marks.js draws."""
    if trial.piece == GONDOLIER:
        return {"at": trial.place, "seat": seat}
    return {"at": trial.place, "tile": trial.piece, "seat": placed_by(seat, edition.tiles[trial.piece]).owner}


def _target(translator: Translator, edition: Edition, piece: str, place: Place) -> tuple[Markup, Point, bool, str]:
    island, is_mooring = place.island, piece == GONDOLIER
    if is_mooring:
        point, colour = geometry.mooring(island, place.position), names.COLOURS[SEAT_COLOURS[place.position]]
        label = translator.gettext("{island}, {colour} mooring", island=island.name, colour=translator.gettext(colour))
    else:
        site = island.sites[place.position]
        point, label = geometry.cell(island, site), f"{island.name} {names.coordinates(site)}"
    return spot(edition, "island", island.index), point, is_mooring, label
