"""Help for each phase, piece and port at the table and on the rules page. Numbers come from the edition."""

from typing import NamedTuple

from app.domain.errors import translatable
from app.domain.serenissima.battle import odds
from app.domain.serenissima.edition import NEW_MARKETS, Edition, Zone
from app.domain.serenissima.state import Battle, Galley, Phase, Port, Side
from app.web.games.serenissima import names, sea_map
from app.web.games.serenissima.geometry import AREAS
from app.web.games.serenissima.house_rules import FLAGS
from app.web.i18n.translator import Translator
from app.web.rendering.caching import cache_per_edition
from app.web.rendering.templates import Renderer

# The placeholders are fields of the edition's `Numbers`.
_PHASES = {
    Phase.BID: translatable(
        "All bid in secret, and all pay their bids. From the highest bid down, each picks a place in the order."
    ),
    Phase.BUY: translatable(
        "Load a port’s good for {good_price} ducats, or for what its owner asks. In your own ports, hire sailors "
        "and build. Moving sailors and cargo about within a zone is free."
    ),
    Phase.MOVE: translatable(
        "Each galley sails as many zones as it has sailors. To sail on past a rival’s galley it needs permission."
    ),
    Phase.ATTACK: translatable(
        "A galley may attack a galley or a garrison in its zone. Each side adds a die to its sailors, and fells "
        "one enemy for every {divisor}; against a fort, for every {fort_divisor}."
    ),
    Phase.CONQUER: translatable("Land a sailor in a port that has no garrison, and it is yours."),
    Phase.SELL: translatable(
        "A port buys one of each good that it lacks, while it has room. Then your capital pays {income} ducats."
    ),
}
# An id, an icon, a title and a text.
_GENERAL_TOPICS = (
    (
        "galley",
        "galley",
        translatable("Galleys"),
        translatable("A galley holds {hold} things. Sailors give it range and strength, but take the room of goods."),
    ),
    (
        "sailors",
        "sailor",
        translatable("Sailors"),
        translatable(
            "They crew galleys and hold ports. Each round a port of yours hires one for each good in its warehouse, "
            "at {sailor_price} ducats each."
        ),
    ),
    (
        "ports",
        "port",
        translatable("Ports"),
        translatable("A port of yours scores, lets you hire and build, and makes rivals pay you for its good."),
    ),
    (
        "points",
        "star",
        translatable("Prosperity points"),
        translatable(
            "As if the game ended now: {capital_points} for holding your capital, {port_points} for each port or more "
            "if its warehouse is full, and 1 for every {ducats_a_point} ducats."
        ),
    ),
    (
        "monopolies",
        "crown",
        translatable("Monopolies"),
        translatable(
            "Whoever holds every port that produces a good may ask up to {highest_monopoly_quote} ducats for it, "
            "and not just {highest_quote}."
        ),
    ),
)


class HelpTopic(NamedTuple):
    id: str
    icon: str
    title: str
    text: str


@cache_per_edition
def phase_topics(translator: Translator, edition: Edition) -> list[HelpTopic]:
    numbers = edition.numbers._asdict()
    return [
        HelpTopic(
            f"phase-{phase}",
            f"phase-{phase}",
            translator.gettext(names.PHASES[phase]),
            translator.gettext(text, **numbers),
        )
        for phase, text in _PHASES.items()
    ]


@cache_per_edition
def help_topics(translator: Translator, edition: Edition) -> list[HelpTopic]:
    numbers = edition.numbers._asdict()
    return [
        *phase_topics(translator, edition),
        *(
            HelpTopic(key, icon, translator.gettext(title), translator.gettext(text, **numbers))
            for key, icon, title, text in _GENERAL_TOPICS
        ),
        *(_port_topic(translator, edition, zone, zone.good) for zone in edition.zones.values() if zone.good),
    ]


def _port_topic(translator: Translator, edition: Edition, zone: Zone, good: str) -> HelpTopic:
    warehouse = edition.warehouses[zone.size]
    text = translator.gettext(
        "It produces {good}. For other goods, one of each, it pays {prices} ducats in turn. "
        "Full, it is worth {points} points to its owner.",
        good=names.item(translator, good),
        prices=translator.join_list([str(price) for price in warehouse.prices]),
        points=warehouse.points,
    )
    if edition.variant == NEW_MARKETS:
        text += " " + translator.gettext("A new market pays {bonus} more.", bonus=warehouse.bonus)
    return HelpTopic(f"port-{zone.id}", good, names.zone(translator, zone.id), text)


def rules_page_context(renderer: Renderer, editions: list[Edition], example: Edition) -> dict[str, object]:
    """`editions` has one for each number of players. The worked examples are in the edition `example`."""
    edition, numbers = editions[-1], editions[-1].numbers
    crews = range(1, numbers.hold + 1)
    tunis = example.zones["tunis"]
    assert tunis.good is not None
    return {
        **sea_map.static_context(renderer, edition),
        "edition": edition,
        "numbers": numbers,
        "example": example,
        "rulings": {
            option: renderer.gettext(flag.wording(getattr(edition.rulings, option))) for option, flag in FLAGS.items()
        },
        "capitals": [
            (
                each.seats,
                "; ".join(
                    renderer.join_list([names.zone(renderer, port) for port in ports]) for ports in each.capitals
                ),
            )
            for each in editions
        ],
        "galley_goods": names.goods(renderer, edition.galley_materials),
        "fort_goods": names.goods(renderer, edition.fort_materials),
        "rounds": [(each.seats, each.rounds) for each in editions],
        "phases": phase_topics(renderer, edition),
        "plaques": [
            (
                AREAS[zone.id].label,
                sea_map.plaque(renderer, edition, Port(zone.id, zone.good, zone.size), zone.id in edition.capitals[0]),
            )
            for zone in edition.zones.values()
            if zone.good
        ],
        "goods": [
            (good, names.item(renderer, good), renderer.join_list([names.zone(renderer, port) for port in ports]))
            for good, ports in edition.producers.items()
        ],
        "odds": [[round(100 * odds(numbers, ours, theirs).win) for theirs in crews] for ours in crews],
        "example_galley": sea_map.galley_icon(renderer, Galley(1, 0, tunis.id, 3, ("cloth", "wine"))),
        "example_port": sea_map.plaque(
            renderer, example, Port(tunis.id, tunis.good, tunis.size, 1, 3, True, ("lumber", "iron"))
        ),
        "example_passage": [
            (AREAS[zone].path, AREAS[zone].fleet, galley and sea_map.galley_icon(renderer, galley))
            for zone, galley in (
                ("venice", Galley(1, 0, "venice", 2, ("wine",))),
                ("ragusa", Galley(3, 1, "ragusa", 4)),
                ("corfu", None),
            )
        ],
        "example_battle": Battle(tunis.id, Side(0, 1, 4, 5, 1), Side(1, 2, 2, 3, 2), fort=False),
    }
