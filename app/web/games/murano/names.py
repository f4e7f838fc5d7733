"""Display names of Murano's quays, piles, colours, tiles and islands."""

from app.domain.errors import translatable
from app.domain.murano.edition import Action, Edition, Island, Kind, Site, Tile
from app.web.i18n.translator import Translator
from app.web.rendering.caching import cache_per_edition

QUAYS = {
    Action.GOLD: translatable("Gold"),
    Action.FACTORY: translatable("Glassworks"),
    Action.SHOP: translatable("Shop"),
    Action.PALACE: translatable("Palace"),
    Action.SPECIAL: translatable("Special"),
    Action.RECRUIT: translatable("Recruit"),
    Action.GONDOLIER: translatable("Gondolier"),
    Action.CREW: translatable("Crew"),
    Action.INCOME: translatable("Income"),
    Action.PRODUCTION: translatable("Beads"),
    Action.BUILD: translatable("Build"),
}
PILES = {
    Kind.FACTORY: translatable("Glassworks tiles"),
    Kind.SHOP: translatable("Shops"),
    Kind.PALACE: translatable("Palaces"),
    Kind.SPECIAL: translatable("Special buildings"),
    Kind.STREET: translatable("Streets"),
}
COLOURS = {
    "red": translatable("red"),
    "blue": translatable("blue"),
    "grey": translatable("grey"),
    "green": translatable("green"),
    "white": translatable("white"),
    "brown": translatable("brown"),
    "orange": translatable("orange"),
}
_BUILDINGS = {
    "factory": translatable("glassworks"),
    "special": translatable("special building"),
    "shop-red": translatable("red shop"),
    "shop-blue": translatable("blue shop"),
    "shop-grey": translatable("grey shop"),
}
_A_BUILDING = {
    "factory": translatable("a glassworks"),
    "special": translatable("a special building"),
    "shop-red": translatable("a red shop"),
    "shop-blue": translatable("a blue shop"),
    "shop-grey": translatable("a grey shop"),
}


def a_building(translator: Translator, tile: Tile) -> str:
    """The name with its article, as a sentence's object. In most languages the article depends on the name."""
    if tile.kind is Kind.PALACE:
        return translator.ngettext("a palace with {n} crest", "a palace with {n} crests", tile.crests)
    return translator.gettext(_A_BUILDING[tile.id])


@cache_per_edition
def tile_name(translator: Translator, tile: Tile) -> str:
    if tile.kind is Kind.PALACE:
        return translator.ngettext("palace with {n} crest", "palace with {n} crests", tile.crests)
    if tile.kind is not Kind.STREET:
        return translator.gettext(_BUILDINGS[tile.id])
    if not tile.colours:
        return translator.gettext("street without customers")
    colours = colour_list(translator, tile.colours)
    return translator.ngettext(
        "street with a customer ({colours})",
        "street with {n} customers ({colours})",
        len(tile.colours),
        colours=colours,
    )


def colour_list(translator: Translator, colours: tuple[str, ...]) -> str:
    return ", ".join(translator.gettext(COLOURS[colour]) for colour in colours)


def capitalised(text: str) -> str:
    return text[:1].upper() + text[1:]


def short_name(island: Island) -> str:
    """The id, if it is a part of the name, as `donato` is of San Donato."""
    return island.id.capitalize() if island.id in island.name.lower() else island.name


def coordinates(site: Site) -> str:
    return site.id.rpartition("-")[2]


def island_of(edition: Edition, site: str) -> str:
    return edition.islands[site.rpartition("-")[0]].name
