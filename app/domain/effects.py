"""What some moves do, in the game's terms. Hints and reviews give these as their reasons."""

from collections.abc import Iterable, Sequence
from enum import Enum
from typing import NamedTuple

MAX_REASONS = 3


class Effect(NamedTuple):
    # Each game has its own kinds.
    kind: Enum
    # Roughly its worth to the mover in points, and negative for a drawback. It only decides what is mentioned.
    worth: float
    amount: int = 0
    # An island or a zone.
    place: str = ""
    # A card, a good or a galley's number.
    thing: str = ""
    rival: int | None = None


def merits(effects: Sequence[Effect], others: Sequence[Effect] = ()) -> list[Effect]:
    """The greatest advantages that `others` do not match."""
    return _greatest(each for each in effects if each.worth > 0 and not _is_matched(each, others))


def drawbacks(effects: Sequence[Effect], others: Sequence[Effect]) -> list[Effect]:
    """The greatest disadvantages that `others` do not share."""
    return _greatest(each for each in effects if each.worth < 0 and not _is_matched(each, others))


def _is_matched(effect: Effect, others: Sequence[Effect]) -> bool:
    subject = (effect.kind, effect.place, effect.thing, effect.rival)
    return any((o.kind, o.place, o.thing, o.rival) == subject and abs(o.worth) >= abs(effect.worth) for o in others)


def _greatest(effects: Iterable[Effect]) -> list[Effect]:
    return sorted(dict.fromkeys(effects), key=lambda each: -abs(each.worth))[:MAX_REASONS]
