"""Errors as data: a stable code and its parameters, which the web layer words in the user's language."""

from enum import Enum


def translatable(text: str) -> str:
    """Marks text for the message catalogue without translating it yet."""
    return text


class Reason(Enum):
    """A member's name is its code; its value is the English wording, and the catalogue's key."""

    @property
    def code(self) -> str:
        return self.name.lower()


def _printable(text: str) -> str:
    """Replaces unprintable characters: errors often quote bad input, which must not upset a terminal or encoder."""
    return text if text.isprintable() else "".join(each if each.isprintable() else "\ufffd" for each in text)


def _listed(words: tuple[Reason, ...]) -> str:
    *first, last = (str(word.value) for word in words)
    return f"{', '.join(first)} and {last}" if first else last


class Refusal(Exception):
    def __init__(self, reason: Reason, **facts: "int | str | Refusal | tuple[Reason, ...]") -> None:
        """A tuple is a list of words, each of which is translated."""
        self.reason = reason
        self.facts = {name: _printable(fact) if isinstance(fact, str) else fact for name, fact in facts.items()}

    def __str__(self) -> str:
        facts = {name: _listed(fact) if isinstance(fact, tuple) else fact for name, fact in self.facts.items()}
        return str(self.reason.value).format(**facts)


class Invalid(Refusal):
    """The request is invalid in any state."""


class Conflict(Refusal):
    """The request conflicts with the current state."""


class MalformedMove(Invalid):
    """The text is no move in the game's notation."""


class IllegalMove(Invalid):
    """The rules forbid the move here."""


class ImpossibleDraw(Invalid):
    """The recorded draws do not fit what chance could have given."""


class OutOfTurn(Conflict):
    """The game does not wait for this seat."""
