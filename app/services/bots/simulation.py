"""Plays series of games between bots, without a server, and adds up their results."""

import multiprocessing
import random
import signal
import time
from collections import Counter, defaultdict, deque
from collections.abc import Generator, Sequence
from concurrent.futures import Future, ProcessPoolExecutor
from math import sqrt
from typing import NamedTuple

from app.bots import situation_of
from app.bots.loader import BotFault, call_bot, load_bot
from app.domain.catalogue import game_for
from app.domain.chance import RecordingChance
from app.domain.errors import Refusal
from app.domain.game import Scorer, Setup
from app.domain.log_entries import PlayedMove
from app.domain.match import RESIGN, Match, Position, normalize_move
from app.domain.record import Record

MAX_TURNS = 3000
# The rules of a game may let a bot rearrange its pieces for ever.
MAX_MOVES_PER_TURN = 2000
# Queue enough games that no process idles while results wait, in order, for one long game.
_GAMES_QUEUED_PER_JOB = 8

_Z_95 = 1.96


class Series(NamedTuple):
    setup: Setup
    # Levels, or `module:Class`.
    bots: tuple[str, ...]
    games: int
    seed: int


class SimulatedGame(NamedTuple):
    # Counted from 1.
    number: int
    # By seat: its place in `Series.bots`.
    seating: tuple[int, ...]
    record: Record
    position: Position
    turns: int
    # By seat: the processor time of each of its turns.
    thinking: tuple[list[float], ...]
    # Why the game was broken off, if it was.
    fault: str | None
    # Empty if it was broken off.
    scorers: Sequence[Scorer]


def play_series(series: Series, jobs: int, first: int = 1) -> Generator[SimulatedGame, None, None]:
    """Yields the games in order, from number `first`. Each depends only on the seed and its number."""
    game_for(series.setup)
    for name in series.bots:
        load_bot(name, series.setup.game)
    numbers = range(first, series.games + 1)
    jobs = min(jobs, len(numbers))
    if jobs <= 1:
        yield from (play_game(series, number) for number in numbers)
        return
    # On Ctrl+C the workers exit at once, without a traceback.
    spawn, quietly = multiprocessing.get_context("spawn"), (signal.SIGINT, signal.SIG_DFL)
    pool = ProcessPoolExecutor(jobs, spawn, signal.signal, quietly)
    try:
        running: deque[Future[SimulatedGame]] = deque()
        for number in numbers:
            running.append(pool.submit(play_game, series, number))
            if len(running) >= jobs * _GAMES_QUEUED_PER_JOB:
                yield running.popleft().result()
        yield from (each.result() for each in running)
    finally:
        pool.shutdown(cancel_futures=True)


def play_game(series: Series, number: int) -> SimulatedGame:
    setup, seats = series.setup, range(series.setup.seats)
    seating = tuple((seat - number + 1) % setup.seats for seat in seats)
    names = tuple(series.bots[place] for place in seating)
    bots = [load_bot(name, setup.game) for name in names]
    # Chance and each bot get their own generator, so that no bot can foresee or disturb the draws.
    chance, *rngs = (random.Random(f"{series.seed} {number} {whose}") for whose in ("chance", *seats))
    game, setup_draws = game_for(setup), RecordingChance(chance)
    match = Match(game, game.start(setup, setup_draws))
    played: list[PlayedMove] = []
    # Keyed by seat and `Game.occasion`. A question to another seat interrupts a turn without ending it.
    thinking, lengths = defaultdict[tuple[int, str], float](float), Counter[tuple[int, str]]()
    fault = None
    while not fault and (to_move := match.to_move):
        seat = to_move[0]
        turn = seat, match.occasion
        if turn not in thinking and len(thinking) == MAX_TURNS:
            fault = f"game {number} was stopped: it is not over after {MAX_TURNS:,} turns."
            break
        try:
            if lengths[turn] >= MAX_MOVES_PER_TURN:
                raise BotFault(f"has not ended its turn after {MAX_MOVES_PER_TURN:,} moves")
            began = time.process_time()
            moves = call_bot(bots[seat], situation_of(match, seat), rngs[seat])
            thinking[turn] += time.process_time() - began
            lengths[turn] += len(moves)
            for index, move in enumerate(moves):
                if index and played[-1].drew:
                    raise BotFault(f"sent {move[:40]!r} after a move that draws, which must be the last")
                match = _play(match, seat, move, RecordingChance(chance), played)
        except BotFault as cause:
            fault = f"game {number}, move {len(played) + 1}: {names[seat]} in seat {seat} {cause}"
    record = Record(setup, names, setup_draws.drawn, tuple(played))
    by_seat = tuple([seconds for (whose, _), seconds in thinking.items() if whose == seat] for seat in seats)
    scorers = () if fault else game.scorers(match.state)
    return SimulatedGame(number, seating, record, match.position(), len(thinking), by_seat, fault, scorers)


def _play(match: Match, seat: int, text: str, chance: RecordingChance, played: list[PlayedMove]) -> Match:
    move = normalize_move(text)
    if move == RESIGN:
        raise BotFault("resigned, which a bot may not do here")
    try:
        match, _ = match.play(seat, move, chance)
    except Refusal as refusal:
        raise BotFault(f"gave the illegal move {move[:40]!r}: {refusal}") from None
    played.append(PlayedMove(seat, move, chance.drawn))
    return match


class SeriesTotals:
    """Lists are in the order in which the bots were named, unless they say `by_seat`. A shared win is split."""

    def __init__(self, seats: int) -> None:
        self.games = self.turns = 0
        self.wins, self.wins_by_seat, self.points = [0.0] * seats, [0.0] * seats, [0] * seats

    def add(self, outcome: SimulatedGame) -> None:
        self.games += 1
        self.turns += outcome.turns
        for place, points in zip(outcome.seating, outcome.position.scores, strict=True):
            self.points[place] += points
        for seat in (winners := outcome.position.winners):
            self.wins[outcome.seating[seat]] += 1 / len(winners)
            self.wins_by_seat[seat] += 1 / len(winners)


def wilson_interval(wins: float, games: int) -> tuple[float, float]:
    """Wilson's 95% interval for the share of wins, which holds up near 0 and 1."""
    centre = wins + _Z_95**2 / 2
    spread = _Z_95 * sqrt(max(0, wins * (games - wins)) / games + _Z_95**2 / 4)
    return max(0, (centre - spread) / (games + _Z_95**2)), min(1, (centre + spread) / (games + _Z_95**2))


def format_win_share(wins: float, games: int) -> str:
    low, high = wilson_interval(wins, games)
    return f"{wins / games:.1%} ({low:.1%} to {high:.1%})"
