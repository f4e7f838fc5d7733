"""Computer opponents. The built-in bots keep no state between calls, so any process can continue any turn."""

import random
from collections.abc import Callable, Mapping

from app.bots import murano, serenissima
from app.bots.bot import Bot, Situation, situation_of
from app.bots.expert.analyst import Analyst, Expert
from app.bots.expert.model import Model
from app.bots.random_bot import RandomBot
from app.domain.catalogue import game_named
from app.domain.errors import Invalid, Reason, translatable

__all__ = ["LEVELS", "Bot", "Situation", "analyst_for", "bot_named", "situation_of", "think"]

LEVELS = ("easy", "normal", "hard", "random", "expert")
FAILSAFE_SECONDS = 2.0

_BY_GAME: dict[str, Callable[[float], Mapping[str, Bot]]] = {
    murano.GAME: murano.bots,
    serenissima.GAME: serenissima.bots,
}
_MODELS: dict[str, Model] = {murano.GAME: murano.MODEL, serenissima.GAME: serenissima.MODEL}


class BotReason(Reason):
    UNKNOWN_LEVEL = translatable("There is no bot level “{given}” for {game}. Choose from: {known}.")


def bot_named(level: str, game: str, seconds: float = FAILSAFE_SECONDS) -> Bot:
    """Returns a built-in bot. A bot that searches returns its best move so far after `seconds`."""
    own_bots = _BY_GAME.get(game_named(game).id)
    bots = {**(own_bots(seconds) if own_bots else {}), "random": RandomBot()}
    if game in _MODELS:
        bots["expert"] = Expert(Analyst(_MODELS[game], seconds))
    if level not in bots:
        raise Invalid(BotReason.UNKNOWN_LEVEL, given=level[:40], game=game, known=", ".join(bots))
    return bots[level]


def analyst_for(game: str) -> Analyst | None:
    """Returns what estimates chances and values moves in this game, without a time limit. None if it has no expert."""
    return Analyst(_MODELS[game]) if game in _MODELS else None


def think(level: str, situation: Situation, seed: int) -> tuple[str, ...]:
    """Returns the next moves of a bot of that level. The arguments pickle, so a process pool can run this."""
    moves = bot_named(level, situation.game).choose(situation, random.Random(seed))
    return (moves,) if isinstance(moves, str) else tuple(moves)
