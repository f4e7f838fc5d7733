"""Loading and asking a bot that anyone may have written, and saying in one line what went wrong."""

import contextlib
import importlib
import math
import random
import sys
import traceback
from collections.abc import Sequence
from pathlib import Path

from app.bots import Bot, Situation, bot_named


class BotFault(Exception):
    """Its text is one line, about a bot that cannot be loaded or does not play properly."""


def load_bot(name: str, game: str) -> Bot:
    if ":" not in name:
        # Without the failsafe clock, a busy machine cannot change a result.
        return bot_named(name, game, seconds=math.inf)
    module, _, class_name = name.partition(":")
    if (folder := str(Path.cwd())) not in sys.path:
        sys.path.insert(0, folder)
    try:
        with contextlib.redirect_stdout(sys.stderr):
            bot: Bot = getattr(importlib.import_module(module), class_name)()
    except (Exception, SystemExit) as error:
        raise BotFault(f"Cannot load the bot {name}: {_in_a_line(error)}") from None
    if not callable(getattr(bot, "choose", None)):
        raise BotFault(f"Cannot load the bot {name}: it has no method choose(situation, rng).")
    return bot


def ask(bot: Bot, situation: Situation, rng: random.Random) -> Sequence[str]:
    try:
        # What a bot prints must not get into the results.
        with contextlib.redirect_stdout(sys.stderr):
            answer = bot.choose(situation, rng)
    except (Exception, SystemExit) as error:
        place = traceback.extract_tb(error.__traceback__)[-1]
        raise BotFault(f"raised {_in_a_line(error)} ({Path(place.filename).name}, line {place.lineno})") from None
    moves = (answer,) if isinstance(answer, str) else answer
    if not (isinstance(moves, Sequence) and moves and all(isinstance(move, str) for move in moves)):
        raise BotFault(f"gave {' '.join(repr(answer).split())[:60]}, which is neither a move nor a list of moves")
    return moves


def _in_a_line(error: BaseException) -> str:
    return " ".join(f"{type(error).__name__}: {error}".split()).removesuffix(":")[:200]
