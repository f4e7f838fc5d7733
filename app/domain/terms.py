"""A room's terms: the settings that players agree to by taking a seat, and are asked about when they change."""

import hashlib
import json
from dataclasses import asdict, fields, replace
from typing import Any

from app.domain.catalogue import game_named
from app.domain.room import Room, Seat

# Every other field of `Room`, and every field of its `Setup`, is a term. So a new setting needs consent by default.
_NOT_TERMS = frozenset(
    {"id", "name", "host_id", "created_at", "seats", "status", "version", "message_count"}
    | {"rematch_id", "auto_start", "forked", "tournament_id"}
)
OPTION_PREFIX = "options."


def terms_of(room: Room) -> str:
    """Returns the terms as canonical JSON: a flat object, with one key for each of the game's options."""
    terms = {field.name: getattr(room, field.name) for field in fields(room) if field.name not in _NOT_TERMS}
    terms |= asdict(replace(terms.pop("setup"), edition_file=None))
    del terms["edition_file"]
    if file := room.setup.edition_file:
        terms["edition_file"] = {"name": file.name, "digest": file.digest}
    # An option that is left out means the same as its default.
    offered = game_named(room.setup.game).option_choices(room.setup.source, room.setup.seats)
    options = {name: choices[0] for name, choices in offered.items()} | terms.pop("options")
    terms |= {OPTION_PREFIX + name: choice for name, choice in options.items()}
    return json.dumps(terms, sort_keys=True, default=asdict)


def digest_of(room: Room) -> str:
    """Identifies the terms in a form, so that a click agrees only to what the page showed."""
    return hashlib.sha256(terms_of(room).encode()).hexdigest()[:16]


def changes_for(room: Room, seat: int) -> dict[str, tuple[Any, Any]]:
    """Returns the old and the new value of each term that the seat's player has not agreed to."""
    new = json.loads(terms_of(room))
    agreed = room.seats[seat].agreed_terms
    old = new if agreed is None else json.loads(agreed)
    return {name: (old.get(name), new.get(name)) for name in new | old if old.get(name) != new.get(name)}


def with_consent_asked(before: Room, after: Room, author: int) -> Room:
    """Marks the players who have not agreed to the terms of `after`. Going back to their terms needs no consent."""
    old, new = terms_of(before), terms_of(after)

    def marked(number: int, seat: Seat) -> Seat:
        agreed = new if number == author or seat.user.bot or seat.user.companion_of else seat.agreed_terms or old
        return replace(seat, agreed_terms=None if agreed == new else agreed)

    return replace(after, seats=tuple(marked(number, seat) for number, seat in enumerate(after.seats)))


def with_consent_given(room: Room, number: int) -> Room:
    return room.with_seat(number, replace(room.seats[number], agreed_terms=None))
