"""Describes a set-up's edition and house rules."""

from collections.abc import Mapping
from typing import Any

from app.domain.catalogue import edition_file_of, game_named, house_rules_of
from app.domain.editions.file import LEAVE_OUT, EditionFile
from app.domain.game import Setup
from app.web.games.registry import HOUSE_RULES
from app.web.i18n.translator import Translator
from app.web.rendering.caching import cache_large_fragment


def edition_name(translator: Translator, setup: Setup) -> str | None:
    """None where there is nothing to tell apart: the game ships with one edition, and this is it."""
    file = edition_file_of(setup)
    if file is None or (setup.edition_file is None and len(game_named(setup.game).editions) == 1):
        return None
    return translator.name(file.name)


def describe_house_rules(translator: Translator, setup: Setup) -> list[str]:
    rules, file = house_rules_of(setup), edition_file_of(setup)
    return [describe_rule(translator, file, option, value) for option, value in rules.items()] if file else []


def describe_rule(translator: Translator, file: EditionFile, option: str, value: Any) -> str:
    words = HOUSE_RULES[file.game]
    if option in words.flags:
        return translator.gettext(words.flags[option].wording(value))
    if option == LEAVE_OUT:
        names = {card: name for deck in decks_of(translator, file).values() for card, name in deck.items()}
        cards = translator.join_list([names.get(card.strip().lower(), card) for card in value])
        return translator.gettext("Left out: {cards}", cards=cards or "–")
    title = translator.gettext(words.numbers[option])
    if isinstance(value, int) or len(value) == 1:
        return translator.gettext("{title}: {number}", title=title, number=number_text(value))
    return translator.gettext("{title}, by seat: {numbers}", title=title, numbers=number_text(value))


@cache_large_fragment
def decks_of(translator: Translator, file: EditionFile) -> Mapping[str, Mapping[str, str]]:
    """By the deck's title, the name of each card."""
    return HOUSE_RULES[file.game].decks(translator, file)


def number_text(value: Any) -> str:
    """A number, or one for each seat, as it is typed."""
    return str(value) if isinstance(value, int) else ", ".join(map(str, value))
