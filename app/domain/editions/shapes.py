"""Describes the values of a format. The checks, the JSON Schema and an export's comments all come from it."""

import re
import unicodedata
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from typing import Any, NamedTuple, Protocol

from app.domain.editions.problems import MAX_PROBLEMS, BadEdition, EditionReason, Place, Problem, mistake, unknown

Data = dict[str, Any]

MAX_ID_LENGTH = 30
MAX_NAME_LENGTH = 40
ID_PATTERN = f"[a-z][a-z0-9-]{{0,{MAX_ID_LENGTH - 1}}}"
# `str.isprintable` rejects the zero-width joiners, but Persian and emoji need them.
_JOINERS = "\u200c\u200d"


class Problems(list[Problem]):
    def add(self, problem: Problem) -> None:
        """Gives up at the limit, so that a file full of mistakes is refused quickly."""
        self.append(problem)
        if len(self) >= MAX_PROBLEMS:
            raise BadEdition(self)


class Shape(Protocol):
    def read(self, value: object, place: Place, problems: Problems) -> Any:
        """Returns the value in its canonical form. The result means nothing if a problem was added."""

    def schema(self) -> Data: ...


def read(shape: Shape, value: object) -> Any:
    """Returns the value in its canonical form, or raises `BadEdition`."""
    problems = Problems()
    result = shape.read(value, (), problems)
    if problems:
        raise BadEdition(problems)
    return result


def folded(word: object) -> str:
    """Letter case, and spaces around it, carry no meaning in a key or word."""
    return str(word).strip().lower()


@dataclass(frozen=True)
class Number:
    least: int
    most: int

    def read(self, value: object, place: Place, problems: Problems) -> object:
        if type(value) is not int or not self.least <= value <= self.most:
            problems.add(mistake(place, EditionReason.NOT_A_NUMBER, least=self.least, most=self.most))
        return value

    def schema(self) -> Data:
        return {"type": "integer", "minimum": self.least, "maximum": self.most}


class Degrees:
    def read(self, value: object, place: Place, problems: Problems) -> float | None:
        if isinstance(value, int | float) and not isinstance(value, bool) and -180 <= value <= 180:
            return float(value)
        problems.add(mistake(place, EditionReason.NOT_A_DEGREE))
        return None

    def schema(self) -> Data:
        return {"type": "number", "minimum": -180, "maximum": 180}


class Boolean:
    def read(self, value: object, place: Place, problems: Problems) -> object:
        if not isinstance(value, bool):
            problems.add(mistake(place, EditionReason.NOT_A_FLAG))
        return value

    def schema(self) -> Data:
        return {"type": "boolean"}


class Name:
    def read(self, value: object, place: Place, problems: Problems) -> str:
        name = unicodedata.normalize("NFC", " ".join(value.split())) if isinstance(value, str) else ""
        if not 0 < len(name) <= MAX_NAME_LENGTH or not all(each.isprintable() or each in _JOINERS for each in name):
            problems.add(mistake(place, EditionReason.NOT_A_NAME, most=MAX_NAME_LENGTH))
        return name

    def schema(self) -> Data:
        return {"type": "string", "minLength": 1, "maxLength": MAX_NAME_LENGTH}


class Id:
    def read(self, value: object, place: Place, problems: Problems) -> str:
        word = folded(value) if isinstance(value, str) else ""
        if not re.fullmatch(ID_PATTERN, word):
            problems.add(mistake(place, EditionReason.NOT_AN_ID, most=MAX_ID_LENGTH))
        return word

    def schema(self) -> Data:
        return {"type": "string", "pattern": f"^{ID_PATTERN}$"}


@dataclass(frozen=True)
class Word:
    choices: Sequence[str]

    def read(self, value: object, place: Place, problems: Problems) -> str | None:
        if not isinstance(value, str):
            problems.add(mistake(place, EditionReason.NOT_A_WORD, example=str(self.choices[0])))
            return None
        if folded(value) not in self.choices:
            problems.add(unknown(place, folded(value), list(map(str, self.choices))))
        return folded(value)

    def schema(self) -> Data:
        return {"enum": list(map(str, self.choices))}


def _has_length(entries: int, least: int, most: int, place: Place, problems: Problems) -> bool:
    if least == most != entries:
        problems.add(mistake(place, EditionReason.NOT_THE_LENGTH, given=entries, wanted=most))
    elif not least <= entries <= most:
        problems.add(mistake(place, EditionReason.WRONG_LENGTH, given=entries, least=least, most=most))
    return least <= entries <= most


@dataclass(frozen=True)
class ListOf:
    item: Shape
    least: int
    most: int
    unique: bool = False

    def read(self, value: object, place: Place, problems: Problems) -> list[Any] | None:
        if not isinstance(value, list | tuple):
            problems.add(mistake(place, EditionReason.NOT_A_LIST))
            return None
        if not _has_length(len(value), self.least, self.most, place, problems):
            return None
        before = len(problems)
        items = [self.item.read(each, (*place, index), problems) for index, each in enumerate(value)]
        if self.unique and len(problems) == before:
            for index, each in enumerate(items):
                if each in items[:index]:
                    problems.add(mistake((*place, index), EditionReason.GIVEN_TWICE, given=str(each)))
        return items

    def schema(self) -> Data:
        schema = {"type": "array", "items": self.item.schema(), "minItems": self.least, "maxItems": self.most}
        return schema | {"uniqueItems": True} if self.unique else schema


@dataclass(frozen=True)
class OneOrMore:
    """One number for all cases, or a list with one for each. A short list's last number holds for the rest."""

    item: Number
    most: int

    def read(self, value: object, place: Place, problems: Problems) -> object:
        shape = ListOf(self.item, 1, self.most) if isinstance(value, list | tuple) else self.item
        return shape.read(value, place, problems)

    def schema(self) -> Data:
        return {"anyOf": [self.item.schema(), ListOf(self.item, 1, self.most).schema()]}


def number_for(case: int, value: int | Sequence[int]) -> int:
    """Picks from a value of `OneOrMore`."""
    return value if isinstance(value, int) else value[min(case, len(value) - 1)]


def _entries(table: Mapping[Any, Any], place: Place, problems: Problems) -> Iterator[tuple[str, object]]:
    seen = set()
    for given, value in table.items():
        if (key := folded(given)) in seen:
            problems.add(mistake((*place, key), EditionReason.GIVEN_TWICE, given=key[:MAX_ID_LENGTH]))
        seen.add(key)
        yield key, value


@dataclass(frozen=True)
class MapOf:
    """A table whose keys the author chooses. Their order is kept."""

    key: Id | Word
    value: Shape
    least: int
    most: int

    def read(self, value: object, place: Place, problems: Problems) -> Data | None:
        if not isinstance(value, Mapping):
            problems.add(mistake(place, EditionReason.NOT_A_TABLE))
            return None
        # A table with fixed words for keys is better refused by naming the wrong one.
        entries = len(value) if isinstance(self.key, Id) or len(value) <= len(self.key.choices) else self.most
        if not _has_length(entries, self.least, self.most, place, problems):
            return None
        table = {}
        for key, each in _entries(value, place, problems):
            self.key.read(key, (*place, key), problems)
            table[key] = self.value.read(each, (*place, key), problems)
        return table

    def schema(self) -> Data:
        return {
            "type": "object",
            "propertyNames": self.key.schema(),
            "additionalProperties": self.value.schema(),
            "minProperties": self.least,
            "maxProperties": self.most,
        }


class Key(NamedTuple):
    shape: Shape
    meaning: str
    required: bool = True


def optional(shape: Shape, meaning: str) -> Key:
    return Key(shape, meaning, required=False)


@dataclass(frozen=True, eq=False)
class Struct:
    """A table with fixed keys. They are put in this order."""

    keys: Mapping[str, Key]

    def all_optional(self) -> "Struct":
        return Struct({name: key._replace(required=False) for name, key in self.keys.items()})

    def read(self, value: object, place: Place, problems: Problems) -> Data | None:
        if not isinstance(value, Mapping):
            problems.add(mistake(place, EditionReason.NOT_A_TABLE))
            return None
        table, misspelt = {}, set()
        for name, each in _entries(value, place, problems):
            if name in self.keys:
                table[name] = self.keys[name].shape.read(each, (*place, name), problems)
            else:
                problems.add(unknown((*place, name), name, self.keys, is_key=True))
                misspelt.add(problems[-1].suggestion)
        for name, key in self.keys.items():
            if key.required and name not in table and name not in misspelt:
                problems.add(mistake((*place, name), EditionReason.KEY_MISSING, key=name))
        return {name: table[name] for name in self.keys if name in table}

    def schema(self) -> Data:
        return {
            "type": "object",
            "properties": {name: {"description": key.meaning} | key.shape.schema() for name, key in self.keys.items()},
            "required": [name for name, key in self.keys.items() if key.required],
            "additionalProperties": False,
        }
