"""The bots' strength and thinking time, and what their games say about the edition.

python -m bench.bots ladder hard,normal --games 200
python -m bench.bots ladder hard,normal --games 200 --game serenissima
python -m bench.bots edition --games 1000

`edition` is for Murano; `bots_serenissima` does the same for that game.
"""

import argparse
import statistics
from collections import defaultdict
from collections.abc import Iterator

from tqdm import tqdm

from app.commands.simulate import build_series, core_count
from app.domain.record import replay
from app.services.bots.simulation import SeriesTotals, SimulatedGame, format_win_share, play_series

# The weights were tuned on other seeds than this one.
SEED = 2014
CARDS_SHOWN = 5


def outcomes(bots: str, args: argparse.Namespace) -> Iterator[SimulatedGame]:
    series = build_series(args.game, args.variant, bots, args.games, args.seed, args.options)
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
    for seats in (2, 3, 4):
        totals, longest = SeriesTotals(seats), 0
        # For each time a card was kept: a character's score, or how far a special's holder beat the mean score.
        characters, specials = defaultdict[str, list[float]](list), defaultdict[str, list[float]](list)
        for outcome in outcomes(",".join(["normal"] * seats), args):
            totals.add(outcome)
            longest = max(longest, outcome.turns)
            *_, match = replay(outcome.record)
            view, scores = match.view(None), outcome.position.scores
            scored = {reveal.character: reveal.vp for reveal in view.reveals}
            for hand, player, score in zip(view.all_characters, view.table.players, scores, strict=True):
                for card in hand:
                    characters[card].append(scored.get(card, 0))
                for card in player.specials:
                    specials[card].append(score - statistics.mean(scores))
        games = totals.games
        print(f"{seats} players, {games} games: {sum(totals.points) / seats / games:.1f} points a player")
        print(f"  turns a game: mean {totals.turns / games:.1f}, most {longest}")
        print("  wins by seat:", ", ".join(format_win_share(wins, games) for wins in totals.wins_by_seat))
        _print_best_and_worst("characters, by points scored when kept", characters)
        _print_best_and_worst("special cards, by their holder's points above the table's mean", specials)


def _print_best_and_worst(title: str, samples: dict[str, list[float]]) -> None:
    def describe(card: str) -> str:
        values = samples[card]
        margin = 1.96 * statistics.stdev(values) / len(values) ** 0.5 if len(values) > 1 else float("inf")
        return f"{card} {statistics.mean(values):.1f} ±{margin:.1f} (kept {len(values)})"

    ranked = sorted(samples, key=lambda card: statistics.mean(samples[card]), reverse=True)
    print(f"  {title}")
    print("    best:", ", ".join(map(describe, ranked[:CARDS_SHOWN])))
    print("    worst:", ", ".join(map(describe, reversed(ranked[-CARDS_SHOWN:]))))


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("what", choices=("ladder", "edition"))
    parser.add_argument("bots", nargs="?", default="normal,easy")
    parser.add_argument("--games", type=int, default=1000)
    parser.add_argument("--game", default="murano")
    parser.add_argument("--options", default="{}")
    parser.add_argument("--variant")
    parser.add_argument("--seed", type=int, default=SEED)
    parser.add_argument("--jobs", type=int, default=core_count())
    arguments = parser.parse_args()
    (ladder if arguments.what == "ladder" else edition)(arguments)
