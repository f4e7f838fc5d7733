"""Help for each phase, piece and port at the table and on the rules page. Numbers come from the edition."""

from typing import NamedTuple

from app.domain.errors import translatable
from app.domain.serenissima.edition import NEW_MARKETS, Edition, Rulings, Zone
from app.domain.serenissima.state import Phase
from app.web.games.serenissima import names
from app.web.games.serenissima.house_rules import describe_rulings
from app.web.i18n.translator import Translator
from app.web.rendering.caching import cache_per_edition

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
# The rulings that a phase's help mentions if they are not the usual ones.
_PHASE_RULINGS = {
    Phase.BID: (),
    Phase.BUY: (
        *("quote_holds_for_round", "goods_limit", "hired_sailors_board_at_once", "sailor_limit", "garrison_limit"),
        *("new_galley_needs_a_sailor", "new_galley_is_ready", "full_galleys_swap"),
    ),
    Phase.MOVE: ("galleys_never_return", "galleys_sail_one_by_one"),
    Phase.ATTACK: ("prize_may_attack", "emptied_galleys_both_sink"),
    Phase.CONQUER: (
        *("unused_capitals_can_be_taken", "landing_ignores_galleys", "may_land_in_own_ports"),
        *("conquest_keeps_warehouse", "conquest_keeps_fort", "empty_ports_stay_owned"),
    ),
    Phase.SELL: ("income_needs_own_capital", "income_in_last_round"),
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
    numbers, usual = edition.numbers._asdict(), describe_rulings(translator, Rulings())
    rulings = describe_rulings(translator, edition.rulings)

    def unusual(phase: Phase) -> list[str]:
        return [rulings[option] for option in _PHASE_RULINGS[phase] if rulings[option] != usual[option]]

    return [
        HelpTopic(
            f"phase-{phase}",
            f"phase-{phase}",
            translator.gettext(names.PHASES[phase]),
            " ".join([translator.gettext(text, **numbers), *unusual(phase)]),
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
