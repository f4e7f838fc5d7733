"""Pictures for the cards that `portraits.svg` has none for. A card's id picks its parts, so it never changes."""

import random
import re
from functools import cache
from typing import NamedTuple

from app.domain.murano.edition import Edition
from app.paths import TEMPLATES

_BACKGROUNDS = ("#f7dca0", "#e8b7d0", "#a8dcea", "#b5d48a", "#e9b48a", "#b8cdea", "#8fcfd0", "#d3bde6")
_SKINS = ("#f9d5b4", "#e8b48a", "#b0724a", "#8a5636")
_CLOTHS = ("#3f9f8f", "#4b5aa8", "#cf6339", "#d23b3b", "#6a2f7d", "#43a862", "#24406e", "#c9962a")
_HAIRS = ("#3b2a28", "#b9482f", "#d8d8d8", "#d9a05b", "#6b4226")
# The parts behind the head, and those in front of it.
_HAIRSTYLES = (
    ((), ("short",)),
    ((), ("short", "beard")),
    ((), ("parted", "whiskers")),
    (("long",), ("parted",)),
    (("bun",), ("parted",)),
    (("curls",), ("short",)),
)
_HATS = ("", "", "tricorn", "brim", "cap", "beret")
_BUILDINGS = ("special", "palace", "shop", "factory")


class Portrait(NamedTuple):
    id: str
    background: str
    skin: str
    # From back to front: each part, and its colour.
    parts: list[tuple[str, str]]


class Facade(NamedTuple):
    id: str
    background: str
    building: str
    initial: str


@cache
def _drawn() -> frozenset[str]:
    sprite = (TEMPLATES / "games/murano/portraits.svg").read_text(encoding="utf-8")
    return frozenset(re.findall(r'id="face-([a-z-]+)"', sprite))


def page_context(edition: Edition) -> dict[str, object]:
    return {
        "portraits": [_portrait(card) for card in edition.characters if card not in _drawn()],
        "facades": [_facade(card.id, card.name) for card in edition.specials.values() if card.id not in _drawn()],
    }


def _portrait(card: str) -> Portrait:
    pick = random.Random(card).choice
    (behind, before), hair, hat = pick(_HAIRSTYLES), pick(_HAIRS), pick(_HATS)
    parts = [("body", pick(_CLOTHS)), *((part, hair) for part in behind), (pick(("collar", "jabot")), "none")]
    parts += [("head", "none"), *((part, hair) for part in before), *([(hat, pick(_CLOTHS))] if hat else [])]
    return Portrait(card, pick(_BACKGROUNDS), pick(_SKINS), parts)


def _facade(card: str, name: str) -> Facade:
    pick = random.Random(card).choice
    return Facade(card, pick(_BACKGROUNDS), pick(_BUILDINGS), name[0].upper())
