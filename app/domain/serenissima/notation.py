"""Parses the text of a move."""

import re
from dataclasses import fields
from functools import lru_cache
from typing import Any

from app.domain.errors import MalformedMove
from app.domain.serenissima.battle import Attack, Prize, Sink
from app.domain.serenissima.bidding import Bid, Place
from app.domain.serenissima.building import Fortify, Hire, Launch
from app.domain.serenissima.buying import Ask, Load, Quote
from app.domain.serenissima.conquest import Land
from app.domain.serenissima.move import Move
from app.domain.serenissima.phases import End
from app.domain.serenissima.rearranging import Dump, Shift, Swap
from app.domain.serenissima.reasons import MoveReason
from app.domain.serenissima.sailing import Allow, Refuse, Sail
from app.domain.serenissima.selling import Sell
from app.domain.serenissima.state import GARRISON, Post

MOVE_TYPES: tuple[Any, ...] = (
    *(Bid, Place, Load, Ask, Quote, Launch, Fortify, Hire, Shift, Swap, Dump),
    *(Sail, Allow, Refuse, Attack, Prize, Sink, Land, Sell, End),
)
_BY_VERB = {kind.form.split()[0]: kind for kind in MOVE_TYPES}
# A number has only one spelling, so that a stored move always equals one of the listed legal moves.
_NUMBER = "0|[1-9][0-9]{0,8}"
_WORDS: dict[object, str] = {int: _NUMBER, str: ".{1,40}", Post: f"{_NUMBER}|{GARRISON}"}


@lru_cache(maxsize=4096)
def parse(text: str) -> Move:
    verb, *words = text.split(" ")
    if verb not in _BY_VERB:
        raise MalformedMove(MoveReason.UNKNOWN_MOVE, text=text[:40])
    kind = _BY_VERB[verb]
    if len(words) != len(fields(kind)):
        raise MalformedMove(MoveReason.MOVE_FORM, form=kind.form)
    values: list[int | str] = []
    for word, field in zip(words, fields(kind), strict=True):
        if not re.fullmatch(_WORDS[field.type], word):
            raise MalformedMove(MoveReason.MOVE_FORM, form=kind.form)
        values.append(word if field.type is str or word == GARRISON else int(word))
    move: Move = kind(*values)
    return move
