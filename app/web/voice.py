"""Text in one language: translated messages, and templates that use them."""

from collections.abc import Mapping, Sequence
from gettext import NullTranslations
from typing import Any, NamedTuple

from babel.lists import format_list
from jinja2 import Environment, FileSystemLoader, StrictUndefined
from markupsafe import Markup, escape

from app.domain.errors import Refusal
from app.paths import TEMPLATES
from app.web.assets import static_url
from app.web.template_cache import template_cache


class Noun(NamedTuple):
    """Marks both forms for the message catalogue without translating them yet."""

    one: str
    many: str


def isolated(text: str) -> str:
    """So that a right-to-left name does not reorder the words around it."""
    return f"\u2068{text}\u2069"


def _format_html(message: str, facts: Mapping[str, object]) -> Markup:
    text = escape(message)
    return text.format(**facts) if facts else text


class Voice:
    """Messages take their facts in braces, in Python and in templates alike."""

    def __init__(self, language: str, translations: NullTranslations) -> None:
        self.language = language
        self._translations = translations
        self._templates = Environment(
            loader=FileSystemLoader(TEMPLATES),
            autoescape=True,
            undefined=StrictUndefined,
            trim_blocks=True,
            lstrip_blocks=True,
            auto_reload=False,
            bytecode_cache=template_cache(),
        )
        self._templates.globals.update(
            _=self.html, pgettext=self._html_in_context, ngettext=self.ngettext, static=static_url, language=language
        )
        self._macros: dict[str, Any] = {}

    def gettext(self, message: str, /, **facts: object) -> str:
        return self._translations.gettext(message).format(**facts)

    def html(self, message: str, /, **facts: object) -> Markup:
        """Facts are escaped, unless they are markup already."""
        return _format_html(self._translations.gettext(message), facts)

    def pgettext(self, context: str, message: str, /, **facts: object) -> str:
        """For an English text with two meanings: each context has its own translation."""
        return self._translations.pgettext(context, message).format(**facts)

    def _html_in_context(self, context: str, message: str, /, **facts: object) -> Markup:
        return _format_html(self._translations.pgettext(context, message), facts)

    def ngettext(self, one: str, many: str, n: int, /, **facts: object) -> str:
        return self._translations.ngettext(one, many, n).format(n=n, **facts)

    def listing(self, things: Sequence[str]) -> str:
        return format_list(things, locale=self.language)

    def refusal(self, refusal: Refusal) -> str:
        facts = {name: self.refusal(f) if isinstance(f, Refusal) else f for name, f in refusal.facts.items()}
        return self.gettext(refusal.reason.value, **facts)

    def prepare(self) -> None:
        """Compiles every template now, which would otherwise hold up the first reader of each."""
        for name in self._templates.list_templates():
            self._templates.get_template(name)

    def page(self, template: str, /, **context: object) -> str:
        return self._templates.get_template(template).render(context)

    def draw(self, template: str, macro: str, /, *arguments: object) -> Markup:
        if template not in self._macros:
            self._macros[template] = self._templates.get_template(template).module
        markup: Markup = getattr(self._macros[template], macro)(*arguments)
        return markup
