"""What the rules page shows of an edition, with worked examples in its ports and numbers."""

from app.domain.serenissima.battle import both_losses, odds
from app.domain.serenissima.edition import Edition
from app.domain.serenissima.state import Battle, Galley, Port, Side
from app.web.games.serenissima import names, sea_map
from app.web.games.serenissima.geometry import AREAS
from app.web.games.serenissima.help_text import phase_topics
from app.web.games.serenissima.house_rules import describe_rulings
from app.web.rendering.templates import Renderer

_EXAMPLE_PORT = "tunis"
_EXAMPLE_DICE = (5, 3)


def context(renderer: Renderer, editions: list[Edition]) -> dict[str, object]:
    """`editions` has one for each number of players."""
    edition, numbers = editions[-1], editions[-1].numbers
    crews, survives = range(1, numbers.hold + 1), not edition.rulings.emptied_galleys_both_sink
    ports = [Port(zone.id, zone.good, zone.size) for zone in edition.zones.values() if zone.good]

    def listed(zones: tuple[str, ...]) -> str:
        return renderer.join_list([names.zone(renderer, zone) for zone in zones])

    return {
        **sea_map.static_context(renderer, edition),
        **_galley_examples(renderer, edition),
        **_port_examples(renderer, edition, ports),
        "edition": edition,
        "numbers": numbers,
        "rulings": describe_rulings(renderer, edition.rulings),
        "capitals": [(each.seats, "; ".join(map(listed, each.capitals))) for each in editions],
        "galley_goods": names.goods(renderer, edition.galley_materials),
        "fort_goods": names.goods(renderer, edition.fort_materials),
        "rounds": [(each.seats, each.rounds) for each in editions],
        "phases": phase_topics(renderer, edition),
        "plaques": [
            (AREAS[port.id].label, sea_map.plaque(renderer, edition, port, port.id in edition.capitals[0]))
            for port in ports
        ],
        "goods": [(good, names.item(renderer, good), listed(zones)) for good, zones in edition.producers.items()],
        "odds": [[round(100 * odds(numbers, ours, theirs, False, survives).win) for theirs in crews] for ours in crews],
    }


def _galley_examples(renderer: Renderer, edition: Edition) -> dict[str, object]:
    hold, survives = edition.numbers.hold, not edition.rulings.emptied_galleys_both_sink
    sailors, attackers, defenders = min(3, hold - 1), min(4, hold), 2
    galley = Galley(1, 0, "venice", sailors, tuple(sorted(edition.goods[: min(2, hold - sailors)])))
    lost, killed = both_losses(edition.numbers, _EXAMPLE_DICE, attackers, defenders, False, survives)
    ours, theirs = Side(0, 1, attackers, _EXAMPLE_DICE[0], lost), Side(1, 2, defenders, _EXAMPLE_DICE[1], killed)
    passage = {"venice": Galley(1, 0, "venice", 2), "ragusa": Galley(3, 1, "ragusa", attackers), "corfu": None}
    return {
        "example_galley": sea_map.galley_icon(renderer, galley),
        "example_load": names.aboard(renderer, galley),
        "example_passage": [
            (AREAS[zone].path, AREAS[zone].fleet, each and sea_map.galley_icon(renderer, each))
            for zone, each in passage.items()
        ],
        "example_battle": Battle(galley.zone, ours, theirs, fort=False),
    }


def _port_examples(renderer: Renderer, edition: Edition, ports: list[Port]) -> dict[str, object]:
    """A rival's port with a half-full warehouse, the next sale there, and a final score."""
    numbers, capital = edition.numbers, edition.zones[edition.capitals[0][0]]
    port = max(ports, key=lambda each: (each.id != capital.id, each.id == _EXAMPLE_PORT, each.size))
    others = [good for good in edition.goods if good != port.good]
    stored, warehouse = tuple(others[: port.size // 2]), edition.warehouses[port.size]
    ducats = 2 * numbers.ducats_a_point + numbers.ducats_a_point * 4 // 5
    points = [numbers.capital_points, edition.warehouses[capital.size].points, warehouse.points]
    points += [2 * numbers.port_points, ducats // numbers.ducats_a_point]
    port = port._replace(owner=1, garrison=min(3, edition.rulings.garrison_limit or 3), fort=True, warehouse=stored)
    return {
        "example_port": sea_map.plaque(renderer, edition, port),
        "example": {
            "port": names.zone(renderer, port.id),
            "good": names.item(renderer, port.good),
            "stored": len(stored),
            "size": port.size,
            "garrison": port.garrison,
            "price": warehouse.prices[len(stored)],
            "capital": names.zone(renderer, capital.id),
            "ducats": ducats,
            "sum": " + ".join(map(str, points)),
            "points": sum(points),
        },
    }
