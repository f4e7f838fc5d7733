"""The bots' strength and thinking time, and what their games say about the edition.

python -m bench.bots ladder hard,normal --games 200
python -m bench.bots ladder hard,normal --games 200 --game serenissima
python -m bench.bots edition --games 1000 --edition lagoon-2 --level easy --log games/
python -m bench.bots plans normal,Shops,Palaces,Tuned --games 200 --log games/

`edition` and `plans` are for Murano; `bots_serenissima` studies that game. `plans` plays each pair of the levels and
classes of `bots_plans` that it is given. With --log, both keep every game in that folder, and play only those it lacks.
"""

import argparse
import hashlib
import json
import statistics
from collections import defaultdict
from collections.abc import Iterator
from itertools import combinations
from pathlib import Path
from typing import NamedTuple

from tqdm import tqdm

from app.bots.murano import game_end
from app.commands.simulate import build_series, core_count
from app.domain.murano.editions import MuranoFormat, edition_of
from app.services.bots import simulation
from app.services.bots.simulation import Series, SeriesTotals, SimulatedGame, format_win_share, play_series
from bench import bots_plans

# The weights were tuned on other seeds than this one.
SEED = 2014
CARDS_SHOWN = 5
# With --no-urge a game may never end. It is stopped after this many turns, and counted apart.
MAX_TURNS_WITHOUT_URGE = 500


class Result(NamedTuple):
    """One game of Murano, as it is logged. The first four lists are by seat."""

    # Each seat's place among the bots as they were named.
    seating: list[int]
    scores: list[int]
    gold: list[int]
    # A shared win is split. Nobody wins a game that was stopped.
    wins: list[float]
    turns: int
    # Each card that was kept: its holder's seat, its id and, for a character, its points.
    characters: list[tuple[int, str, int]]
    specials: list[tuple[int, str]]

    @classmethod
    def of(cls, outcome: SimulatedGame) -> "Result":
        position, specials = outcome.position, edition_of(outcome.record.setup).specials
        winners = position.winners
        return cls(
            list(outcome.seating),
            list(position.scores),
            list(position.money),
            [1 / len(winners) if seat in winners else 0 for seat in range(len(position.scores))],
            outcome.turns,
            [(seat, card, points) for seat, card, points in outcome.scorers if card not in specials],
            [(seat, card) for seat, card, _ in outcome.scorers if card in specials],
        )

    def lead(self, seat: int) -> float:
        """The seat's points above the table's mean."""
        return self.scores[seat] - statistics.fmean(self.scores)


def series_of(bots: str, args: argparse.Namespace) -> Series:
    return build_series(args.game, args.variant, bots, args.games, args.seed, args.options, args.edition)


def outcomes(bots: str, args: argparse.Namespace, first: int = 1, may_stall: bool = False) -> Iterator[SimulatedGame]:
    games = play_series(series_of(bots, args), args.jobs, first)
    for outcome in tqdm(games, initial=first - 1, total=args.games, leave=False, disable=None):
        if outcome.fault and not (may_stall and outcome.turns == MAX_TURNS_WITHOUT_URGE):
            raise SystemExit(outcome.fault)
        yield outcome


def results(bots: str, args: argparse.Namespace) -> list[Result]:
    log = _log_file(bots, args) if args.log else None
    lines = log.read_text("utf-8").splitlines() if log and log.exists() else []
    games = [Result(*json.loads(line)) for line in lines[: args.games]]
    for outcome in () if args.only_logged else outcomes(bots, args, len(games) + 1, may_stall=args.no_urge):
        games.append(Result.of(outcome))
        if log:
            log.parent.mkdir(parents=True, exist_ok=True)
            with log.open("a", encoding="utf-8") as file:
                print(json.dumps(games[-1]), file=file)
    return games


def _log_file(bots: str, args: argparse.Namespace) -> Path:
    """The name has a checksum of all that decides the games, except the code. A changed edition starts a new file."""
    setup = series_of(bots, args).setup
    key = [MuranoFormat().file(setup.source).digest, setup.variant, dict(setup.options), bots, args.seed, args.no_urge]
    names = "-".join(name.rpartition(":")[2] for name in bots.split(","))
    return Path(args.log, f"{setup.edition}-{names}-{hashlib.sha256(json.dumps(key).encode()).hexdigest()[:8]}.jsonl")


def ladder(args: argparse.Namespace) -> None:
    names = args.bots.split(",")
    totals, thinking = SeriesTotals(len(names)), defaultdict[int, list[float]](list)
    for outcome in outcomes(args.bots, args):
        totals.add(outcome)
        for place, seconds in zip(outcome.seating, outcome.thinking, strict=True):
            thinking[place] += seconds
    print(f"{totals.games} games, {totals.turns / totals.games:.0f} turns a game")
    for place, name in enumerate(names):
        ms = [1000 * seconds for seconds in thinking[place]]
        print(
            f"{name}: wins {format_win_share(totals.wins[place], totals.games)},"
            f" {totals.points[place] / totals.games:.1f} points; CPU ms a turn: mean {statistics.mean(ms):.1f},"
            f" 95th percentile {statistics.quantiles(ms, n=20)[-1]:.1f}, most {max(ms):.1f}"
        )


def edition(args: argparse.Namespace) -> None:
    all_games: list[Result] = []
    for seats in args.seats:
        started = results(",".join([_bot_named(args.level)] * seats), args)
        games = [game for game in started if any(game.wins)]
        print(f"{seats} players, {len(games)} games")
        if stopped := len(started) - len(games):
            print(f"  {stopped} more were not over after {MAX_TURNS_WITHOUT_URGE} turns")
        if games:
            _print_seats(games)
            _print_cards(games)
        all_games += games
    if all_games and len(args.seats) > 1:
        print("All these games")
        _print_cards(all_games)


def plans(args: argparse.Namespace) -> None:
    for first, second in combinations(args.bots.split(","), 2):
        started = results(f"{_bot_named(first)},{_bot_named(second)}", args)
        if games := [(game, game.seating.index(0)) for game in started if any(game.wins)]:
            share = format_win_share(sum(game.wins[seat] for game, seat in games), len(games))
            margin = _format_mean([2 * game.lead(seat) for game, seat in games])
            print(f"{first} against {second}, {len(games)} games: wins {share}, margin {margin} points", flush=True)


def _bot_named(name: str) -> str:
    return f"{bots_plans.__name__}:{name}" if hasattr(bots_plans, name) else name


def _print_seats(games: list[Result]) -> None:
    seats, turns = range(len(games[0].scores)), [game.turns for game in games]
    shares = (format_win_share(sum(game.wins[seat] for game in games), len(games)) for seat in seats)
    leads = (_format_mean([game.lead(seat) for game in games]) for seat in seats)
    print(f"  points a player: {statistics.fmean(score for game in games for score in game.scores):.1f}")
    print(f"  turns a game: mean {statistics.fmean(turns):.1f}, most {max(turns)}")
    print("  wins by seat:", ", ".join(shares))
    print("  points above the table's mean, by seat:", ", ".join(leads))


def _print_cards(games: list[Result]) -> None:
    characters, specials = defaultdict[str, list[float]](list), defaultdict[str, list[float]](list)
    for game in games:
        for _, card, points in game.characters:
            characters[card].append(points)
        for seat, card in game.specials:
            specials[card].append(game.lead(seat))
    _print_best_and_worst("characters, by points scored when kept", characters)
    _print_best_and_worst("special cards, by their holder's points above the table's mean", specials)


def _format_mean(values: list[float]) -> str:
    """With its 95% interval."""
    margin = 1.96 * statistics.stdev(values) / len(values) ** 0.5 if len(values) > 1 else float("inf")
    return f"{statistics.fmean(values):.1f} ±{margin:.1f}"


def _print_best_and_worst(title: str, samples: dict[str, list[float]]) -> None:
    def describe(card: str) -> str:
        return f"{card} {_format_mean(samples[card])} (kept {len(samples[card])})"

    if not samples:
        return
    ranked = sorted(samples, key=lambda card: statistics.fmean(samples[card]), reverse=True)
    print(f"  {title}: mean {_format_mean([value for values in samples.values() for value in values])}")
    print("    best:", ", ".join(map(describe, ranked[:CARDS_SHOWN])))
    print("    worst:", ", ".join(map(describe, reversed(ranked[-CARDS_SHOWN:]))), flush=True)


def main(argv: list[str] | None = None) -> None:
    commands = {"ladder": ladder, "edition": edition, "plans": plans}
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("what", choices=commands)
    parser.add_argument("bots", nargs="?", default="normal,easy")
    parser.add_argument("--games", type=int, default=1000)
    parser.add_argument("--game", default="murano")
    parser.add_argument("--edition")
    parser.add_argument("--level", default="normal", help="of every seat, for `edition`")
    parser.add_argument("--seats", type=int, nargs="+", default=[2, 3, 4], help="for `edition`")
    parser.add_argument("--no-urge", action="store_true", help="the bots never force a long game to end")
    parser.add_argument("--options", default="{}")
    parser.add_argument("--variant")
    parser.add_argument("--seed", type=int, default=SEED)
    parser.add_argument("--jobs", type=int, default=core_count())
    parser.add_argument("--log", type=Path, help="a folder for the games of `edition` and `plans`")
    parser.add_argument("--only-logged", action="store_true", help="play nothing, and sum up the log so far")
    args = parser.parse_args(argv)
    if args.log and args.what == "ladder":
        parser.error("`ladder` measures time, so it takes no --log")
    if args.only_logged and not args.log:
        parser.error("--only-logged needs --log")
    if args.no_urge:
        # The changes do not reach other processes.
        game_end.URGE_PER_TURN, simulation.MAX_TURNS, args.jobs = 0, MAX_TURNS_WITHOUT_URGE, 1
    commands[args.what](args)


if __name__ == "__main__":
    main()
