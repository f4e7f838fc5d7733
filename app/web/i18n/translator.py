"""Translates messages into one language."""

from collections.abc import Sequence
from gettext import NullTranslations
from typing import NamedTuple

from babel.lists import format_list

from app.domain.errors import Refusal


class Noun(NamedTuple):
    """Marks both forms for the message catalogue without translating them yet."""

    one: str
    many: str


def isolated(text: str) -> str:
    """So that a right-to-left name does not reorder the words around it."""
    return f"\u2068{text}\u2069"


class Translator:
    """Messages name their placeholders in braces, in Python and in templates alike."""

    def __init__(self, language: str, translations: NullTranslations) -> None:
        self.language = language
        self._translations = translations

    def gettext(self, message: str, /, **facts: object) -> str:
        return self._translations.gettext(message).format(**facts)

    def pgettext(self, context: str, message: str, /, **facts: object) -> str:
        """For an English text with two meanings: each context has its own translation."""
        return self._translations.pgettext(context, message).format(**facts)

    def ngettext(self, one: str, many: str, n: int, /, **facts: object) -> str:
        return self._translations.ngettext(one, many, n).format(n=n, **facts)

    def listing(self, things: Sequence[str]) -> str:
        return format_list(things, locale=self.language)

    def refusal(self, refusal: Refusal) -> str:
        facts = {name: self.refusal(f) if isinstance(f, Refusal) else f for name, f in refusal.facts.items()}
        return self.gettext(refusal.reason.value, **facts)
