"""The house rules in a room's form: how they are written in its fields, and read from them.

A box is ticked for each card that is left out and each ruling that is turned round. A number's field is left empty
for the edition's own value.
"""

import json
import re
import unicodedata
from collections.abc import Mapping
from typing import Any, NamedTuple

from app.domain.catalogue import format_of, game_named
from app.domain.editions.file import LEAVE_OUT, EditionFile
from app.domain.editions.problems import BadEdition
from app.domain.editions.shapes import Data, Number, OneOrMore, folded, read
from app.domain.errors import Invalid, Reason, translatable
from app.web.games.registry import HOUSE_RULES
from app.web.i18n.translator import Translator
from app.web.rendering.caching import cache_large_fragment
from app.web.rendering.house_rules import decks_of, number_text

NUMBER_PREFIX = "rule."
_NUMBER = re.compile(r"[0-9]{1,9}")
_SEPARATORS = re.compile(r"[\s,;/]+")


class FieldReason(Reason):
    RULE_NOT_A_NUMBER = translatable("{title}: type a whole number from {least} to {most}.")
    RULE_NOT_NUMBERS = translatable("{title}: type at most one whole number for each seat, from {least} to {most}.")


class Checkbox(NamedTuple):
    value: str
    label: str
    ticked: bool


class NumberField(NamedTuple):
    name: str
    label: str
    value: str
    usual: str
    by_seat: bool


class HouseRuleFields(NamedTuple):
    ticks: tuple[str, ...]
    # Each is an option, and its number as typed.
    numbers: tuple[tuple[str, str], ...]

    @staticmethod
    def of(rules: Mapping[str, Any]) -> "HouseRuleFields":
        ticks = [_card_tick(folded(card)) for card in rules.get(LEAVE_OUT, ())]
        ticks += [_flag_tick(option, value) for option, value in rules.items() if isinstance(value, bool)]
        numbers = {
            option: number_text(value)
            for option, value in rules.items()
            if option != LEAVE_OUT and not isinstance(value, bool)
        }
        return HouseRuleFields(tuple(ticks), tuple(numbers.items()))

    @property
    def is_empty(self) -> bool:
        return not self.ticks and not any(typed.strip() for _, typed in self.numbers)

    def rules(self, translator: Translator, file: EditionFile, variant: str) -> Data:
        """Leaves out what changes nothing in this edition, such as another edition's card."""
        words, ticks, usual = HOUSE_RULES[file.game], set(self.ticks), _usual(file, variant)
        typed = {option: _parsed(dict(self.numbers).get(option, "")) for option in words.numbers}
        rules: Data = {option: value for option, value in typed.items() if value != []}
        for option, value in rules.items():
            _require_number(translator.gettext(words.numbers[option]), _shape(file, option), value)
        rules |= {option: each for option in words.flags for each in (True, False) if _flag_tick(option, each) in ticks}
        rules = {option: value for option, value in rules.items() if any(value != each[option] for each in usual)}
        if left_out := [card for card in format_of(file.game).cards(file) if _card_tick(card) in ticks]:
            rules[LEAVE_OUT] = left_out
        return rules

    def context(self, translator: Translator, file: EditionFile, variant: str) -> dict[str, object]:
        words, ticks, usual = HOUSE_RULES[file.game], set(self.ticks), _usual(file, variant)

        def box(value: str, label: str) -> Checkbox:
            return Checkbox(value, label, value in ticks)

        return {
            "numbers": [
                NumberField(
                    NUMBER_PREFIX + option,
                    translator.gettext(title),
                    dict(self.numbers).get(option, ""),
                    number_text(usual[-1][option]),
                    isinstance(_shape(file, option), OneOrMore),
                )
                for option, title in words.numbers.items()
            ],
            "rulings": [
                box(_flag_tick(option, value), translator.gettext(flag.wording(value)))
                for option, flag in words.flags.items()
                for value in (True, False)
                if any(each[option] != value for each in usual)
            ],
            "decks": {
                title: sorted((box(_card_tick(card), name) for card, name in deck.items()), key=lambda each: each.label)
                for title, deck in decks_of(translator, file).items()
                if deck
            },
        }


@cache_large_fragment
def _usual(file: EditionFile, variant: str) -> list[Data]:
    """The edition's own values, for each number of players."""
    return [format_of(file.game).usual_rules(file, variant, seats) for seats in game_named(file.game).seat_counts]


def _shape(file: EditionFile, option: str) -> Number | OneOrMore:
    shape = format_of(file.game).house_rules(file).keys[option].shape
    assert isinstance(shape, Number | OneOrMore)
    return shape


def _require_number(title: str, shape: Number | OneOrMore, value: object) -> None:
    """Refuses in the form's words. The check of the house rules would name the option's key."""
    try:
        read(shape, value)
    except BadEdition:
        by_seat = isinstance(shape, OneOrMore) and isinstance(value, list)
        reason = FieldReason.RULE_NOT_NUMBERS if by_seat else FieldReason.RULE_NOT_A_NUMBER
        number = shape.item if isinstance(shape, OneOrMore) else shape
        raise Invalid(reason, title=title, least=number.least, most=number.most) from None


def _flag_tick(option: str, value: bool) -> str:
    return f"{option}:{json.dumps(value)}"


def _card_tick(card: str) -> str:
    return f"{LEAVE_OUT}:{card}"


def _parsed(text: str) -> object:
    """One number, or a list. A part that is no number stays text."""
    parts = [part for part in _SEPARATORS.split(unicodedata.normalize("NFKC", text)) if part]
    values = [int(part) if _NUMBER.fullmatch(part) else part for part in parts]
    return values[0] if len(values) == 1 else values
