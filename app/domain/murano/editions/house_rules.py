"""Murano's house rules: the options that change an edition for one game."""

from app.domain.editions.file import LEAVE_OUT
from app.domain.editions.shapes import Data, ListOf, Struct, Word, optional
from app.domain.murano.edition import Rulings
from app.domain.murano.editions.format import MAX_CHARACTERS, MAX_SPECIALS, NUMBERS, PRODUCTION, RULINGS, START

# For each table of the file, the options that replace one of its keys, each with that key.
OPTIONS_BY_TABLE = {
    "start": {f"start_{key}": key for key in START.keys},
    "production": {key: key for key in PRODUCTION.keys},
    "numbers": {"pass_gold": "pass_gold"},
    "rulings": {key: key for key in Rulings._fields},
}
_TABLES = {"start": START, "production": PRODUCTION, "numbers": NUMBERS, "rulings": RULINGS}


def card_ids(data: Data) -> tuple[str, ...]:
    return (*data["characters"], *data["specials"])


def house_rules_shape(data: Data) -> Struct:
    cards = ListOf(Word(card_ids(data)), 0, MAX_CHARACTERS + MAX_SPECIALS, unique=True)
    replacing = {
        option: _TABLES[table].keys[key] for table, keys in OPTIONS_BY_TABLE.items() for option, key in keys.items()
    }
    return Struct({LEAVE_OUT: optional(cards, "The ids of cards that are not used."), **replacing}).all_optional()
