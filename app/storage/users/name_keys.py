"""Normalises names, so that look-alikes count as the same name."""

import unicodedata
from functools import lru_cache

MAX_PLAYER_NAME_LENGTH = 40

# Letters of other scripts, digits and signs that pass for Latin letters, in either case. Keys are stored, so a change
# here needs a migration; for that reason it is no library's table.
_LOOK_ALIKES = str.maketrans(
    "авеіјкмнорстухѕһԁԛԝӏ" "αβεζηικμνορτυχ" "ıɑɡłøđ" "01i|",
    "abeljkmhopctyxshdqwl" "abezhlkmnoptyx" "laglod" "olll",
)  # fmt: skip
_SEPARATORS = frozenset("._-‐‑‒–—'’")
# Letters and symbols that draw nothing.
BLANKS = frozenset("\u115f\u1160\u2800\u3164\uffa0")


def name_key(name: str) -> str:
    """Equal for names that differ only in case, accents, spacing or letters that look alike."""
    # Cached, because every room that is loaded compares its players' names. A search may pass far longer text.
    return _cached_key(name) if len(name) <= MAX_PLAYER_NAME_LENGTH else _key(name)


def _key(name: str) -> str:
    letters = unicodedata.normalize("NFKD", unicodedata.normalize("NFKD", name).casefold())
    kept = "".join(each for each in letters if _tells_apart(each))
    return (kept or name).translate(_LOOK_ALIKES)


_cached_key = lru_cache(maxsize=4096)(_key)


def _tells_apart(character: str) -> bool:
    category = unicodedata.category(character)
    if category[0] == "M":
        # In the scripts of South and East Asia a mark is a vowel or a tone, and makes another name.
        return "\u0900" <= character <= "\u109f" or character in "\u3099\u309a"
    return category[0] != "Z" and category != "Cf" and character not in BLANKS and character not in _SEPARATORS
