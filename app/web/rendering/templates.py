"""Renders Jinja templates and their macros in one language."""

from collections.abc import Mapping
from contextlib import suppress
from functools import cache, partial
from gettext import GNUTranslations, NullTranslations
from importlib.metadata import version
from io import BytesIO
from typing import Any

from babel.messages.mofile import write_mo
from jinja2 import Environment, FileSystemLoader, StrictUndefined
from jinja2.bccache import Bucket, BytecodeCache, FileSystemBytecodeCache
from markupsafe import Markup

from app.paths import TEMPLATES
from app.web.assets import static_url
from app.web.i18n.durations import describe_time_control
from app.web.i18n.languages import ENGLISH, read_catalogue
from app.web.i18n.translator import Translator
from app.web.rendering import jinja_compiler
from app.web.rendering.markup import as_markup, escaped


class _BestEffortCache(FileSystemBytecodeCache):
    def dump_bytecode(self, bucket: Bucket) -> None:
        # The disk may be full, or the folder cleaned away.
        with suppress(OSError):
            super().dump_bytecode(bucket)


def _bytecode_cache() -> BytecodeCache | None:
    try:
        compiler = f"jinja-{version('jinja2')}-{jinja_compiler.VERSION}"
        return _BestEffortCache(pattern=f"murano-{version('murano-game')}-{compiler}-%s.cache")
    except (OSError, RuntimeError):
        return None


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
            bytecode_cache=_bytecode_cache(),
        )
        self._templates.code_generator_class = jinja_compiler.DirectCodeGenerator
        self._templates.globals.update(
            _=self.html, pgettext=self._html_in_context, ngettext=self.ngettext, static=static_url, language=language
        )
        self._templates.globals["describe_time_control"] = partial(describe_time_control, self)
        self._templates.globals["percent"] = self.percent
        self._macros: dict[str, Any] = {}

    def html(self, message: str, /, **values: object) -> Markup:
        """Translates a message into markup. The values are escaped, unless they are markup already."""
        return _format_html(self._translations.gettext(message), values)

    def _html_in_context(self, context: str, message: str, /, **values: object) -> Markup:
        return _format_html(self._translations.pgettext(context, message), values)

    def precompile(self) -> None:
        """Compiles every template now, so that no request has to wait for that."""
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
    # Compiled here, so that there is no build step and no compiled file to go stale.
    compiled = BytesIO()
    write_mo(compiled, read_catalogue(language))
    return Renderer(language, GNUTranslations(BytesIO(compiled.getvalue())))


def _format_html(message: str, values: Mapping[str, object]) -> Markup:
    text = str(escaped(message))
    return as_markup(text.format_map({name: escaped(value) for name, value in values.items()}) if values else text)
