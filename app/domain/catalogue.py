"""The games on offer, and the check that a set-up names things which exist."""

import json
from collections.abc import Mapping, Sequence
from typing import Any

from app.domain.errors import Invalid, Reason, translatable
from app.domain.game import Game, Setup
from app.domain.murano import Murano
from app.domain.serenissima import Serenissima

GAMES: dict[str, Game[Any, Any]] = {game.id: game for game in (Murano(), Serenissima())}
DEFAULT_GAME = Murano.id


class SetupReason(Reason):
    UNKNOWN_GAME = translatable("There is no game “{given}”. Choose from: {known}.")
    UNKNOWN_EDITION = translatable("There is no edition “{given}”. Choose from: {known}.")
    UNKNOWN_VARIANT = translatable("There is no variant “{given}”. Choose from: {known}.")
    UNKNOWN_OPTION = translatable("This game has no option “{given}”.")
    UNKNOWN_CHOICE = translatable("With {seats} players, the option “{option}” must be one of: {known}.")
    UNKNOWN_RULES = translatable("This needs rules version {given}; this server knows them up to {known}.")
    WRONG_SEAT_COUNT = translatable("This game is for {fewest} to {most} players.")


def game_named(game_id: str) -> Game[Any, Any]:
    if game_id not in GAMES:
        raise Invalid(SetupReason.UNKNOWN_GAME, given=game_id[:40], known=", ".join(GAMES))
    return GAMES[game_id]


def new_setup(
    game_id: str,
    seats: int,
    *,
    edition: str | None = None,
    variant: str | None = None,
    options: Mapping[str, object] | None = None,
) -> Setup:
    """Builds a set-up with the newest rules and the game's defaults. `game_for` validates it."""
    game = game_named(game_id)
    edition = game.editions[0] if edition is None else edition
    variant = game.variants[0] if variant is None else variant
    return Setup(game.id, game.rules, edition, variant, seats, options or {})


def require_rules(game: Game[Any, Any], rules: int) -> None:
    if not 1 <= rules <= game.rules:
        raise Invalid(SetupReason.UNKNOWN_RULES, given=rules, known=game.rules)


def game_for(setup: Setup) -> Game[Any, Any]:
    game = game_named(setup.game)
    require_rules(game, setup.rules)
    if setup.edition not in game.editions:
        raise Invalid(SetupReason.UNKNOWN_EDITION, given=setup.edition[:40], known=", ".join(game.editions))
    if setup.variant not in game.variants:
        raise Invalid(SetupReason.UNKNOWN_VARIANT, given=setup.variant[:40], known=", ".join(game.variants))
    if setup.seats not in game.seat_counts:
        raise Invalid(SetupReason.WRONG_SEAT_COUNT, fewest=game.seat_counts[0], most=game.seat_counts[-1])
    _require_options(game.option_choices(setup.edition, setup.seats), setup)
    return game


def _require_options(choices: Mapping[str, Sequence[object]], setup: Setup) -> None:
    for option, value in setup.options.items():
        if option not in choices:
            raise Invalid(SetupReason.UNKNOWN_OPTION, given=option[:40])
        if value not in choices[option]:
            known = " | ".join(map(json.dumps, choices[option]))
            raise Invalid(SetupReason.UNKNOWN_CHOICE, option=option, seats=setup.seats, known=known)
