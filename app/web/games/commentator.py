"""What a game gives to explain moves. Hints and reviews share it, so both give the same reasons."""

from collections.abc import Mapping, Sequence
from typing import Any, Protocol

from app.domain.effects import Effect
from app.web.i18n.translator import Noun, Translator


class Commentator(Protocol):
    def effects(self, view: Any, moves: Sequence[str], rivals: Sequence[Any] = ()) -> Sequence[Effect]:
        """What one decision does. Only the review of a finished game passes the rivals' views."""

    def describe(self, translator: Translator, view: Any, effect: Effect, players: Sequence[str]) -> str: ...

    def marks(self, view: Any, moves: Sequence[str]) -> Mapping[str, object]:
        """How the game's `advice.js` shows the moves on the board."""


def sentence(translator: Translator, message: str | Noun, n: int, **values: object) -> str:
    if isinstance(message, Noun):
        return translator.ngettext(*message, n, **values)
    return translator.gettext(message, n=n, **values)
