"""The games on offer, and the check that a set-up names things which exist."""

import json
from collections.abc import Mapping
from dataclasses import replace
from functools import lru_cache
from typing import Any

from app.domain.editions import shapes
from app.domain.editions.file import EditionFile, EditionFormat, EditionSource
from app.domain.editions.problems import BadEdition, EditionReason
from app.domain.errors import Invalid, Reason, translatable
from app.domain.game import Game, Setup
from app.domain.murano import Murano
from app.domain.murano.editions import MuranoFormat
from app.domain.serenissima import Serenissima
from app.domain.serenissima.editions import SerenissimaFormat

GAMES: dict[str, Game[Any, Any]] = {game.id: game for game in (Murano(), Serenissima())}
DEFAULT_GAME = Murano.id
# For the games that have edition files and house rules. A `Game` does not hold its format, since bots can reach it.
EDITION_FORMATS: dict[str, EditionFormat] = {Murano.id: MuranoFormat(), Serenissima.id: SerenissimaFormat()}


class SetupReason(Reason):
    UNKNOWN_GAME = translatable("There is no game “{given}”. Choose from: {known}.")
    UNKNOWN_EDITION = translatable("There is no edition “{given}”. Choose from: {known}.")
    OTHER_GAME = translatable("The edition “{given}” is for the game “{game}”.")
    UNKNOWN_VARIANT = translatable("There is no variant “{given}”. Choose from: {known}.")
    UNKNOWN_OPTION = translatable("This game has no option “{given}”.")
    UNKNOWN_CHOICE = translatable("With {seats} players, the option “{option}” must be one of: {known}.")
    UNKNOWN_RULES = translatable("This needs rules version {given}; this server knows them up to {known}.")
    WRONG_SEAT_COUNT = translatable("This game is for {fewest} to {most} players.")


def game_named(game_id: str) -> Game[Any, Any]:
    if game_id not in GAMES:
        raise Invalid(SetupReason.UNKNOWN_GAME, given=game_id[:40], known=", ".join(GAMES))
    return GAMES[game_id]


def format_of(game_id: str) -> EditionFormat:
    return EDITION_FORMATS[game_named(game_id).id]


def new_setup(
    game_id: str,
    seats: int,
    *,
    edition: EditionSource | None = None,
    variant: str | None = None,
    options: Mapping[str, object] | None = None,
) -> Setup:
    """Builds a set-up with the newest rules and the game's defaults. `game_for` validates it."""
    game = game_named(game_id)
    variant = game.variants[0] if variant is None else variant
    setup = Setup(game.id, game.rules, game.editions[0], variant, seats, options or {})
    return setup if edition is None else with_edition(setup, edition)


def with_edition(setup: Setup, edition: EditionSource) -> Setup:
    """A file that says the same as an edition that ships is that edition, and is not carried."""
    if isinstance(edition, str):
        return replace(setup, edition=edition, edition_file=None)
    ships = edition.id in game_named(setup.game).editions and format_of(setup.game).file(edition.id) == edition
    return replace(setup, edition=edition.id, edition_file=None if ships else edition)


def with_seat_count(setup: Setup, seats: int) -> Setup:
    """An option that a table of this size does not offer goes back to its default. House rules stay."""
    offered, house_rules = game_named(setup.game).option_choices(setup.source, seats), house_rules_of(setup)
    kept = {name: each for name, each in setup.options.items() if name in house_rules or each in offered.get(name, ())}
    return replace(setup, seats=seats, options=kept)


def edition_file_of(setup: Setup) -> EditionFile | None:
    """None for a game without edition files."""
    edition_format = EDITION_FORMATS.get(game_named(setup.game).id)
    return edition_format.file(setup.source) if edition_format else None


def house_rules_of(setup: Setup) -> shapes.Data:
    """The options that change the edition."""
    if not setup.options:
        return {}
    choices = game_named(setup.game).option_choices(setup.source, setup.seats)
    return {option: value for option, value in setup.options.items() if option not in choices}


def require_rules(game: Game[Any, Any], rules: int) -> None:
    if not 1 <= rules <= game.rules:
        raise Invalid(SetupReason.UNKNOWN_RULES, given=rules, known=game.rules)


def game_for(setup: Setup) -> Game[Any, Any]:
    game = game_named(setup.game)
    require_rules(game, setup.rules)
    if setup.edition_file and setup.edition_file.game != game.id:
        raise Invalid(SetupReason.OTHER_GAME, given=setup.edition, game=setup.edition_file.game)
    if not setup.edition_file and setup.edition not in game.editions:
        raise Invalid(SetupReason.UNKNOWN_EDITION, given=setup.edition[:40], known=", ".join(game.editions))
    if setup.variant not in game.variants:
        raise Invalid(SetupReason.UNKNOWN_VARIANT, given=setup.variant[:40], known=", ".join(game.variants))
    if setup.seats not in game.seat_counts:
        raise Invalid(SetupReason.WRONG_SEAT_COUNT, fewest=game.seat_counts[0], most=game.seat_counts[-1])
    if setup.options:
        _require_options(game, setup)
    return game


def _require_options(game: Game[Any, Any], setup: Setup) -> None:
    choices = game.option_choices(setup.source, setup.seats)
    if house_rules := house_rules_of(setup):
        _require_house_rules(EDITION_FORMATS.get(game.id), setup.source, house_rules)
    for option, value in setup.options.items():
        if option in choices and value not in choices[option]:
            known = " | ".join(map(json.dumps, choices[option]))
            raise Invalid(SetupReason.UNKNOWN_CHOICE, option=option, seats=setup.seats, known=known)


def _require_house_rules(edition_format: EditionFormat | None, edition: EditionSource, rules: shapes.Data) -> None:
    """They must suit any number of players, since a room may start with seats empty."""
    if edition_format is None:
        raise Invalid(SetupReason.UNKNOWN_OPTION, given=next(iter(rules))[:40])
    file = edition_format.file(edition)
    shape = edition_format.house_rules(file)
    for option in rules:
        if option not in shape.keys:
            raise Invalid(SetupReason.UNKNOWN_OPTION, given=option[:40])
    try:
        _require_playable(file, json.dumps(shapes.read(shape, rules)))
    except BadEdition as bad:
        raise BadEdition(bad.problems, EditionReason.BAD_HOUSE_RULES) from None


@lru_cache(maxsize=1024)
def _require_playable(file: EditionFile, house_rules: str) -> None:
    for problem in format_of(file.game).problems(file, json.loads(house_rules)):
        if not problem.is_warning:
            raise BadEdition([problem])
