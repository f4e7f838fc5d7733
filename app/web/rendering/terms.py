"""Describes a room's terms, and the changes to them that a player is asked to agree to."""

import json
from typing import Any, NamedTuple

from app.domain.catalogue import edition_file_of, game_named
from app.domain.editions.file import LEAVE_OUT
from app.domain.editions.reading import shipped_editions
from app.domain.game_clock import TimeControl
from app.domain.room import Room
from app.domain.terms import OPTION_PREFIX, changes_for, terms_of
from app.web.games.registry import HOUSE_RULES, PRESENTERS
from app.web.i18n.durations import describe_clocks, describe_pace, describe_time_control
from app.web.i18n.translator import Translator
from app.web.rendering.house_rules import describe_house_rules, describe_rule, edition_name

_MAIN_TERMS = ("seats", "variant", "rated", "public")


class TermChange(NamedTuple):
    title: str
    old: str
    new: str


def describe_terms(translator: Translator, room: Room, with_house_rules: bool = True) -> list[tuple[str, str]]:
    """The title and value of each term that a player chooses a room by."""
    terms = json.loads(terms_of(room))
    offered = game_named(room.setup.game).option_choices(room.setup.source, room.setup.seats)
    options = [OPTION_PREFIX + name for name, choices in offered.items() if len(choices) > 1]
    described = [_describe(translator, room, name, terms[name]) for name in (*_MAIN_TERMS, *options)]
    if edition := edition_name(translator, room.setup):
        described.insert(0, (translator.gettext("Edition"), edition))
    if with_house_rules:
        described += [(translator.gettext("House rule"), each) for each in describe_house_rules(translator, room.setup)]
    return [(translator.gettext("Pace"), describe_clocks(translator, room)), *described]


def describe_changes(translator: Translator, room: Room, seat: int) -> list[TermChange]:
    changes = changes_for(room, seat)
    described = _edition_change(translator, room, changes.pop("edition", None), changes.pop("edition_file", None))
    for name, (old, new) in changes.items():
        title, new_text = _describe(translator, room, name, new)
        described.append(TermChange(title, _describe(translator, room, name, old)[1], new_text))
    return described


def _edition_change(
    translator: Translator, room: Room, ids: tuple[str, str] | None, files: tuple[Any, Any] | None
) -> list[TermChange]:
    """An edition's id and its file are two terms, but one change."""
    if ids is None and files is None:
        return []
    shipped = shipped_editions()
    old, new = (
        translator.name(file["name"] if file else shipped[edition].name if edition in shipped else edition)
        for edition, file in zip(ids or (room.setup.edition,) * 2, files or (None, None), strict=True)
    )
    if old == new:
        new = translator.gettext("{name}, in another version", name=new)
    return [TermChange(translator.gettext("Edition"), old, new)]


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
    file, words = edition_file_of(setup), HOUSE_RULES.get(setup.game)
    if option != name and file and words and option in (LEAVE_OUT, *words.flags, *words.numbers):
        text = gettext("As usual") if value is None else describe_rule(translator, file, option, value)
        return gettext("House rule"), text
    titles = {
        "seats": gettext("Players at a table") if room.tournament_id else gettext("Seats"),
        "rated": gettext("Rated"),
        "rules": gettext("Rules"),
        "variant": gettext("Variant"),
    }
    if isinstance(value, bool):
        value = gettext("Yes") if value else gettext("No")
    return titles.get(name, option.replace("_", " ").capitalize()), "–" if value is None else str(value)
