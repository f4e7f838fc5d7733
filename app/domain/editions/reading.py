"""Reads and checks the edition of any game, from a file's bytes or from data. Each function raises `BadEdition`."""

import re
import tomllib
from collections.abc import Iterable, Mapping
from typing import Any

from app import textfiles
from app.domain.catalogue import EDITION_FORMATS, GAMES, format_of
from app.domain.editions import shapes
from app.domain.editions.file import EditionFile
from app.domain.editions.problems import BadEdition, EditionReason, Place, Problem, mistake

MAX_EDITION_BYTES = 200_000
MAX_NESTING = 12

# The parser's time grows with the square of a dotted key's parts, so long ones are refused before it runs.
_KEY_PART = r"""\.[ \t]*+(?:[\w-]++|"(?:[^"\\\n]|\\.)*+"|'[^'\n]*+')[ \t]*+"""
_DEEP_KEY = re.compile(f"(?:{_KEY_PART}){{{MAX_NESTING}}}")
_PARSER_PLACE = re.compile(r" \(at (?:line (\d+), column \d+|end of document)\)$")


def shipped_editions() -> dict[str, EditionFile]:
    return {
        edition: edition_format.file(edition)
        for game, edition_format in EDITION_FORMATS.items()
        for edition in GAMES[game].editions
    }


def read_edition(content: bytes) -> EditionFile:
    """Reads a TOML file. Its problems have lines."""
    text = _decode(content)
    data = _parse(text)
    try:
        return check_edition(data)
    except BadEdition as bad:
        # Comments are dropped, so that a key is not found in one.
        bare = re.sub(r"(?m)^[ \t]*+#.*", "", text)
        raise BadEdition([each._replace(line=_line_of(each.place, bare)) for each in bad.problems]) from None


def check_edition(data: object) -> EditionFile:
    """Checks a new edition, given as TOML or JSON would give it."""
    file = _shaped(data)
    problems = _mistakes(file)
    if shipped_editions().get(file.id, file) != file:
        problems.append(mistake(("id",), EditionReason.ID_SHIPS, given=file.id))
    return _unless(problems, file)


def carried_edition(data: object) -> EditionFile:
    """Checks the edition in a record. Its id may be one that a later release has shipped."""
    file = _shaped(data)
    return _unless(_mistakes(file), file)


def warnings_of(file: EditionFile) -> list[Problem]:
    """What is probably a mistake, though the edition can be played."""
    return [each for each in _problems(file) if each.is_warning]


def _unless(problems: list[Problem], file: EditionFile) -> EditionFile:
    if problems:
        raise BadEdition(problems)
    return file


def _mistakes(file: EditionFile) -> list[Problem]:
    return [each for each in _problems(file) if not each.is_warning]


def _problems(file: EditionFile) -> Iterable[Problem]:
    """A problem that recurs with another variant or number of seats is listed once."""
    found: dict[object, Problem] = {}
    for problem in format_of(file.game).problems(file, {}):
        found.setdefault((problem.place, problem.message.reason), problem)
    return found.values()


def _shaped(data: object) -> EditionFile:
    given = {shapes.folded(key): value for key, value in data.items()} if isinstance(data, Mapping) else {}
    formats = {game: edition_format.shape for game, edition_format in EDITION_FORMATS.items()}
    named = given.get("game")
    game = shapes.folded(named) if isinstance(named, str) else None
    if game is None or game not in formats:
        game = max(formats, key=lambda each: len(given.keys() & formats[each].keys))
    return EditionFile.of(game, shapes.read(formats[game], data))


def _refused(reason: EditionReason, line: int | None = None, **facts: int | str) -> BadEdition:
    return BadEdition([mistake((), reason, **facts)._replace(line=line)])


def _decode(content: bytes) -> str:
    if len(content) > MAX_EDITION_BYTES:
        raise _refused(EditionReason.EDITION_TOO_LARGE, most=MAX_EDITION_BYTES // 1000)
    try:
        return re.sub(r"\r\n?", "\n", textfiles.decode(content))
    except UnicodeDecodeError:
        raise _refused(EditionReason.EDITION_NOT_TEXT) from None


def _parse(text: str) -> dict[str, Any]:
    if deep := _DEEP_KEY.search(text):
        raise _refused(EditionReason.EDITION_TOO_DEEP, text.count("\n", 0, deep.start()) + 1, most=MAX_NESTING)
    try:
        data = tomllib.loads(text)
    except RecursionError:
        raise _refused(EditionReason.EDITION_TOO_DEEP, most=MAX_NESTING) from None
    except ValueError as error:
        place = _PARSER_PLACE.search(str(error))
        line = int(place[1] or text.rstrip().count("\n") + 1) if place else None
        # Text copied from a web page has them, and nobody can see them.
        if line and re.match(r"""[^"'#]*\xa0""", text.split("\n")[line - 1]):
            raise _refused(EditionReason.EDITION_ODD_SPACE, line) from None
        raise _refused(EditionReason.EDITION_NOT_TOML, line, cause=_PARSER_PLACE.sub("", str(error))[:80]) from None
    if not data:
        raise _refused(EditionReason.EDITION_EMPTY)
    return data


def _line_of(place: Place, text: str) -> int | None:
    """Finds each key of the place after the one before, since the parser keeps no positions."""
    at, first_table = None, re.search(r"(?im)^[ \t]*+\[[ \t]*+[a-z]", text)
    for step in place:
        if isinstance(step, int):
            break
        key = rf"""{re.escape(step[:100])}["']?[ \t]*+"""
        header = re.search(rf"""(?im)^[ \t]*+\[[ \t]*+["']?{key}[.\]]""", text) if at is None else None
        # A key at the top stands first on its line, and before any table.
        end = first_table.start() if first_table and at is None else len(text)
        before = r"""^[ \t]*+["']?""" if at is None else r"(?<![\w-])"
        found = header or re.compile(rf"(?im){before}{key}[=.\]]").search(text, at or 0, end)
        if found is None:
            break
        at = found.end()
    return None if at is None else text.count("\n", 0, at) + 1
