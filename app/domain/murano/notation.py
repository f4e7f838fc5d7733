"""Parses the text of a move."""

from dataclasses import fields
from functools import lru_cache
from typing import Any

from app.domain.errors import MalformedMove
from app.domain.murano.building import Build, Lay, Pave
from app.domain.murano.cards import Keep, Recruit
from app.domain.murano.gondoliers import Dismiss, Hire, Moor
from app.domain.murano.income import Pass, TakeGold, TakeIncome
from app.domain.murano.market import Buy
from app.domain.murano.move import Move
from app.domain.murano.production import Produce, Sell
from app.domain.murano.reasons import MoveReason
from app.domain.murano.ring import Sail
from app.domain.murano.turns import End

_MOVE_TYPES: tuple[Any, ...] = (
    *(Sail, Pass, TakeGold, Buy, Recruit, Keep, Moor, Hire, Dismiss),
    *(TakeIncome, Produce, Sell, Pave, Lay, Build, End),
)
_BY_VERB = {kind.form.split()[0]: kind for kind in _MOVE_TYPES}
_MAX_WORD_LENGTH = 40


@lru_cache(maxsize=4096)
def parse(text: str) -> Move:
    verb, *words = text.split(" ")
    kind = _BY_VERB.get(verb)
    if kind is None:
        raise MalformedMove(MoveReason.UNKNOWN_MOVE, text=text[:_MAX_WORD_LENGTH])
    types = [field.type for field in fields(kind)]
    if len(words) != len(types) or not all(map(_is_valid_word, words, types)):
        raise MalformedMove(MoveReason.MOVE_FORM, form=kind.form)
    move: Move = kind(*(int(word) if wanted is int else word for word, wanted in zip(words, types, strict=True)))
    return move


def _is_valid_word(word: str, wanted: object) -> bool:
    if len(word) > _MAX_WORD_LENGTH:
        return False
    # A number has only one spelling, so that a stored move always equals one of the listed legal moves.
    return wanted is not int or (word.isascii() and word.isdigit() and word == str(int(word)))
