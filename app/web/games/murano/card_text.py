"""Every card's text, made from its data, so that it cannot disagree with the rules."""

from app.domain.errors import translatable
from app.domain.murano.edition import Character, Condition, Edition, Special
from app.web.games.murano.names import COLOURS
from app.web.i18n.translator import Noun, Translator
from app.web.rendering.caching import cache_per_edition

NOUNS = {
    "factories": Noun("glassworks", "glassworks"),
    "shops": Noun("shop", "shops"),
    "palaces": Noun("palace", "palaces"),
    "specials": Noun("special building", "special buildings"),
    "streets": Noun("street", "streets"),
    "red_shops": Noun("red shop", "red shops"),
    "blue_shops": Noun("blue shop", "blue shops"),
    "grey_shops": Noun("grey shop", "grey shops"),
    "buildings": Noun("building", "buildings"),
    "building_kinds": Noun("kind of building", "kinds of building"),
    "own_factories": Noun("glassworks of yours", "glassworks of yours"),
    "own_shops": Noun("shop of yours", "shops of yours"),
    "own_buildings": Noun("shop or glassworks of yours", "shops or glassworks of yours"),
    "rival_factories": Noun("rival glassworks", "rival glassworks"),
    "rival_shops": Noun("rival shop", "rival shops"),
    "rival_buildings": Noun("rival shop or glassworks", "rival shops or glassworks"),
    "crests": Noun("crest", "crests"),
    "customers": Noun("customer", "customers"),
    "red_customers": Noun("red customer", "red customers"),
    "blue_customers": Noun("blue customer", "blue customers"),
    "grey_customers": Noun("grey customer", "grey customers"),
    "shop_colours": Noun("colour of shop", "colours of shop"),
    "customer_sets": Noun("set of a red, a blue and a grey customer", "sets of a red, a blue and a grey customer"),
    "empty_plots": Noun("empty plot", "empty plots"),
    "empty_street_spaces": Noun("unpaved street space", "unpaved street spaces"),
    "red_beads": Noun("red bead that you hold", "red beads that you hold"),
    "green_beads": Noun("green bead that you hold", "green beads that you hold"),
    "blue_beads": Noun("blue bead that you hold", "blue beads that you hold"),
    "bead_colours": Noun("colour of bead that you hold", "colours of bead that you hold"),
}
_COMPARISONS = {
    "==": translatable("exactly {n} {things}"),
    "<=": translatable("at most {n} {things}"),
    ">=": translatable("at least {n} {things}"),
}
# {change} is the card's change to a number of the edition, and {now} is the number after that change.
_CHANGES = {
    "take_gold": translatable("The Gold quay gives you {now} gold."),
    "ship_discount": translatable("Each ship costs you {change} gold less."),
    "shop_price": translatable("A random shop costs you {now} gold."),
    "shop_choice_price": translatable("A chosen shop costs you {now} gold."),
    "palace_price": translatable("A random palace costs you {now} gold."),
    "palace_choice_price": translatable("A chosen palace costs you {now} gold."),
    "character_discount": translatable("Each character costs you {change} gold less."),
    "characters_drawn": translatable("Whenever you recruit, you draw {now} characters."),
    "own_mooring_price": translatable("A mooring in your colour costs you {now} gold."),
    "other_mooring_price": translatable("Any other mooring costs you {now} gold."),
    "street_gold": translatable("Each street that you lay gives you {change} gold."),
    "factory_vp": translatable("A glassworks gives you {now} VP."),
    "shop_vp": translatable("A shop gives you {now} VP."),
    "palace_vp": translatable("A palace gives you {now} VP."),
    "income_bonus": translatable("Each income gives you {change} gold more."),
    "bead_vp_cost": translatable("Each bead costs you {now} VP."),
    "production_vp": translatable("Each time that you use the Beads quay, you gain {change} VP."),
    "sale_1": translatable("One bead sells for {now} gold."),
    "sale_2": translatable("Two sell for {now}."),
    "sale_3": translatable("Three sell for {now}."),
}


@cache_per_edition
def character(translator: Translator, card: Character, edition: Edition) -> str:
    parts = [translator.gettext("{vp} VP", vp=card.vp)] if card.vp else []
    parts += [
        translator.gettext("{vp} VP per {thing}", vp=vp, thing=_noun(translator, name, 1))
        for name, vp in card.per.items()
    ]
    text = " + ".join(parts)
    if card.when:
        conditions = translator.join_list([_condition(translator, condition) for condition in card.when])
        text = translator.gettext("{points}, if the island has {conditions}", points=text, conditions=conditions)
    sentences = [f"{text}."]
    if card.cap is not None:
        sentences.append(translator.gettext("At most {cap}.", cap=card.cap))
    if card.island is not None:
        sentences.insert(0, translator.gettext("Only on {island}:", island=edition.islands[card.island].name))
    return " ".join(sentences)


@cache_per_edition
def special(translator: Translator, card: Special, edition: Edition) -> str:
    sentences = [translator.gettext("Gain {vp} VP at once.", vp=card.vp)] if card.vp else []
    sentences += [translator.gettext("Gain {gold} gold at once.", gold=card.gold)] if card.gold else []
    for name, change in card.changes.items():
        now = max(0, getattr(edition.numbers, name) + change)
        sentences.append(translator.gettext(_CHANGES[name], change=change, now=now))
    return " ".join(sentences)


def _noun(translator: Translator, name: str | int, count: int) -> str:
    return translator.ngettext(*NOUNS[str(name)], count)


def _condition(translator: Translator, condition: Condition) -> str:
    (limit,) = condition.right
    if isinstance(limit, str):
        (name,) = condition.left
        return translator.gettext(
            "as many {these} as {those}", these=_noun(translator, name, 2), those=_noun(translator, limit, 2)
        )
    things = _noun(translator, condition.left[0], limit)
    if len(condition.left) > 1:
        # The only sums that cards have are of two colours of customer.
        one, other = (translator.gettext(COLOURS[str(name).removesuffix("_customers")]) for name in condition.left)
        things = translator.gettext("customers who are {one} or {other}", one=one, other=other)
    if limit == 0 and condition.comparison != ">=":
        return translator.gettext("no {things}", things=things)
    return translator.gettext(_COMPARISONS[condition.comparison], n=limit, things=things)
