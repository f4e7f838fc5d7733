"""What a review costs, and what it says about each bot.

python -m bench.reviews expert,normal --games 2 [--game serenissima]
"""

import argparse
import time

from app.bots.review import review_turns
from app.commands.simulate import build_series
from app.domain.record import replay
from app.domain.review import Grade, Review
from app.services.bots.simulation import play_series
from bench.bots import SEED


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("bots", help="a level for each seat")
    parser.add_argument("--game", default="murano")
    parser.add_argument("--games", type=int, default=1)
    args = parser.parse_args()
    for game in play_series(build_series(args.game, None, args.bots, args.games, SEED, "{}"), jobs=1):
        record, began = game.record, time.process_time()
        turns = [turn for piece in review_turns(next(replay(record)), record) for turn in piece.turns]
        print(f"{len(record.moves)} moves, {len(turns)} turns: {time.process_time() - began:.1f} s of processor time")
        for seat, summary in enumerate(Review(record.setup.seats, tuple(turns)).seats):
            grades = [turn.grade for turn in turns if turn.seat == seat]
            counts = ", ".join(f"{grade.name.lower()} {grades.count(grade)}" for grade in Grade)
            print(f"  {record.players[seat]}: accuracy {summary.accuracy}; {counts}")


if __name__ == "__main__":
    main()
