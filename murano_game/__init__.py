"""The games' rules, for people who write bots. These names are stable; the package `app` is private."""

from collections.abc import Mapping as _Mapping
from os import PathLike as _PathLike

from app.bots import LEVELS, Bot, Situation, bot_named, situation_of
from app.domain import catalogue as _catalogue
from app.domain.chance import Chance
from app.domain.errors import IllegalMove, MalformedMove, OutOfTurn, Refusal
from app.domain.match import Match, Position
from app.domain.murano.characters import worth_by_island
from app.domain.murano.edition import Action, Kind
from app.domain.murano.ring import Voyage, cheapest_voyage
from app.domain.murano.state import Phase, Table
from app.domain.murano.view import View
from app.edition_files import load_edition as _load_edition

__all__ = [
    "LEVELS",
    "Action",
    "Bot",
    "Chance",
    "IllegalMove",
    "Kind",
    "MalformedMove",
    "Match",
    "OutOfTurn",
    "Phase",
    "Position",
    "Refusal",
    "Situation",
    "Table",
    "View",
    "Voyage",
    "bot_named",
    "cheapest_voyage",
    "imagine",
    "new_match",
    "situation_of",
    "worth_by_island",
]


def new_match(
    seats: int,
    chance: Chance,
    *,
    game: str | None = None,
    edition: str | _PathLike[str] | None = None,
    variant: str | None = None,
    options: _Mapping[str, object] | None = None,
) -> Match:
    """Returns a game before its first move. `random.Random(seed)` can serve as `chance`.

    `edition` is an id or a file's path. The game is the edition's, or else Murano in the edition `lagoon`.
    """
    file = None if edition is None else _load_edition(edition)
    if game is None:
        game = file.game if file else _catalogue.DEFAULT_GAME
    setup = _catalogue.new_setup(game, seats, edition=file, variant=variant or None, options=options)
    rules = _catalogue.game_for(setup)
    return Match(rules, rules.start(setup, chance))


def imagine(situation: Situation, chance: Chance) -> Match:
    """Returns a full game that looks the same from this seat, with hidden information sampled at random.

    Bots use it to try out moves.
    """
    rules = _catalogue.game_named(situation.game)
    return Match(rules, rules.imagine(situation.view, chance))
