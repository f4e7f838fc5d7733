"""The quicker templates must give what plain Jinja and MarkupSafe give."""

from enum import IntEnum, StrEnum
from gettext import NullTranslations

import pytest
from jinja2 import DictLoader, Environment, StrictUndefined, UndefinedError
from markupsafe import Markup

from app.web.rendering.jinja_compiler import DirectCodeGenerator
from app.web.rendering.markup import join_markup
from app.web.rendering.templates import Renderer

Word = StrEnum("Word", {"TAG": "<i>"})
Number = IntEnum("Number", "ONE")
VALUES = ["plain", "", "Zoë {x}", *"&<>'\"", "a\n<script>", Markup("<b>"), -3, 1.5, True, None, ["<"], *Word, *Number]
MACROS = """
{% macro tag(a, b="<b>", c=a) %}<p title="{{ a }}">{{ b }}{{ c }}</p>{% endmacro %}
{% macro box(a) %}[{{ caller(a) }}]{% endmacro %}
{% macro many(a) %}{{ a }}{{ varargs|join }}{% endmacro %}
{% macro named(a) %}{{ a }}{{ kwargs }}{% endmacro %}
"""
USES = [
    "{{ value }} {{ value|e }} {{ value|string|upper }} {{ value ~ '<' }} {{ [value, tag(value)]|join('<') }}",
    "{{ tag(value) }} {{ tag(1, value) }} {{ tag(1, 2, value) }} {{ tag(c=value, a=1) }} {{ tag(*[value]) }}",
    "{{ tag(tag(value)) }} {{ tag(value) + '<' }} {{ many(1, value, 3) }} {{ many(value) }} {{ named(1, z=value) }}",
    "{% call(each) box(value) %}{{ each }}<hr>{% endcall %}",
    "{% for each in [1, 2] %}{% set x = value %}{{ loop.cycle(x, '<') }}{{ tag(x) }}{% endfor %}",
    "{% block body %}{% set text %}<i>{{ value }}</i>{% endset %}{{ text }}{{ dict(a=value).get('a') }}{% endblock %}",
]


def compiled(use, direct):
    templates = Environment(loader=DictLoader({"macros": MACROS}), autoescape=True, undefined=StrictUndefined)
    if direct:
        templates.code_generator_class = DirectCodeGenerator
    return templates.from_string('{% from "macros" import tag, box, many, named %}' + use)


@pytest.mark.parametrize("use", USES)
def test_a_template_renders_as_in_plain_jinja(use):
    direct, plain = compiled(use, direct=True), compiled(use, direct=False)
    assert [direct.render(value=each) for each in VALUES] == [plain.render(value=each) for each in VALUES]


@pytest.mark.parametrize(
    ("use", "error"),
    [
        ("{{ nothing }}", UndefinedError),
        ("{{ nothing() }}", UndefinedError),
        ("{{ tag() }}", UndefinedError),
        ("{{ tag(1, 2, 3, 4) }}", TypeError),
        ("{{ tag(1, z=2) }}", TypeError),
    ],
)
def test_a_mistake_in_a_template_is_still_an_error(use, error):
    with pytest.raises(error):
        compiled(use, direct=True).render()


def test_joining_and_translating_escape_as_markupsafe_does():
    renderer = Renderer("en", NullTranslations())
    assert repr(join_markup(VALUES)) == repr(Markup().join(VALUES))
    for value in VALUES:
        assert repr(renderer.html("<{name}>", name=value)) == repr(Markup("&lt;{name}&gt;").format(name=value))
