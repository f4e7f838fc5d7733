"""The map with its ports and galleys. Each piece is a region, so an update holds only those that changed."""

from collections import Counter
from typing import NamedTuple

from markupsafe import Markup

from app.domain.errors import translatable
from app.domain.serenissima.edition import Edition
from app.domain.serenissima.sailing import reach
from app.domain.serenissima.state import SAILOR, Galley, Phase, Port, Table, Turn
from app.web.games.serenissima import names
from app.web.games.serenissima.geometry import AREAS, Area, Point, galley_scale, galley_transform, project
from app.web.rendering.caching import cache_fragment, cache_per_edition
from app.web.rendering.regions import Region, macro
from app.web.rendering.templates import Renderer

TEMPLATE = "games/serenissima/map.html"
_CONTINENTS = (
    (translatable("EUROPE"), 22.5, 45.3),
    (translatable("ASIA"), 35.0, 39.2),
    (translatable("AFRICA"), 3.0, 34.3),
)
# How far below an open sea's name its ring is shown.
_RING_OFFSET = 12
# A galley's number keeps this size on the map when a crowded zone makes the galley smaller.
_GALLEY_NUMBER_SIZE = 12.6

_render_no_galley = macro(TEMPLATE, "no_galley")


class ZoneLayout(NamedTuple):
    id: str
    name: str
    area: Area
    # The position of the zone's port, if it has one.
    quay: Point | None
    good: str | None

    @property
    def ring(self) -> Point:
        """Where the zone is marked as within reach."""
        return self.quay or Point(self.area.label.x, self.area.label.y + _RING_OFFSET)


def galley_numbers(edition: Edition) -> range:
    return range(1, edition.numbers.galleys_in_box + 1)


@cache_per_edition
def static_context(renderer: Renderer, edition: Edition) -> dict[str, object]:
    zones = [
        ZoneLayout(
            zone.id, names.zone(renderer, zone.id), AREAS[zone.id], project(*zone.at) if zone.good else None, zone.good
        )
        for zone in edition.zones.values()
    ]
    continents = [(project(*at), renderer.gettext(name)) for name, *at in _CONTINENTS]
    return {
        "sea": renderer.macro(TEMPLATE, "sea"),
        "waters": renderer.macro(TEMPLATE, "waters", zones),
        "land": renderer.macro(TEMPLATE, "land", zones, continents),
        "ports": [zone for zone in zones if zone.good],
        "galley_numbers": galley_numbers(edition),
        "good_names": {good: names.item(renderer, good) for good in edition.goods},
    }


def regions(table: Table, players: tuple[str, ...]) -> list[Region]:
    owners: dict[int | None, str] = dict(enumerate(players))
    pieces = [
        Region(f"layer-{port.id}", _port, (table.edition, port, port.id in table.capitals, owners.get(port.owner)))
        for port in table.ports
    ]
    galleys_in_zone, placed = Counter(galley.zone for galley in table.galleys), Counter[str]()
    by_number = {galley.id: galley for galley in table.galleys}
    for number in galley_numbers(table.edition):
        if galley := by_number.get(number):
            arguments = (
                galley,
                players[galley.owner],
                placed[galley.zone],
                galleys_in_zone[galley.zone],
                table.edition,
            )
            pieces.append(Region(f"layer-{number}", _galley, arguments))
            placed[galley.zone] += 1
        else:
            pieces.append(Region(f"layer-{number}", _render_no_galley, (number,)))
    return pieces


@cache_fragment(max_entries=4096)
def plaque(renderer: Renderer, edition: Edition, port: Port, capital: bool = False) -> Markup:
    points = edition.warehouses[port.size].points
    return renderer.macro(TEMPLATE, "plaque", names.zone(renderer, port.id), port, capital, points)


@cache_fragment(max_entries=4096)
def galley_icon(renderer: Renderer, galley: Galley) -> Markup:
    return renderer.macro(TEMPLATE, "vessel", galley.owner, galley.id, (SAILOR,) * galley.sailors + galley.cargo)


def _port(renderer: Renderer, edition: Edition, port: Port, capital: bool, owner: str | None) -> Markup:
    sentences = [renderer.gettext("Neutral.")]
    if owner is not None:
        sentences = [
            renderer.gettext(
                "Held by {name}, with a garrison of {count}.", name=renderer.player(owner), count=port.garrison
            )
        ]
    if port.fort:
        sentences.append(renderer.gettext("It has a fort."))
    if port.warehouse:
        stock = names.goods(renderer, port.warehouse)
        sentences.append(
            renderer.gettext(
                "In the warehouse: {goods} ({count} of {size}).", goods=stock, count=len(port.warehouse), size=port.size
            )
        )
    else:
        sentences.append(renderer.gettext("The warehouse is empty."))
    title = renderer.gettext(
        "{port}, which produces {good}.", port=names.zone(renderer, port.id), good=names.item(renderer, port.good)
    )
    icon = plaque(renderer, edition, port, capital)
    return renderer.macro(TEMPLATE, "port", port, AREAS[port.id].label, title, " ".join(sentences), icon)


def _galley(
    renderer: Renderer, galley: Galley, owner: str, index: int, galleys_in_zone: int, edition: Edition
) -> Markup:
    label = renderer.gettext(
        "{name}’s galley {number} ({zone}): {aboard}.",
        name=renderer.player(owner),
        number=galley.id,
        zone=names.zone(renderer, galley.zone),
        aboard=names.aboard(renderer, galley),
    )
    reachable = _reachable_zones(edition, galley.zone, galley.sailors)
    return renderer.macro(
        TEMPLATE,
        "galley",
        galley,
        galley_transform(galley.zone, index, galleys_in_zone),
        round(_GALLEY_NUMBER_SIZE / galley_scale(galleys_in_zone), 1),
        reachable,
        label,
        galley_icon(renderer, galley),
    )


@cache_per_edition
def _reachable_zones(edition: Edition, zone: str, sailors: int) -> str:
    """The numbers of the zones that a galley reaches in a full move, if every rival lets it pass."""
    galley = Galley(1, 0, zone, sailors)
    routes = reach(Table(edition, Turn(1, Phase.MOVE), (), (), (galley,), ()), galley)
    return " ".join(str(AREAS[each].number) for each in routes)
