"""What people may call themselves and their rooms: any script, but nothing that cannot be shown."""

import unicodedata

from app.domain.errors import Invalid
from app.services.errors import Why

LONGEST_PLAYER_NAME = 40
LONGEST_ROOM_NAME = 60

# These would turn round the text after the name. Joiners stay: Persian and emoji need them.
_DIRECTION_CONTROLS = frozenset(map(chr, (*range(0x202A, 0x202F), *range(0x2066, 0x206A))))
# Letters and symbols that draw nothing.
_BLANKS = frozenset("\u115f\u1160\u2800\u3164\uffa0")


def clean_name(text: str, longest: int = LONGEST_PLAYER_NAME) -> str:
    name = " ".join(unicodedata.normalize("NFC", text).split())
    if len(name) > longest:
        raise Invalid(Why.NAME_TOO_LONG, most=longest, length=len(name))
    for character in name:
        if unicodedata.category(character) in ("Cc", "Cs") or character in _DIRECTION_CONTROLS:
            raise Invalid(Why.NAME_UNPRINTABLE, character=f"U+{ord(character):04X}")
    if not any(map(_is_visible, name)):
        raise Invalid(Why.NAME_EMPTY)
    return name


def _is_visible(character: str) -> bool:
    category = unicodedata.category(character)
    return category[0] not in "MZ" and category != "Cf" and character not in _BLANKS
