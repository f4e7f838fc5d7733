"""The mistakes in an edition, as data that a command can print and an editor can show beside a field."""

from collections.abc import Collection, Sequence
from difflib import get_close_matches
from typing import NamedTuple

from app.domain.errors import Invalid, Reason, Refusal, translatable

# The keys, and the indexes from 0, that lead to a value.
Place = tuple[str | int, ...]

MAX_PROBLEMS = 50
_MAX_QUOTED = 40
_MAX_LISTED = 12


class EditionReason(Reason):
    """Each says what is wrong, and what to do."""

    EDITION_TOO_LARGE = translatable("The file is over {most} kB. Is it the right file?")
    EDITION_EMPTY = translatable("The file is empty. Start from an exported edition.")
    EDITION_NOT_TEXT = translatable("The file is not text in UTF-8 or UTF-16. Save it as UTF-8.")
    EDITION_NOT_TOML = translatable(
        "This is not valid TOML: {cause}. Check quotes, commas and brackets. Write true and false in lower case."
    )
    EDITION_ODD_SPACE = translatable(
        "This line has a no-break space, which TOML does not allow. Type its spaces again."
    )
    EDITION_TOO_DEEP = translatable("Keys or lists are nested more than {most} levels deep. Remove some levels.")
    EDITION_UNREADABLE = translatable("“{given}” is neither an edition ({known}) nor a file that can be read.")
    ID_SHIPS = translatable("“{given}” is an edition that ships, and this file differs from it. Choose another id.")
    KEY_MISSPELT = translatable("There is no key “{given}” here. Did you mean “{nearest}”?")
    KEY_UNKNOWN = translatable("There is no key “{given}” here. Choose from: {known}.")
    WORD_MISSPELT = translatable("“{given}” is unknown here. Did you mean “{nearest}”?")
    WORD_UNKNOWN = translatable("“{given}” is unknown here. Choose from: {known}.")
    KEY_MISSING = translatable("The key “{key}” is missing. Add it.")
    GIVEN_TWICE = translatable("“{given}” is given twice. Remove one.")
    NOT_A_NUMBER = translatable("Write a whole number from {least} to {most}, without quotes.")
    NOT_A_DEGREE = translatable("Write a number of degrees, without quotes.")
    NOT_A_FLAG = translatable("Write true or false, without quotes.")
    NOT_A_WORD = translatable("Write a word in quotes, such as “{example}”.")
    NOT_A_NAME = translatable("Write a name of 1 to {most} characters in quotes, on one line.")
    NOT_AN_ID = translatable(
        "An id has up to {most} letters from a to z, digits and hyphens, and begins with a letter."
    )
    NOT_A_LIST = translatable("Write a list in square brackets.")
    NOT_A_TABLE = translatable("Write a table of keys and values.")
    WRONG_LENGTH = translatable("The number of entries is {given}. Make it {least} to {most}.")
    NOT_THE_LENGTH = translatable("The number of entries is {given}. Make it {wanted}.")
    PROBLEM_AT = translatable("{place}: {cause}")
    PROBLEM_ON_LINE = translatable("line {line}: {cause}")
    PROBLEM_AT_ON_LINE = translatable("line {line}, {place}: {cause}")
    BAD_EDITION = translatable("The edition has a mistake: {problem}")
    BAD_HOUSE_RULES = translatable("The house rules have a mistake: {problem}")


class Problem(NamedTuple):
    place: Place
    message: Refusal
    # A word that would probably be right in place of the unknown one.
    suggestion: str | None = None
    # The edition can be played in spite of it.
    is_warning: bool = False
    # From 1. Only a problem that was found in a text has one.
    line: int | None = None

    @property
    def key(self) -> str:
        """The place as people read it, such as `ring.spaces[3]`. Entries count from 0, as quays and seats do."""
        steps = (f"[{step}]" if isinstance(step, int) else f".{step[:_MAX_QUOTED]}" for step in self.place)
        return "".join(steps).removeprefix(".")

    @property
    def located(self) -> Refusal:
        """The message, after its line and place."""
        if self.line is None:
            return Refusal(EditionReason.PROBLEM_AT, place=self.key, cause=self.message) if self.place else self.message
        if not self.place:
            return Refusal(EditionReason.PROBLEM_ON_LINE, line=self.line, cause=self.message)
        return Refusal(EditionReason.PROBLEM_AT_ON_LINE, line=self.line, place=self.key, cause=self.message)


class BadEdition(Invalid):
    """Reads as its first problem, and holds them all."""

    def __init__(self, problems: Sequence[Problem], reason: Reason = EditionReason.BAD_EDITION) -> None:
        super().__init__(reason, problem=problems[0].located)
        self.problems = tuple(problems[:MAX_PROBLEMS])


def mistake(place: Place, reason: Reason, **facts: int | str) -> Problem:
    return Problem(place, Refusal(reason, **facts))


def warning(place: Place, reason: Reason, **facts: int | str) -> Problem:
    return Problem(place, Refusal(reason, **facts), is_warning=True)


def unknown(place: Place, given: str, known: Collection[str], is_key: bool = False) -> Problem:
    """Suggests the nearest known word, or lists some."""
    given = given[:_MAX_QUOTED]
    for nearest in get_close_matches(given, known, 1):
        reason = EditionReason.KEY_MISSPELT if is_key else EditionReason.WORD_MISSPELT
        return Problem(place, Refusal(reason, given=given, nearest=nearest), nearest)
    listed = ", ".join(list(known)[:_MAX_LISTED]) + (", …" if len(known) > _MAX_LISTED else "")
    return mistake(
        place, EditionReason.KEY_UNKNOWN if is_key else EditionReason.WORD_UNKNOWN, given=given, known=listed
    )
