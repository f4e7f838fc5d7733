"""The words for Murano's house rules."""

from app.domain.editions.file import EditionFile
from app.domain.errors import translatable
from app.domain.murano.edition import Edition
from app.web.games.presenter import Flag, HouseRuleWords
from app.web.i18n.translator import Translator

FLAGS = {
    "passing_pays_after_one_ship_only": Flag(
        translatable("Passing pays only if you moved exactly one ship."),
        translatable("Passing pays however many ships you moved."),
    ),
    "ships_sail_once": Flag(
        translatable("No ship sails twice in a turn."),
        translatable("A ship may sail again in a turn, at the price of one more ship."),
    ),
    "recruiting_needs_gold": Flag(
        translatable("You may draw characters only if you could pay to keep one."),
        translatable("You may draw characters even if you cannot pay to keep one."),
    ),
    "unkept_cards_go_under": Flag(
        translatable(
            "Cards that are not kept go under their deck in the order drawn, and come up again after the unseen ones."
        ),
        translatable("Cards that are not kept are shuffled into their deck."),
    ),
    "moorings_in_all_colours": Flag(
        translatable("Each island has a mooring in each of the four colours, however many play."),
        translatable("Islands have moorings only in the colours that play."),
    ),
    "mooring_price_goes_to_bank": Flag(
        translatable("The price of a mooring goes to the bank."),
        translatable("A mooring in a rival’s colour is paid to that rival."),
    ),
    "one_bead_per_factory": Flag(
        translatable("You may make up to one bead for each glassworks of yours."),
        translatable("One glassworks lets you make any number of beads."),
    ),
    "vp_may_go_negative": Flag(
        translatable("Your VP may fall below zero to pay for beads."),
        translatable("Your VP may not fall below zero to pay for beads."),
    ),
    "may_make_no_beads": Flag(
        translatable("You may sell beads without making any."),
        translatable("You must make a bead before you may sell any."),
    ),
    "sold_beads_return": Flag(
        translatable("Sold beads return to the bag."),
        translatable("Sold beads leave the game."),
    ),
    "drawn_street_must_be_laid": Flag(
        translatable("A street that you draw must be laid."),
        translatable("You may put a drawn street back, which ends your turn."),
    ),
    "streets_go_anywhere": Flag(
        translatable("A street may go on any empty street space."),
        translatable("A street must join one on its island, whenever it can."),
    ),
    "buildings_need_an_edge": Flag(
        translatable("A building must share an edge with a street."),
        translatable("A street at its corner is enough for a building."),
    ),
    "palaces_are_set_aside": Flag(
        translatable("Random palaces are set aside face up, as the edition says."),
        translatable("No palace is set aside."),
    ),
    "gold_breaks_ties": Flag(
        translatable("A tie goes to the player with more gold, and is otherwise shared."),
        translatable("Players with equal points share their place."),
    ),
}
_NUMBERS = {
    "start_gold": translatable("Gold at the start"),
    "start_vp": translatable("VP at the start"),
    "start_gondoliers": translatable("Gondoliers in hand"),
    "start_reserve": translatable("Gondoliers in reserve"),
    "pass_gold": translatable("Gold for passing"),
    "tile_limit": translatable("Most tiles held (0 for any)"),
}


def describe_rulings(translator: Translator, edition: Edition) -> dict[str, str]:
    """Each flag and the limit on tiles in a sentence, by option."""
    flags = edition.rulings._asdict() | {
        "one_bead_per_factory": edition.one_bead_per_factory,
        "vp_may_go_negative": edition.vp_may_go_negative,
    }
    rulings = {option: translator.gettext(flag.wording(bool(flags[option]))) for option, flag in FLAGS.items()}
    if limit := edition.rulings.tile_limit:
        text = translator.ngettext("You may hold at most {n} tile.", "You may hold at most {n} tiles.", limit)
        return rulings | {"tile_limit": text}
    return rulings | {"tile_limit": translator.gettext("You may hold any number of tiles.")}


def _decks(translator: Translator, file: EditionFile) -> dict[str, dict[str, str]]:
    data = file.data
    titles = {"characters": translator.gettext("Characters"), "specials": translator.gettext("Special cards")}
    return {
        title: {card: translator.name(each["name"]) for card, each in data[deck].items()}
        for deck, title in titles.items()
    }


WORDS = HouseRuleWords(FLAGS, _NUMBERS, _decks)
