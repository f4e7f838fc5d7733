"""`python -m bench.editions` plays `normal` against `random` in random editions, which no bot was tuned on."""

import argparse
from importlib import import_module

from app.domain.catalogue import GAMES, new_setup
from app.services.bots.simulation import Series, SeriesTotals, format_win_share, play_series


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--game", choices=GAMES, default="murano")
    parser.add_argument("--editions", type=int, default=40)
    parser.add_argument("--games", type=int, default=2, help="in each edition; the bots change seats")
    args = parser.parse_args()
    # Imported by name, because the tests have no type annotations.
    random_edition = import_module("tests.support.random_editions").random_edition
    totals = SeriesTotals(2)
    for seed in range(1000, 1000 + args.editions):
        setup = new_setup(args.game, 2, edition=random_edition(seed, args.game))
        for outcome in play_series(Series(setup, ("normal", "random"), args.games, seed), jobs=1):
            if outcome.fault:
                raise SystemExit(f"Edition {seed}: {outcome.fault}")
            totals.add(outcome)
    print(f"normal wins {format_win_share(totals.wins[0], totals.games)} of {totals.games} games")


if __name__ == "__main__":
    main()
