"""Chance is drawn at the moment when it is needed, so there is no shuffled deck or seed to leak."""

from collections.abc import Sequence
from typing import Protocol

from app.domain.errors import ImpossibleDraw, Reason, translatable


class DrawReason(Reason):
    DRAW_MISSING = translatable("It draws more than is recorded.")
    DRAW_IMPOSSIBLE = translatable("“{drawn}” could not have been drawn.")
    DRAW_LEFT_OVER = translatable("“{drawn}” is recorded, but there was no such draw.")


class Chance(Protocol):
    """Anything with this method will do: `random.Random(seed)`, or `secrets.SystemRandom()`."""

    def choice(self, seq: Sequence[str], /) -> str:
        """Returns one of the possible outcomes. An outcome listed twice is twice as likely."""


class RecordingChance:
    """Wraps another source of chance and records its draws."""

    def __init__(self, source: Chance) -> None:
        self._source = source
        self.drawn: tuple[str, ...] = ()

    def choice(self, seq: Sequence[str], /) -> str:
        outcome = self._source.choice(seq)
        self.drawn += (outcome,)
        return outcome


class ReplayedChance:
    """Replays recorded draws. As a context manager, it raises if any are left unused."""

    def __init__(self, drawn: Sequence[str]) -> None:
        self._remaining = iter(drawn)

    def choice(self, seq: Sequence[str], /) -> str:
        outcome = next(self._remaining, None)
        if outcome is None:
            raise ImpossibleDraw(DrawReason.DRAW_MISSING)
        if outcome not in seq:
            raise ImpossibleDraw(DrawReason.DRAW_IMPOSSIBLE, drawn=outcome[:40])
        return outcome

    def __enter__(self) -> "ReplayedChance":
        return self

    def __exit__(self, failure: object, *_: object) -> None:
        if failure is None and (outcome := next(self._remaining, None)) is not None:
            raise ImpossibleDraw(DrawReason.DRAW_LEFT_OVER, drawn=outcome[:40])
