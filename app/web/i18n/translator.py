"""Translates messages into one language."""

from collections.abc import Sequence
from gettext import NullTranslations
from typing import NamedTuple

from babel.lists import format_list
from babel.numbers import format_percent

from app.domain.errors import Refusal
from app.domain.room import DELETED


class Noun(NamedTuple):
    """Marks both forms for the message catalogue without translating them yet."""

    one: str
    many: str


def bidi_isolate(text: str) -> str:
    """Wraps text in Unicode isolates, so that a right-to-left name does not reorder the words around it."""
    return f"\u2068{text}\u2069"


class Translator:
    """Messages name their placeholders in braces, in Python and in templates alike."""

    def __init__(self, language: str, translations: NullTranslations) -> None:
        self.language = language
        self._translations = translations

    def gettext(self, message: str, /, **values: object) -> str:
        return self._translations.gettext(message).format(**values)

    def name(self, name: str) -> str:
        """Translates a name from an edition, if it is known. Its author may have put braces in it."""
        return self._translations.gettext(name)

    def player(self, name: str) -> str:
        """A user's name as a part of a sentence."""
        return bidi_isolate(self.player_label(name))

    def player_label(self, name: str) -> str:
        """A user's name where it stands alone."""
        return self.gettext(DELETED) if name == DELETED else name

    def pgettext(self, context: str, message: str, /, **values: object) -> str:
        """For an English text with two meanings: each context has its own translation."""
        return self._translations.pgettext(context, message).format(**values)

    def ngettext(self, one: str, many: str, n: int, /, **values: object) -> str:
        return self._translations.ngettext(one, many, n).format(n=n, **values)

    def join_list(self, items: Sequence[str]) -> str:
        return format_list(items, locale=self.language)

    def list_separator(self, index: int, length: int) -> str:
        """What follows the item at that index in a list, for a template that writes the items itself."""
        return self.join_list(["\0"] * length).split("\0")[index + 1]

    def percent(self, share: float, signed: bool = False) -> str:
        """A whole percentage, with a true minus sign."""
        rounded = round(share, 2) + 0.0
        text = format_percent(rounded, locale=self.language).replace("-", "\N{MINUS SIGN}")
        return f"+{text}" if signed and rounded > 0 else text

    def refusal(self, refusal: Refusal) -> str:
        return self.gettext(refusal.reason.value, **{name: self._fact(fact) for name, fact in refusal.facts.items()})

    def _fact(self, fact: object) -> object:
        if isinstance(fact, tuple):
            return self.join_list([self.gettext(word.value) for word in fact])
        return self.refusal(fact) if isinstance(fact, Refusal) else fact
