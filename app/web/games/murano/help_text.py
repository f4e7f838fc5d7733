"""Help for each quay, tile and card at the table and on the rules page. Numbers come from the edition."""

from typing import NamedTuple

from app.domain.errors import translatable
from app.domain.murano.edition import Action, Character, Edition, Kind, Rulings, Special
from app.web.games.murano import card_text, names
from app.web.games.murano.house_rules import describe_rulings
from app.web.i18n.translator import Noun, Translator
from app.web.rendering.caching import cache_per_edition

# The placeholders are fields of the edition's `Numbers`.


class _Counted(NamedTuple):
    """A text whose form depends on one of the edition's numbers."""

    number: str
    forms: Noun


_QUAYS: dict[Action, str | _Counted] = {
    Action.GOLD: translatable("Take {take_gold} gold."),
    Action.FACTORY: translatable(
        "Buy a glassworks tile for {factory_price} gold. Place it later, at a Build quay, to make beads."
    ),
    Action.SHOP: translatable(
        "Buy a random shop for {shop_price} gold, or choose its colour for {shop_choice_price}. "
        "Place it later, at a Build quay, to earn income."
    ),
    Action.PALACE: translatable(
        "Buy a random palace for {palace_price} gold, or choose its crests for {palace_choice_price}. "
        "Place it later, at a Build quay, for {palace_vp} VP."
    ),
    Action.SPECIAL: translatable(
        "Buy a special building for {special_price} gold. Place it later, at a Build quay, to gain a special card."
    ),
    Action.RECRUIT: _Counted(
        "characters_drawn",
        Noun(
            "Draw {n} character, and keep it or not. Your first costs 1 gold, your second 2, "
            "and so on. They bring most of your points at the end, each through a moored gondolier.",
            "Draw {n} characters, and keep one or none. Your first costs 1 gold, your second 2, "
            "and so on. They bring most of your points at the end, each through a moored gondolier.",
        ),
    ),
    Action.GONDOLIER: translatable(
        "Moor a gondolier at an island, for good: {own_mooring_price} gold on your own colour, "
        "{other_mooring_price} on another. At the end it scores one of your characters on that island."
    ),
    Action.CREW: translatable(
        "Pay {hire_price} gold to take a gondolier from your reserve, or send one there and take {dismiss_gold} gold."
    ),
    Action.INCOME: translatable(
        "Pick an island where you own a shop. Take 1 gold for each customer there in a colour of your shops."
    ),
    Action.PRODUCTION: translatable(
        "With a glassworks of your own, draw beads from the bag for {bead_vp_cost} VP each. Then you may sell "
        "1, 2 or 3 beads of one colour for {sale_1}, {sale_2} or {sale_3} gold."
    ),
    Action.BUILD: _Counted(
        "tiles_per_build",
        Noun(
            "Place {n} tile: a free street from the pile, or a building that you have bought. "
            "A building needs a street beside it.",
            "Place up to {n} tiles: free streets from the pile, and buildings that you have bought. "
            "A building needs a street beside it.",
        ),
    ),
}
# What is added to a quay's text if this number is not 0.
_EXTRAS = {
    Action.RECRUIT: ("character_discount", translatable("Each costs {amount} less in this edition.")),
    Action.INCOME: ("income_bonus", translatable("You take {amount} gold on top.")),
    Action.PRODUCTION: ("production_vp", translatable("Using this quay brings {amount} VP.")),
    Action.BUILD: ("street_gold", translatable("Each street brings {amount} gold.")),
}
_BEAD_RULINGS = ("may_make_no_beads", "sold_beads_return")
_MOORING_RULINGS = ("moorings_in_all_colours", "mooring_price_goes_to_bank")
# The rulings that a topic mentions if they are not the usual ones.
_RULINGS = {
    **{f"quay-{each}": ("tile_limit",) for each in (Action.FACTORY, Action.SHOP, Action.PALACE, Action.SPECIAL)},
    "quay-recruit": ("recruiting_needs_gold", "unkept_cards_go_under"),
    "quay-gondolier": _MOORING_RULINGS,
    "quay-production": _BEAD_RULINGS,
    "quay-build": ("drawn_street_must_be_laid", "streets_go_anywhere", "buildings_need_an_edge"),
    "ship": ("ships_sail_once", "passing_pays_after_one_ship_only"),
    "plot": ("buildings_need_an_edge",),
    "space": ("streets_go_anywhere",),
    "mooring": _MOORING_RULINGS,
    "beads": _BEAD_RULINGS,
}
_TILES: dict[Kind, str | _Counted] = {
    Kind.FACTORY: translatable("{factory_vp} VP when built. It is its builder's, and lets them make beads."),
    Kind.SHOP: translatable(
        "{shop_vp} VP when built. It is its builder's, and earns from the island's customers of its colour."
    ),
    Kind.PALACE: translatable("{palace_vp} VP when built. It is nobody's. Some characters count its crests."),
    Kind.SPECIAL: _Counted(
        "specials_drawn",
        Noun(
            "Its builder draws {n} special card, and keeps it. The building is nobody's.",
            "Its builder draws {n} special cards, and keeps one. It is nobody's.",
        ),
    ),
    Kind.STREET: translatable("Free to lay. Buildings go beside streets, and the customers on them pay shops."),
}


class HelpTopic(NamedTuple):
    # What `data-help` names.
    id: str
    title: str
    text: str
    icon: str
    published: bool = False


def _with_numbers(translator: Translator, text: str | _Counted, numbers: dict[str, int]) -> str:
    if isinstance(text, _Counted):
        return translator.ngettext(*text.forms, numbers[text.number])
    return translator.gettext(text, **numbers)


def quay_topics(translator: Translator, edition: Edition) -> list[HelpTopic]:
    numbers = edition.numbers._asdict()

    def extras(action: Action) -> list[str]:
        number, text = _EXTRAS.get(action, ("", ""))
        return [translator.gettext(text, amount=numbers[number])] if numbers.get(number) else []

    return [
        HelpTopic(
            f"quay-{action}",
            translator.gettext(names.QUAYS[action]),
            " ".join([_with_numbers(translator, text, numbers), *extras(action)]),
            f"quay-{action}",
        )
        for action, text in _QUAYS.items()
    ]


def tile_topics(translator: Translator, edition: Edition) -> list[HelpTopic]:
    numbers = edition.numbers._asdict()
    return [
        HelpTopic(kind, translator.gettext(names.PILES[kind]), _with_numbers(translator, text, numbers), kind)
        for kind, text in _TILES.items()
    ]


def special_topic(translator: Translator, card: Special, edition: Edition) -> HelpTopic:
    text = card_text.special(translator, card, edition)
    return HelpTopic(f"card-{card.id}", translator.name(card.name), text, f"face-{card.id}", card.published)


def character_topic(translator: Translator, card: Character, edition: Edition) -> HelpTopic:
    text = card_text.character(translator, card, edition)
    return HelpTopic(f"card-{card.id}", translator.name(card.name), text, f"face-{card.id}", card.published)


@cache_per_edition
def help_topics(translator: Translator, edition: Edition) -> list[HelpTopic]:
    gettext = translator.gettext
    sailing = gettext(
        "The ships are shared, and sail one way round. The last one that you move gives your action. The first is "
        "free, the second costs 1 gold, the third 2 more. To choose the ship yourself, pick it and then a quay."
    )
    if edition.numbers.ship_discount:
        sailing += " " + gettext("Each ship costs {amount} less in this edition.", amount=edition.numbers.ship_discount)
    characters = gettext("Secret cards. At the end each can score once, on an island where its owner has a gondolier.")
    island = gettext("Streets go on its sandy spaces, and buildings on the green plots beside them.")
    quays = {topic.id: topic for topic in quay_topics(translator, edition)}
    topics = [
        *quays.values(),
        *tile_topics(translator, edition),
        *(special_topic(translator, card, edition) for card in edition.specials.values()),
        *(character_topic(translator, card, edition) for card in edition.characters.values()),
        *(HelpTopic(f"island-{each.id}", each.name, island, "tree") for each in edition.islands.values()),
        HelpTopic("ship", gettext("Ships"), sailing, "post"),
        HelpTopic(
            "plot",
            gettext("Empty plot"),
            gettext("A building can go here once a street lies beside it."),
            "quay-build",
        ),
        HelpTopic("space", gettext("Street space"), gettext("A street can be laid here, at a Build quay."), "street"),
        HelpTopic("mooring", gettext("Mooring"), quays["quay-gondolier"].text, "quay-gondolier"),
        HelpTopic(
            "crew",
            gettext("Gondoliers"),
            gettext("Those in hand can be moored. The reserve, in brackets, must be hired first."),
            "gondolier",
        ),
        HelpTopic("characters", gettext("Characters"), characters, "card-back"),
        HelpTopic("beads", gettext("Beads"), quays["quay-production"].text, "bag"),
    ]
    usual, rulings = Rulings()._asdict(), describe_rulings(translator, edition)
    unusual = {option: rulings[option] for option, value in edition.rulings._asdict().items() if value != usual[option]}

    def with_rulings(topic: HelpTopic) -> HelpTopic:
        notes = [unusual[option] for option in _RULINGS.get(topic.id, ()) if option in unusual]
        return topic._replace(text=" ".join([topic.text, *notes]))

    return [with_rulings(topic) for topic in topics]
