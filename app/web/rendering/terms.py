"""Describes a room's terms, and the changes to them that a player is asked to agree to."""

import json
from typing import Any, NamedTuple

from app.domain.catalogue import game_named
from app.domain.game_clock import TimeControl
from app.domain.room import Room
from app.domain.terms import OPTION_PREFIX, changes_for, terms_of
from app.web.games.registry import PRESENTERS
from app.web.i18n.durations import describe_clocks, describe_pace, describe_time_control
from app.web.i18n.translator import Translator

_MAIN_TERMS = ("seats", "variant", "rated", "public")


class TermChange(NamedTuple):
    title: str
    old: str
    new: str


def describe_terms(translator: Translator, room: Room) -> list[tuple[str, str]]:
    """The title and value of each term that a player chooses a room by."""
    terms = json.loads(terms_of(room))
    offered = game_named(room.setup.game).option_choices(room.setup.source, room.setup.seats)
    options = [OPTION_PREFIX + name for name, choices in offered.items() if len(choices) > 1]
    described = [_describe(translator, room, name, terms[name]) for name in (*_MAIN_TERMS, *options)]
    return [(translator.gettext("Pace"), describe_clocks(translator, room)), *described]


def describe_changes(translator: Translator, room: Room, seat: int) -> list[TermChange]:
    described = []
    for name, (old, new) in changes_for(room, seat).items():
        title, new_text = _describe(translator, room, name, new)
        described.append(TermChange(title, _describe(translator, room, name, old)[1], new_text))
    return described


def _describe(translator: Translator, room: Room, name: str, value: Any) -> tuple[str, str]:
    """A term that has no wording here is shown by its name and plain value."""
    gettext, setup, presenter = translator.gettext, room.setup, PRESENTERS[room.setup.game]
    if name == "turn_seconds":
        return gettext("Pace"), describe_pace(translator, value)
    if name == "time_control":
        return gettext("Game clock"), describe_time_control(translator, value and TimeControl(**value))
    if name == "public":
        return gettext("Who can join"), gettext("Public") if value else gettext("Unlisted")
    if name == "game":
        return gettext("Game"), PRESENTERS[value].title
    if name == "variant" and value in presenter.variants(translator):
        return gettext("Variant"), presenter.variants(translator)[value].name
    option = name.removeprefix(OPTION_PREFIX)
    offered = game_named(setup.game).option_choices(setup.source, setup.seats)
    if option != name and option in offered and value is not None:
        return presenter.option_title(translator, option), presenter.choice_name(translator, option, value)
    titles = {
        "seats": gettext("Seats"),
        "rated": gettext("Rated"),
        "edition": gettext("Edition"),
        "rules": gettext("Rules"),
        "variant": gettext("Variant"),
    }
    if isinstance(value, bool):
        value = gettext("Yes") if value else gettext("No")
    return titles.get(name, option.replace("_", " ").capitalize()), "–" if value is None else str(value)
