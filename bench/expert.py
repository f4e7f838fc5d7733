"""The expert's strength and thinking time, and how well its chances to win are calibrated.

python -m bench.expert expert,hard --games 400
python -m bench.expert expert,hard --games 200 --random-editions
python -m bench.expert expert,expert --games 200 --game serenissima --log venice-genoa.jsonl

With --log, each game is appended to that file, and the same command plays only the games that it lacks.
"""

import argparse
import json
import random
from collections.abc import Callable, Iterator
from itertools import pairwise
from math import sqrt
from pathlib import Path
from statistics import fmean, stdev
from typing import NamedTuple

from app import gc_tuning
from app.bots import analyst_for
from app.commands.simulate import build_series
from app.domain.catalogue import new_setup
from app.domain.record import replay
from app.services.bots.simulation import format_win_share, play_game
from bench.bots import SEED
from tests.support.random_editions import random_edition

BANDS = (0.05, 0.15, 0.25, 0.35, 0.45, 0.55, 0.65, 0.75, 0.85, 0.95, 1.001)
MOVES_BETWEEN_ESTIMATES = 25
RESAMPLINGS = 400


class Result(NamedTuple):
    """One game. The lists of numbers are by seat."""

    # The seat of the first of the bots, and the processor time of each of its turns.
    seat: int
    thinking: list[float]
    scores: list[int]
    wins: list[float]
    # The chances at regular points of the game: with every secret known, and as each seat saw its own.
    known: list[list[float]]
    seen: list[list[float]]


def play(args: argparse.Namespace, number: int) -> Result:
    series = build_series(args.game, None, args.bots, args.games, args.seed, args.options)
    seats = range(series.setup.seats)
    if args.random_editions:
        # Each edition is played once from each seat.
        edition = random_edition((number - 1) // len(seats), args.game)
        series = series._replace(setup=new_setup(args.game, len(seats), edition=edition))
    outcome, analyst, rng = play_game(series, number), analyst_for(args.game), random.Random(number)
    assert analyst is not None
    if outcome.fault:
        raise SystemExit(outcome.fault)
    matches = list(replay(outcome.record))[rng.randrange(MOVES_BETWEEN_ESTIMATES) : -1 : MOVES_BETWEEN_ESTIMATES]
    seat, winners = outcome.seating.index(0), outcome.position.winners
    return Result(
        seat,
        outcome.thinking[seat],
        list(outcome.position.scores),
        [(each in winners) / len(winners) for each in seats],
        [list(analyst.chances(match)) for match in matches],
        [[analyst.chances_seen(match.view(each), rng)[each] for each in seats] for match in matches[::2]],
    )


def results(args: argparse.Namespace) -> Iterator[Result]:
    lines = args.log.read_text("utf-8").splitlines() if args.log and args.log.exists() else []
    yield from (Result(*json.loads(line)) for line in lines[: args.games])
    for number in range(len(lines) + 1, args.games + 1):
        result = play(args, number)
        if args.log:
            with args.log.open("a", encoding="utf-8") as log:
                print(json.dumps(result), file=log)
        yield result


def print_strength(games: list[Result]) -> None:
    count, seats = len(games), len(games[0].scores)
    margins = [(seats * game.scores[game.seat] - sum(game.scores)) / (seats - 1) for game in games]
    turns = [seconds for game in games for seconds in game.thinking]
    print(f"{count} games: the first bot wins {format_win_share(sum(game.wins[game.seat] for game in games), count)}")
    print(f"its margin over its rivals' mean: {fmean(margins):.1f} ±{1.96 * stdev(margins) / sqrt(count):.1f} points")
    print(f"its CPU ms a turn: mean {1000 * fmean(turns):.0f}, most {1000 * max(turns):.0f}")
    by_seat = (format_win_share(sum(game.wins[seat] for game in games), count) for seat in range(seats))
    print("wins by seat:", ", ".join(by_seat))


def print_calibration(title: str, games: list[Result], chances_of: Callable[[Result], list[list[float]]]) -> None:
    """The positions of one game are not independent, so the intervals come from resampling whole games."""
    print(title)
    rng = random.Random(SEED)
    for low, high in pairwise(BANDS):
        by_game = [
            [
                pair
                for chances in chances_of(game)
                for pair in zip(chances, game.wins, strict=True)
                if low <= pair[0] < high
            ]
            for game in games
        ]
        if by_game := [pairs for pairs in by_game if pairs]:
            given, won = zip(*(pair for pairs in by_game for pair in pairs), strict=True)
            shares = sorted(
                fmean([win for pairs in rng.choices(by_game, k=len(by_game)) for _, win in pairs])
                for _ in range(RESAMPLINGS)
            )
            tail = RESAMPLINGS // 40
            print(
                f"  given {fmean(given):.0%}: won {fmean(won):.0%} ({shares[tail]:.0%} to {shares[-1 - tail]:.0%}),"
                f" {len(won)} positions of {len(by_game)} games"
            )


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("bots")
    parser.add_argument("--games", type=int, default=200)
    parser.add_argument("--game", default="murano")
    parser.add_argument("--options", default="{}")
    parser.add_argument("--random-editions", action="store_true")
    parser.add_argument("--seed", type=int, default=SEED)
    parser.add_argument("--log", type=Path)
    gc_tuning.raise_thresholds()
    played = list(results(parser.parse_args()))
    print_strength(played)
    print_calibration("with every secret known", played, lambda game: game.known)
    print_calibration("from the seat's own view", played, lambda game: game.seen)
