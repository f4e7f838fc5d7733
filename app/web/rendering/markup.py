"""Escaping and joining markup as MarkupSafe does, without making a `Markup` object for each part."""

import re
from collections.abc import Callable, Sequence
from functools import partial

from markupsafe import Markup, escape

_find_special = re.compile("[&<>'\"]").search
_ONLY_MARKUP = frozenset({Markup})

# `Markup(html)` without its checks, for a string that is known to be safe.
as_markup: Callable[[str], Markup] = partial(str.__new__, Markup)


def escaped(value: object) -> str:
    """Returns the same characters as `markupsafe.escape`, but maybe as a plain string."""
    if type(value) is Markup or (type(value) is str and not _find_special(value)):
        return value
    return str(value) if type(value) is int else escape(value)


def join_markup(parts: Sequence[str]) -> Markup:
    """The same as `Markup().join(parts)`."""
    return as_markup("".join(parts if _ONLY_MARKUP.issuperset(map(type, parts)) else map(escaped, parts)))
