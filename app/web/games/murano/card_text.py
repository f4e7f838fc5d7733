"""Every card's text, made from its data, so that it cannot disagree with the rules."""

from app.domain.errors import translatable
from app.domain.murano.card_progress import Gap
from app.domain.murano.counts import ADJACENCY_COUNTS, BEAD_COUNTS, HOLDER_COUNTS
from app.domain.murano.edition import CUSTOMER_COLOURS, Character, Condition, Edition, Special, changed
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
    "beads": Noun("bead that you hold", "beads that you hold"),
    "bead_sets": Noun("set of your beads in all three colours", "sets of your beads in all three colours"),
    "commonest_beads": Noun("bead of your commonest colour", "beads of your commonest colour"),
    "largest_group": Noun("building in the largest connected group", "buildings in the largest connected group"),
    "top_rival_factories": Noun("glassworks of the rival with the most", "glassworks of the rival with the most"),
    "top_rival_shops": Noun("shop of the rival with the most", "shops of the rival with the most"),
    "top_rival_buildings": Noun(
        "shop or glassworks of the rival with the most", "shops or glassworks of the rival with the most"
    ),
    "own_red_shops": Noun("red shop of yours", "red shops of yours"),
    "own_blue_shops": Noun("blue shop of yours", "blue shops of yours"),
    "own_grey_shops": Noun("grey shop of yours", "grey shops of yours"),
    "one_crest_palaces": Noun("palace with one crest", "palaces with one crest"),
    "two_crest_palaces": Noun("palace with two crests", "palaces with two crests"),
    "three_crest_palaces": Noun("palace with three crests", "palaces with three crests"),
    "customer_colours": Noun("colour of customer", "colours of customer"),
    "commonest_customers": Noun("customer of the commonest colour", "customers of the commonest colour"),
    "own_customers": Noun("customer in a colour of your shops", "customers in a colour of your shops"),
    "streets_without_customers": Noun("street with no customer", "streets with no customer"),
    "gondoliers": Noun("moored gondolier", "moored gondoliers"),
    "own_gondoliers": Noun("moored gondolier of yours", "moored gondoliers of yours"),
    "rival_gondoliers": Noun("moored rival gondolier", "moored rival gondoliers"),
    "top_rival_gondoliers": Noun("gondolier of the rival with the most", "gondoliers of the rival with the most"),
    "gold": Noun("gold that you hold", "gold that you hold"),
    "characters": Noun("character that you hold", "characters that you hold"),
    "special_cards": Noun("special card that you hold", "special cards that you hold"),
}
_BESIDE = {
    "factory": translatable("{things} beside a glassworks"),
    "shop": translatable("{things} beside a shop"),
    "palace": translatable("{things} beside a palace"),
    "special": translatable("{things} beside a special building"),
    "own_building": translatable("{things} beside a shop or glassworks of yours"),
    "water": translatable("{things} on the shore"),
}
_BETWEEN_COUNTS = {
    "==": translatable("as many {these} as {those}"),
    "<=": translatable("at most as many {these} as {those}"),
    ">=": translatable("at least as many {these} as {those}"),
    "<": translatable("fewer {these} than {those}"),
    ">": translatable("more {these} than {those}"),
}
_COMPARISONS = {
    "==": translatable("exactly {n} {things}"),
    "<=": translatable("at most {n} {things}"),
    ">=": translatable("at least {n} {things}"),
}
_IF_ON_ISLAND = translatable("{points}, if the island has {conditions}")
_IF_COUNTED = translatable("{points}, if you count {conditions}")
# {change} is the card's change to a number of the edition, and {now} or {n} is the number after that change.
_CHANGES: dict[str, str | Noun] = {
    "pass_gold": translatable("Passing after one ship gives you {now} gold."),
    "factory_price": translatable("A glassworks costs you {now} gold."),
    "special_price": translatable("A special building costs you {now} gold."),
    "specials_drawn": Noun(
        "For each special building, you draw {n} special card.",
        "For each special building, you draw {n} special cards.",
    ),
    "hire_price": translatable("Hiring a gondolier costs you {now} gold."),
    "dismiss_gold": translatable("Dismissing a gondolier gives you {now} gold."),
    "tiles_per_build": Noun(
        "You may place up to {n} tile when you build.", "You may place up to {n} tiles when you build."
    ),
    "spare_gondolier_vp": translatable("Each of your moored gondoliers without a character scores {now} VP."),
    "take_gold": translatable("The Gold quay gives you {now} gold."),
    "ship_discount": translatable("Each ship costs you {change} gold less."),
    "shop_price": translatable("A random shop costs you {now} gold."),
    "shop_choice_price": translatable("A chosen shop costs you {now} gold."),
    "palace_price": translatable("A random palace costs you {now} gold."),
    "palace_choice_price": translatable("A chosen palace costs you {now} gold."),
    "character_discount": translatable("Each character costs you {change} gold less."),
    "characters_drawn": Noun(
        "Whenever you recruit, you draw {n} character.", "Whenever you recruit, you draw {n} characters."
    ),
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
# For a card that lowers a number whose sentence above speaks of a rise.
_DRAWBACKS = {
    "ship_discount": translatable("Each ship costs you up to {change} gold more."),
    "character_discount": translatable("Each character costs you up to {change} gold more."),
    "street_gold": translatable("Each street that you lay gives you up to {change} gold less."),
    "income_bonus": translatable("Each income gives you up to {change} gold less."),
    "production_vp": translatable("Each time that you use the Beads quay, you gain up to {change} VP less."),
}
# For a sentence that does not follow another one about selling beads.
_SALES_ALONE = {
    "sale_2": translatable("Two beads sell for {now} gold."),
    "sale_3": translatable("Three beads sell for {now} gold."),
}


@cache_per_edition
def character(translator: Translator, card: Character, edition: Edition) -> str:
    text = " + ".join(_gains(translator, card))
    for name, vp in card.per.items():
        if vp < 0:
            thing = noun(translator, name, 1)
            text = translator.gettext("{points}, less {vp} VP per {thing}", points=text, vp=-vp, thing=thing)
    conditions = [_condition(translator, condition) for condition in card.when]
    conditions += [translator.gettext("the most {things}", things=noun(translator, name, 2)) for name in card.most]
    conditions += [translator.gettext("the fewest {things}", things=noun(translator, name, 2)) for name in card.fewest]
    if conditions:
        held = any(addend in BEAD_COUNTS + HOLDER_COUNTS for each in card.when for addend in each.left + each.right)
        message = _IF_COUNTED if held else _IF_ON_ISLAND
        text = translator.gettext(message, points=text, conditions=translator.join_list(conditions))
    sentences = [f"{text}."]
    if card.most or card.fewest:
        sentences.append(translator.gettext("A tie with another island counts."))
    if card.otherwise:
        sentences.append(translator.gettext("Otherwise {vp} VP.", vp=card.otherwise))
    if card.cap is not None:
        sentences.append(translator.gettext("At most {cap}.", cap=card.cap))
    if card.island is not None:
        sentences.insert(0, translator.gettext("Only on {island}:", island=edition.islands[card.island].name))
    return " ".join(sentences)


@cache_per_edition
def special(translator: Translator, card: Special, edition: Edition) -> str:
    sentences = [translator.gettext("Gain {vp} VP at once.", vp=card.vp)] if card.vp else []
    sentences += [translator.gettext("Gain {gold} gold at once.", gold=card.gold)] if card.gold else []
    previous = ""
    for name, change in card.changes.items():
        now = changed(name, getattr(edition.numbers, name), change)
        message = _CHANGES[name] if previous.startswith("sale_") else _SALES_ALONE.get(name, _CHANGES[name])
        if change < 0 and name in _DRAWBACKS:
            message, change = _DRAWBACKS[name], -change
        if isinstance(message, Noun):
            sentences.append(translator.ngettext(*message, now))
        else:
            sentences.append(translator.gettext(message, change=change, now=now))
        previous = name
    return " ".join(sentences)


def noun(translator: Translator, name: str, count: int) -> str:
    """Returns the words for any count of the cards' language."""
    if name in ADJACENCY_COUNTS:
        subject, neighbour = ADJACENCY_COUNTS[name]
        return translator.gettext(_BESIDE[neighbour], things=noun(translator, subject, count))
    return translator.ngettext(*NOUNS[name], count)


def gap(translator: Translator, gap: Gap) -> str:
    count = abs(gap.change)
    things = _sum(translator, gap.counts, count)
    if gap.change > 0:
        return translator.gettext("Missing: {n} {things}.", n=count, things=things)
    return translator.gettext("Too many: {n} {things}.", n=count, things=things)


def _gains(translator: Translator, card: Character) -> list[str]:
    parts = [translator.gettext("{vp} VP", vp=card.vp)] if card.vp else []
    parts += [
        translator.gettext("{vp} VP per {thing}", vp=vp, thing=noun(translator, name, 1))
        for name, vp in card.per.items()
        if vp > 0
    ]
    if card.sets:
        things = [translator.gettext("{n} {things}", n=n, things=noun(translator, name, n)) for name, n in card.sets.of]
        parts.append(
            translator.gettext("{vp} VP for every {things}", vp=card.sets.vp, things=translator.join_list(things))
        )
    if card.steps:
        parts.append(
            translator.gettext(
                "{points} VP for {counts} or more {things}",
                points="/".join(map(str, card.steps.vp)),
                counts="/".join(str(step + 1) for step in range(len(card.steps.vp))),
                things=noun(translator, card.steps.of, 2),
            )
        )
    return parts


def _sum(translator: Translator, addends: tuple[str | int, ...], count: int) -> str:
    names = list(map(str, addends))
    if len(names) == 1:
        return noun(translator, names[0], count)
    colours = [name.removesuffix("_customers") for name in names]
    if len(set(colours).intersection(CUSTOMER_COLOURS)) == len(names) == 2:
        one, other = (translator.gettext(COLOURS[colour]) for colour in colours)
        return translator.gettext("customers who are {one} or {other}", one=one, other=other)
    things = translator.join_list([noun(translator, name, 2) for name in names])
    return translator.gettext("{things} together", things=things)


def _condition(translator: Translator, condition: Condition) -> str:
    limit, comparison = condition.right[0], condition.comparison
    if isinstance(limit, str):
        these, those = _sum(translator, condition.left, 2), _sum(translator, condition.right, 2)
        return translator.gettext(_BETWEEN_COUNTS[comparison], these=these, those=those)
    comparison, limit = {"<": ("<=", limit - 1), ">": (">=", limit + 1)}.get(comparison, (comparison, limit))
    things = _sum(translator, condition.left, limit)
    if limit == 0 and comparison != ">=":
        return translator.gettext("no {things}", things=things)
    return translator.gettext(_COMPARISONS[comparison], n=limit, things=things)
