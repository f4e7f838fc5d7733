"""An edition that is being written. It may have mistakes, and is kept all the same."""

import json
from contextlib import suppress
from functools import lru_cache
from typing import NamedTuple

from app.domain.catalogue import format_of
from app.domain.editions import shapes
from app.domain.editions.export import export_edition
from app.domain.editions.file import EditionFile
from app.domain.editions.problems import BadEdition, EditionReason, Problem, mistake
from app.domain.editions.reading import MAX_EDITION_BYTES, check_edition, read_edition, warnings_of
from app.domain.editions.shapes import Data, ListOf, MapOf, OneOrMore, Shape, Struct
from app.domain.errors import Invalid, Reason, translatable
from app.input_limits import EDITION_DRAFT


class DraftReason(Reason):
    DRAFT_UNREADABLE = translatable("The server could not read this draft, so it is not saved.")


class DraftContent(NamedTuple):
    # None for a text that has not been a valid edition yet.
    game: str | None
    # The file's text if `is_toml`. Otherwise the data of the editor's forms, as JSON.
    text: str
    is_toml: bool

    @property
    def data(self) -> Data:
        assert not self.is_toml
        data: Data = json.loads(self.text)
        return data


class Findings(NamedTuple):
    # None if the draft has a mistake.
    file: EditionFile | None
    # Mistakes first, then warnings.
    problems: tuple[Problem, ...]

    def require_file(self) -> EditionFile:
        if self.file is None:
            raise BadEdition(self.problems)
        return self.file


def as_form_data(file: EditionFile) -> DraftContent:
    return DraftContent(file.game, file.json, is_toml=False)


def as_toml(content: DraftContent) -> DraftContent:
    """Works in spite of mistakes."""
    if content.is_toml:
        return content
    assert content.game is not None
    return DraftContent(content.game, export_edition(EditionFile.of(content.game, content.data)), is_toml=True)


def with_text(content: DraftContent, text: str) -> DraftContent:
    """Refuses only what could not be stored, or opened in the editor again."""
    if len(text.encode()) > MAX_EDITION_BYTES:
        raise BadEdition([mistake((), EditionReason.EDITION_TOO_LARGE, most=MAX_EDITION_BYTES // 1000)])
    if "\0" in text:
        raise BadEdition([mistake((), EditionReason.EDITION_NOT_TEXT)])
    changed = content._replace(text=text.replace("\r\n", "\n"))
    if content.is_toml:
        file = check(changed).file
        return changed._replace(game=file.game) if file else changed
    assert content.game is not None
    EDITION_DRAFT.check_json(text.encode())
    with suppress(ValueError):
        data = json.loads(text)
        # A lone surrogate fails here.
        json.dumps(data, ensure_ascii=False).encode()
        if _has_structure(format_of(content.game).shape, data) and data.get("game") == content.game:
            return changed
    raise Invalid(DraftReason.DRAFT_UNREADABLE)


@lru_cache(maxsize=16)
def check(content: DraftContent) -> Findings:
    try:
        file = read_edition(content.text.encode()) if content.is_toml else check_edition(content.data)
    except BadEdition as bad:
        return Findings(None, (*bad.problems, *_warnings_beside_mistakes(content)))
    return Findings(file, tuple(warnings_of(file)))


def name_of(content: DraftContent) -> str | None:
    """None while the name cannot be read."""
    if content.is_toml:
        file = check(content).file
        return file.name if file else None
    try:
        return str(shapes.read(shapes.Name(), content.data["name"]))
    except BadEdition:
        return None


def _warnings_beside_mistakes(content: DraftContent) -> list[Problem]:
    if content.game is not None and not content.is_toml:
        with suppress(BadEdition):
            return warnings_of(EditionFile.of(content.game, shapes.read(format_of(content.game).shape, content.data)))
    return []


def _has_structure(shape: Shape, value: object) -> bool:
    """Whether every table and list is where the format has one. The values in them may be wrong."""
    match shape, value:
        case Struct(keys), dict():
            is_whole = all(name in value for name, key in keys.items() if key.required)
            return is_whole and all(
                name in keys and _has_structure(keys[name].shape, each) for name, each in value.items()
            )
        case MapOf(value=inner), dict():
            return all(_has_structure(inner, each) for each in value.values())
        case ListOf(item) | OneOrMore(item), list():
            return all(_has_structure(item, each) for each in value)
    return not isinstance(shape, Struct | MapOf | ListOf) and isinstance(value, str | int | float)
