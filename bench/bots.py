"""The bots' strength and thinking time, and what their games say about the edition.

python -m bench.bots ladder hard,normal --games 200
python -m bench.bots ladder hard,normal --games 200 --game serenissima
python -m bench.bots edition --games 1000 --edition lagoon-2 --level easy

`edition` is for Murano; `bots_serenissima` does the same for that game.
"""

import argparse
import statistics
from collections import defaultdict
from collections.abc import Iterator

from tqdm import tqdm

from app.bots.murano import game_end
from app.commands.simulate import build_series, core_count
from app.domain.murano.editions import edition_of
from app.services.bots.simulation import SeriesTotals, SimulatedGame, format_win_share, play_series

# The weights were tuned on other seeds than this one.
SEED = 2014
CARDS_SHOWN = 5


def outcomes(bots: str, args: argparse.Namespace) -> Iterator[SimulatedGame]:
    series = build_series(args.game, args.variant, bots, args.games, args.seed, args.options, args.edition)
    for outcome in tqdm(play_series(series, args.jobs), total=series.games, leave=False, disable=None):
        if outcome.fault:
            raise SystemExit(outcome.fault)
        yield outcome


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
    if args.no_urge:
        # The change does not reach other processes.
        game_end.URGE_PER_TURN, args.jobs = 0, 1
    # For each time a card was kept: a character's score, or how far a special's holder beat the mean score.
    characters, specials = defaultdict[str, list[float]](list), defaultdict[str, list[float]](list)
    for seats in args.seats:
        totals, longest, leads = SeriesTotals(seats), 0, defaultdict[int, list[float]](list)
        kept = defaultdict[str, list[float]](list)
        for outcome in outcomes(",".join([args.level] * seats), args):
            totals.add(outcome)
            longest = max(longest, outcome.turns)
            mean = statistics.fmean(outcome.position.scores)
            for seat, score in enumerate(outcome.position.scores):
                leads[seat].append(score - mean)
            for seat, card, points in outcome.scorers:
                if card in edition_of(outcome.record.setup).specials:
                    specials[card].append(leads[seat][-1])
                else:
                    kept[card].append(points)
                    characters[card].append(points)
        games = totals.games
        print(f"{seats} players, {games} games: {sum(totals.points) / seats / games:.1f} points a player")
        print(f"  turns a game: mean {totals.turns / games:.1f}, most {longest}")
        print("  wins by seat:", ", ".join(format_win_share(wins, games) for wins in totals.wins_by_seat))
        print("  points above the table's mean, by seat:", ", ".join(map(_format_mean, leads.values())))
        _print_best_and_worst("characters, by points scored when kept", kept)
    if len(args.seats) > 1:
        print("All these games")
        _print_best_and_worst("characters, by points scored when kept", characters)
    _print_best_and_worst("special cards, by their holder's points above the table's mean", specials)


def _format_mean(values: list[float]) -> str:
    """With its 95% interval."""
    margin = 1.96 * statistics.stdev(values) / len(values) ** 0.5 if len(values) > 1 else float("inf")
    return f"{statistics.fmean(values):.1f} ±{margin:.1f}"


def _print_best_and_worst(title: str, samples: dict[str, list[float]]) -> None:
    def describe(card: str) -> str:
        return f"{card} {_format_mean(samples[card])} (kept {len(samples[card])})"

    ranked = sorted(samples, key=lambda card: statistics.fmean(samples[card]), reverse=True)
    print(f"  {title}: mean {_format_mean([value for values in samples.values() for value in values])}")
    print("    best:", ", ".join(map(describe, ranked[:CARDS_SHOWN])))
    print("    worst:", ", ".join(map(describe, reversed(ranked[-CARDS_SHOWN:]))), flush=True)


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("what", choices=("ladder", "edition"))
    parser.add_argument("bots", nargs="?", default="normal,easy")
    parser.add_argument("--games", type=int, default=1000)
    parser.add_argument("--game", default="murano")
    parser.add_argument("--edition")
    parser.add_argument("--level", default="normal", help="of every seat, for `edition`")
    parser.add_argument("--seats", type=int, nargs="+", default=[2, 3, 4], help="for `edition`")
    parser.add_argument("--no-urge", action="store_true", help="for `edition`: the bots never force a long game to end")
    parser.add_argument("--options", default="{}")
    parser.add_argument("--variant")
    parser.add_argument("--seed", type=int, default=SEED)
    parser.add_argument("--jobs", type=int, default=core_count())
    arguments = parser.parse_args()
    (ladder if arguments.what == "ladder" else edition)(arguments)
