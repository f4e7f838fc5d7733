"""Trains one of the expert's networks by self-play, and writes its weights into the package.

python -m bench.expert_training murano --folder /var/tmp/expert

Each generation plays a batch of games with what has been learnt so far, and then fits the network to all the
games. They are kept in the folder, so the same command resumes. The seed decides the result, with any number of jobs.
"""

import os

# One BLAS thread is quickest for these small matrices, and adds up in a fixed order.
os.environ.update(OPENBLAS_NUM_THREADS="1", MKL_NUM_THREADS="1", VECLIB_MAXIMUM_THREADS="1")

import argparse
import json
from pathlib import Path

from app import gc_tuning
from app.commands.simulate import core_count
from bench.expert_training import murano, serenissima
from bench.expert_training.generations import train

COURSES = {course.name: course for course in (murano.COURSE, murano.CUSTOM_COURSE, serenissima.COURSE)}
# The worker processes import this module too.
gc_tuning.raise_thresholds()

if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("network", choices=COURSES)
    parser.add_argument("--folder", type=Path, required=True)
    parser.add_argument("--generations", type=int, help="default: as for the shipped weights")
    parser.add_argument("--games", type=int, help="in each generation; default: as for the shipped weights")
    parser.add_argument("--seed", type=int, help="default: as for the shipped weights")
    parser.add_argument("--jobs", type=int, default=core_count())
    parser.add_argument("--out", type=Path, help="default: the network's file in the package")
    args = parser.parse_args()
    course = COURSES[args.network]
    generations, games = args.generations or course.generations, args.games or course.games
    seed = course.seed if args.seed is None else args.seed
    network, style = train(course, args.folder, generations, games, seed, args.jobs)
    assert network is not None
    out = args.out or course.weights_file
    network.save(out)
    if style:
        out.with_suffix(".json").write_text(json.dumps(style, indent=2) + "\n", "utf-8")
