"""Alternates self-play and fitting, and keeps each batch of games so that training can resume."""

import multiprocessing
from collections.abc import Callable
from concurrent.futures import ProcessPoolExecutor
from functools import partial
from pathlib import Path

import numpy as np

from bench.expert_training.course import Course, Episode, Learner
from bench.expert_training.fitting import fit


def train(course: Course, folder: Path, generations: int, games: int, seed: int, jobs: int) -> Learner:
    folder /= f"{course.name}-seed-{seed}-games-{games}"
    folder.mkdir(parents=True, exist_ok=True)
    style: dict[str, float] = {}
    played: list[Episode] = []
    for generation in range(1, generations + 1):
        games_file = folder / f"games-{generation}.npz"
        if not games_file.exists():
            network = fit(course, played) if generation > course.unguided_generations else None
            numbers = range((generation - 1) * games, generation * games)
            episodes = _play_batch(partial(course.play, Learner(network, style), seed), numbers, jobs)
            _save_games(episodes, games_file)
            points = np.mean([each.scores.mean() for each in episodes])
            print(f"generation {generation} of {generations}: {points:.1f} points a seat", flush=True)
        played += _load_games(games_file)
        if course.tune:
            style = course.tune(style, played[-games:])
    return Learner(fit(course, played), style)


def _play_batch(play: Callable[[int], Episode], numbers: range, jobs: int) -> list[Episode]:
    if jobs == 1:
        return list(map(play, numbers))
    with ProcessPoolExecutor(jobs, multiprocessing.get_context("spawn")) as pool:
        return list(pool.map(play, numbers, chunksize=5))


def _save_games(episodes: list[Episode], path: Path) -> None:
    arrays = {
        f"{name} {number}": array.astype(np.float16)
        for number, episode in enumerate(episodes)
        for name, array in episode._asdict().items()
    }
    # The file appears whole or not at all, whenever training is stopped.
    np.savez(unfinished := path.with_name("unfinished.npz"), allow_pickle=False, **arrays)
    unfinished.replace(path)


def _load_games(path: Path) -> list[Episode]:
    with np.load(path, allow_pickle=False) as arrays:
        numbers = range(len(arrays) // len(Episode._fields))
        return [
            Episode(*(arrays[f"{name} {number}"].astype(np.float32) for name in Episode._fields)) for number in numbers
        ]
