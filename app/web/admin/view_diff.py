"""What a move changed: the difference between two views, as the API would give them."""

from collections import Counter
from collections.abc import Iterator, Mapping
from typing import Any, NamedTuple

from pydantic_core import to_json, to_jsonable_python

_MAX_VALUE_LENGTH = 80
_SHORT_LIST = 4


class Difference(NamedTuple):
    path: str
    # For a long list, these are the removed and the added items, and either may be empty.
    before: str
    after: str


def differences(before: Mapping[str, object], after: Mapping[str, object]) -> list[Difference]:
    return list(_diff("", to_jsonable_python(before), to_jsonable_python(after)))


def _diff(path: str, before: Any, after: Any) -> Iterator[Difference]:
    if before == after:
        return
    if isinstance(before, dict) and isinstance(after, dict):
        for key in before | after:
            yield from _diff(f"{path}.{key}" if path else key, before.get(key), after.get(key))
    elif not (isinstance(before, list) and isinstance(after, list)):
        yield Difference(path, _format_value(before), _format_value(after))
    elif len(before) == len(after):
        for index, pair in enumerate(zip(before, after, strict=True)):
            yield from _diff(f"{path}.{index}", *pair)
    elif max(len(before), len(after)) <= _SHORT_LIST and not any(isinstance(each, dict) for each in before + after):
        yield Difference(path, _format_value(before), _format_value(after))
    else:
        old, new = Counter(map(_format_value, before)), Counter(map(_format_value, after))
        yield Difference(path, _format_items(old - new), _format_items(new - old))


def _format_items(items: Counter[str]) -> str:
    return ", ".join(items.elements())


def _format_value(value: object) -> str:
    text = "–" if value is None else to_json(value).decode().replace('"', "").replace(",", ", ")
    return text if len(text) <= _MAX_VALUE_LENGTH else text[: _MAX_VALUE_LENGTH - 1] + "…"
