"""Names and other text that people type: any script, but nothing that cannot be shown."""

import unicodedata

from app.domain.errors import Invalid
from app.domain.room import DELETED
from app.services.errors import CommonReason
from app.storage.users.name_keys import BLANKS, name_key
from app.storage.users.name_keys import MAX_PLAYER_NAME_LENGTH as MAX_PLAYER_NAME_LENGTH

MAX_ROOM_NAME_LENGTH = 60

# These would reverse the text that follows a name. Joiners are allowed: Persian and emoji need them.
_DIRECTION_CONTROLS = frozenset(map(chr, (*range(0x202A, 0x202F), *range(0x2066, 0x206A))))


def clean_name(text: str, longest: int = MAX_PLAYER_NAME_LENGTH) -> str:
    name = " ".join(text.split())
    # Normalising takes quadratic time on a run of accents. It joins at most four characters into one.
    if len(name) <= 4 * longest:
        name = unicodedata.normalize("NFC", name)
    if len(name) > longest:
        raise Invalid(CommonReason.NAME_TOO_LONG, most=longest, length=len(name))
    if character := _first_unprintable(name):
        raise Invalid(CommonReason.NAME_UNPRINTABLE, character=character)
    if is_blank(name):
        raise Invalid(CommonReason.NAME_EMPTY)
    return name


def clean_player_name(text: str) -> str:
    name = clean_name(text)
    if name_key(name) == name_key(DELETED):
        raise Invalid(CommonReason.NAME_RESERVED)
    return name


def clean_text(text: str, longest: int) -> str:
    """For a message or a note. Pasted text often holds direction controls, so they are dropped, not refused."""
    text = "".join(each for each in text.replace("\r\n", "\n") if each not in _DIRECTION_CONTROLS)
    if len(text) > longest:
        raise Invalid(CommonReason.TEXT_TOO_LONG, most=longest, length=len(text))
    if character := _first_unprintable("".join(text.split())):
        raise Invalid(CommonReason.TEXT_UNPRINTABLE, character=character)
    return text


def is_blank(text: str) -> bool:
    return not any(map(_is_visible, text))


def _first_unprintable(text: str) -> str | None:
    bad = (each for each in text if unicodedata.category(each) in ("Cc", "Cs") or each in _DIRECTION_CONTROLS)
    return next((f"U+{ord(each):04X}" for each in bad), None)


def _is_visible(character: str) -> bool:
    category = unicodedata.category(character)
    return category[0] not in "MZ" and category != "Cf" and character not in BLANKS


def lookup_key(name: str) -> str:
    """Returns the key for looking up a name. An invalid name gets a key that matches nobody."""
    try:
        return name_key(clean_name(name))
    except Invalid:
        return ""
