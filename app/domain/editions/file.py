"""An edition as its author wrote it, and what a game provides so that such files can be checked."""

import hashlib
import json
import tomllib
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from functools import cache
from importlib.resources import files
from typing import Protocol

from app.domain.editions import shapes
from app.domain.editions.problems import Problem
from app.domain.editions.shapes import Data, Struct


@dataclass(frozen=True, slots=True)
class EditionFile:
    """A checked edition, for all variants and numbers of players. Two are equal if they say the same."""

    game: str
    id: str
    name: str
    # The whole content. The order of its keys matters, so store it as text.
    json: str = field(repr=False)

    @classmethod
    def of(cls, game: str, data: Data) -> "EditionFile":
        content = {"game": game} | data
        return cls(game, data["id"], data["name"], json.dumps(content, ensure_ascii=False, separators=(",", ":")))

    @property
    def digest(self) -> str:
        """A checksum of the content. It tells the versions of an edition apart."""
        return hashlib.sha256(self.json.encode()).hexdigest()[:32]

    @property
    def data(self) -> Data:
        """A new copy of the content."""
        data: Data = json.loads(self.json)
        return data


# The house rule that lists the cards that are not used.
LEAVE_OUT = "leave_out"

# The id of an edition that ships, or the file of any edition.
EditionSource = str | EditionFile


class EditionFormat(Protocol):
    @property
    def shape(self) -> Struct: ...

    def file(self, edition: EditionSource) -> EditionFile: ...

    def problems(self, file: EditionFile, house_rules: Data) -> Iterable[Problem]:
        """What is wrong between values that each have the right shape, in any variant and with any number of seats."""

    def house_rules(self, file: EditionFile) -> Struct:
        """The options that change this edition for one game."""

    def cards(self, file: EditionFile) -> Sequence[str]:
        """The ids of the cards that a house rule may leave out."""

    def usual_rules(self, file: EditionFile, variant: str, seats: int) -> Data:
        """The value that each house rule has if it is not given."""

    def summary(self, file: EditionFile, seats: int) -> dict[str, int]:
        """How many there are of each kind of thing, by its English name."""


@cache
def shipped_file(game: str, shape: Struct, package: str, edition_id: str) -> EditionFile:
    data = tomllib.loads(files(package).joinpath(f"{edition_id}.toml").read_text(encoding="utf-8"))
    return EditionFile.of(game, shapes.read(shape, data))
