"""Loads and calls built-in and third-party bots, and turns their failures into one-line errors."""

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
    """A bot cannot be loaded or does not play by the rules. The message is one line."""


def load_bot(name: str, game: str) -> Bot:
    """Loads a built-in level, or a class named as `module:Class`, which may be in the current directory."""
    if ":" not in name:
        # The time limit is turned off, so that a busy machine cannot change a result.
        return bot_named(name, game, seconds=math.inf)
    module, _, class_name = name.partition(":")
    if (folder := str(Path.cwd())) not in sys.path:
        sys.path.insert(0, folder)
    try:
        with contextlib.redirect_stdout(sys.stderr):
            bot: Bot = getattr(importlib.import_module(module), class_name)()
    except (Exception, SystemExit) as error:
        raise BotFault(f"Cannot load the bot {name}: {_one_line(error)}") from None
    if not callable(getattr(bot, "choose", None)):
        raise BotFault(f"Cannot load the bot {name}: it has no method choose(situation, rng).")
    return bot


def call_bot(bot: Bot, situation: Situation, rng: random.Random) -> Sequence[str]:
    """Calls the bot and returns its moves. Raises `BotFault` if it fails or returns something other than moves."""
    try:
        # The bot's output goes to stderr, because stdout carries the results.
        with contextlib.redirect_stdout(sys.stderr):
            answer = bot.choose(situation, rng)
    except (Exception, SystemExit) as error:
        frame = traceback.extract_tb(error.__traceback__)[-1]
        raise BotFault(f"raised {_one_line(error)} ({Path(frame.filename).name}, line {frame.lineno})") from None
    moves = (answer,) if isinstance(answer, str) else answer
    if not (isinstance(moves, Sequence) and moves and all(isinstance(move, str) for move in moves)):
        raise BotFault(f"gave {' '.join(repr(answer).split())[:60]}, which is neither a move nor a list of moves")
    return moves


def _one_line(error: BaseException) -> str:
    return " ".join(f"{type(error).__name__}: {error}".split()).removesuffix(":")[:200]
