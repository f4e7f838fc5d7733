"""Writes an edition as TOML with comments that explain each key, and a game's format as a JSON Schema."""

import textwrap
from collections.abc import Iterator
from typing import Any

import tomlkit
from tomlkit.items import Array, Table

from app.domain.catalogue import format_of
from app.domain.editions.file import EditionFile
from app.domain.editions.shapes import Data, MapOf, Shape, Struct

_WIDTH = 116
_LONGEST_INLINE_TABLE = 200
_WORDS_PER_LINE = 6


def json_schema(game_id: str) -> Data:
    heading = {"$schema": "http://json-schema.org/draft-07/schema#", "title": f"An edition of {game_id.title()}"}
    return heading | format_of(game_id).shape.schema()


def export_edition(file: EditionFile) -> str:
    document = tomlkit.document()
    _comment(document, f"An edition of {file.game.title()}. Check it with `murano edition check FILE`.")
    _fill(document, format_of(file.game).shape, file.data, explain=True, is_top=True)
    return document.as_string()


def _comment(into: tomlkit.TOMLDocument | Table, text: str) -> None:
    indent = text[: len(text) - len(text.lstrip())]
    for line in textwrap.wrap(text, _WIDTH, subsequent_indent=indent * 2):
        into.add(tomlkit.comment(line))


def _fill(into: tomlkit.TOMLDocument | Table, shape: Shape, data: Data, explain: bool, is_top: bool = False) -> None:
    """Plain values come first, since TOML reads all after a table's heading as part of that table."""
    keys = shape.keys if isinstance(shape, Struct) and explain else {}
    sections = {name: each for name, each in data.items() if _is_section(each, is_top or name in keys)}
    if sections and isinstance(shape, MapOf):
        # The order of these entries matters, so either all are sections or none.
        sections = data
    for name, value in data.items():
        if name not in sections:
            if name in keys:
                _comment(into, keys[name].meaning)
            into.add(name, _inline(value))
    for name, key in keys.items():
        if name not in data:
            _comment(into, f"Not set, `{name}`: {key.meaning}")
            for line in _legend(key.shape) if is_top else ():
                _comment(into, line)
    for name, value in sections.items():
        assert isinstance(shape, Struct | MapOf)
        inner = shape.keys[name].shape if isinstance(shape, Struct) else shape.value
        section = tomlkit.table(is_super_table=False)
        if name in keys:
            for line in (keys[name].meaning, *(_legend(inner) if isinstance(inner, MapOf) else ())):
                _comment(section, line)
        _fill(section, inner, value, explain=name in keys)
        into.add(name, section)


def _legend(shape: Shape) -> Iterator[str]:
    """Explains a table's keys once, for all the entries that have them."""
    if isinstance(shape, MapOf):
        yield from _legend(shape.value)
    elif isinstance(shape, Struct):
        yield from (f"  {name}: {key.meaning}" for name, key in shape.keys.items())


def _is_section(value: object, always: bool) -> bool:
    if not isinstance(value, dict):
        return False
    text = _inline(value).as_string()
    return always or len(text) > _LONGEST_INLINE_TABLE or "\n" in text


def _inline(value: Any) -> Any:
    if isinstance(value, dict):
        table = tomlkit.inline_table()
        table.update({name: _inline(each) for name, each in value.items()})
        return table
    if not (value and isinstance(value, list) and all(isinstance(each, str) for each in value)):
        return tomlkit.item(value)
    # A map's rows stand one below the other, so that they show the island.
    if not any(map(str.isalnum, "".join(value))):
        return _in_lines(value, 1)
    return _in_lines(value, _WORDS_PER_LINE) if len(value) > 2 * _WORDS_PER_LINE else tomlkit.item(value)


def _in_lines(words: list[str], per_line: int) -> Array:
    array = tomlkit.array()
    for start in range(0, len(words), per_line):
        array.add_line(*words[start : start + per_line], indent="  ")
    array.add_line(indent="")
    return array
