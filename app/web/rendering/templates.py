"""Renders Jinja templates and their macros in one language."""

from collections.abc import Mapping
from functools import cache, partial
from gettext import GNUTranslations, NullTranslations
from io import BytesIO
from typing import Any

from jinja2 import Environment, FileSystemLoader, StrictUndefined
from markupsafe import Markup

from app.paths import TEMPLATES
from app.web.assets import static_url
from app.web.i18n.durations import describe_time_control
from app.web.i18n.languages import ENGLISH, LANGUAGES
from app.web.i18n.translator import Translator
from app.web.rendering import jinja_compiler
from app.web.rendering.compiled_files import bytecode_cache, compiled_catalogue
from app.web.rendering.markup import as_markup, escaped


class Renderer(Translator):
    """A translator that also renders templates in its language."""

    def __init__(self, language: str, translations: NullTranslations) -> None:
        super().__init__(language, translations)
        self._templates = Environment(
            loader=FileSystemLoader(TEMPLATES),
            autoescape=True,
            undefined=StrictUndefined,
            trim_blocks=True,
            lstrip_blocks=True,
            auto_reload=False,
            bytecode_cache=bytecode_cache(),
        )
        self._templates.code_generator_class = jinja_compiler.DirectCodeGenerator
        self._templates.globals.update(
            _=self.html, pgettext=self._html_in_context, ngettext=self.ngettext, static=static_url, language=language
        )
        self._templates.globals["describe_time_control"] = partial(describe_time_control, self)
        self._templates.globals["percent"] = self.percent
        self._templates.globals["player_label"] = self.player_label
        self._templates.globals["list_separator"] = lambda loop: self.list_separator(loop.index0, loop.length)
        self._macros: dict[str, Any] = {}

    def html(self, message: str, /, **values: object) -> Markup:
        """Translates a message into markup. The values are escaped, unless they are markup already."""
        return _format_html(self._translations.gettext(message), values)

    def _html_in_context(self, context: str, message: str, /, **values: object) -> Markup:
        return _format_html(self._translations.pgettext(context, message), values)

    def precompile(self) -> None:
        for name in self._templates.list_templates():
            self._templates.get_template(name)

    def page(self, template: str, /, **context: object) -> str:
        return self._templates.get_template(template).render(context)

    def macro(self, template: str, name: str, /, *arguments: object) -> Markup:
        if template not in self._macros:
            self._macros[template] = self._templates.get_template(template).module
        markup: Markup = getattr(self._macros[template], name)(*arguments)
        return markup


@cache
def renderer_for(language: str) -> Renderer:
    if language == ENGLISH:
        return Renderer(language, NullTranslations())
    return Renderer(language, GNUTranslations(BytesIO(compiled_catalogue(language))))


def precompile() -> None:
    """Compiles every template and catalogue now, so that no request holds up the event loop for that."""
    renderer_for(ENGLISH).precompile()
    for language in LANGUAGES.keys() - {ENGLISH}:
        compiled_catalogue(language)


def _format_html(message: str, values: Mapping[str, object]) -> Markup:
    text = str(escaped(message))
    return as_markup(text.format_map({name: escaped(value) for name, value in values.items()}) if values else text)
