"""`murano simulate`: plays bots against each other and prints the results."""

import json
import os
import secrets
import time
from concurrent.futures.process import BrokenProcessPool
from contextlib import closing, suppress
from pathlib import Path

from tqdm import tqdm

from app.bots.loader import BotFault
from app.commands import CommandError
from app.commands.edition import find_edition
from app.domain.catalogue import DEFAULT_GAME, game_named, new_setup
from app.input_limits import COMMAND_OPTION
from app.services.bots.simulation import (
    Series,
    SeriesTotals,
    SimulatedGame,
    format_win_share,
    play_series,
    wilson_interval,
)

# Windows allows at most 61 processes in a pool.
_MAX_JOBS = 61


def build_series(
    game_id: str | None,
    variant: str | None,
    bots: str,
    games: int,
    seed: int | None,
    options: str = "{}",
    edition: str | None = None,
) -> Series:
    file = None if edition is None else find_edition(edition)
    if game_id is None:
        game_id = file.game if file else DEFAULT_GAME
    game, names = game_named(game_id), tuple(name.strip() for name in bots.split(","))
    if len(names) not in game.seat_counts:
        fewest, most = game.seat_counts[0], game.seat_counts[-1]
        raise CommandError(f"--bots needs {fewest} to {most} names with commas between them, one for each seat.")
    setup = new_setup(game.id, len(names), edition=file, variant=variant or None, options=_parse_options(options))
    return Series(setup, names, games, secrets.randbelow(1_000_000) if seed is None else seed)


def _parse_options(text: str) -> dict[str, object]:
    COMMAND_OPTION.check_json(text.encode(errors="replace"))
    with suppress(ValueError):
        if isinstance(options := json.loads(text), dict):
            return options
    raise CommandError("--options needs a JSON object, with a value for each option that it names.")


def core_count() -> int:
    return min(_MAX_JOBS, len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1)


def simulate(series: Series, jobs: int | None, folder: Path | None, as_json: bool) -> None:
    totals, started_at = SeriesTotals(len(series.bots)), time.perf_counter()
    try:
        with (
            closing(play_series(series, jobs or core_count())) as outcomes,
            # The progress bar shows only on a terminal and is erased at the end, so a failure is still one line.
            tqdm(outcomes, total=series.games, unit="game", leave=False, disable=None) as progress,
        ):
            for outcome in progress:
                if folder:
                    _save(outcome, folder / f"game-{outcome.number:0{len(str(series.games))}}.json")
                if outcome.fault:
                    raise CommandError(f"With --seed {series.seed}, {outcome.fault}")
                totals.add(outcome)
    except BotFault as fault:
        raise CommandError(str(fault)) from None
    except BrokenProcessPool:
        raise CommandError(f"With --seed {series.seed}, a process died in game {totals.games + 1} or later.") from None
    speed = totals.games / (time.perf_counter() - started_at)
    print(_as_json(series, totals, speed) if as_json else _as_text(series, totals, speed))


def _save(outcome: SimulatedGame, path: Path) -> None:
    # Imported late: it loads the database libraries, which can take longer than playing the series.
    from app.services.gameplay.records import file_of

    try:
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_text(file_of(outcome.record).model_dump_json(exclude_none=True) + "\n", encoding="utf-8")
    except OSError as error:
        raise CommandError(f"Cannot write {path}: {error.strerror}.") from None


def _as_json(series: Series, totals: SeriesTotals, speed: float) -> str:
    return json.dumps(
        {
            "games": totals.games,
            "games_per_second": float(f"{speed:.4g}"),
            "seed": series.seed,
            "bots": series.bots,
            "wins": totals.wins,
            "win_intervals": [[round(end, 4) for end in wilson_interval(wins, totals.games)] for wins in totals.wins],
            "mean_scores": [round(points / totals.games, 2) for points in totals.points],
            "wins_by_seat": totals.wins_by_seat,
            "mean_turns": round(totals.turns / totals.games, 2),
        }
    )


def _as_text(series: Series, totals: SeriesTotals, speed: float) -> str:
    games, width = totals.games, max(len("Bot"), *map(len, series.bots))
    rows = [
        f"{name:{width}}  {wins:8.1f}  {format_win_share(wins, games):25}  {points / games:6.1f}"
        for name, wins, points in zip(series.bots, totals.wins, totals.points, strict=True)
    ]
    heading = f"{'Bot':{width}}  {'Wins':>8}  {'Share (95% interval)':25}  Points"
    summary = f"Games: {games}, {speed:.3g} a second. Turns a game: {totals.turns / games:.0f}. Seed: {series.seed}."
    return "\n".join([heading, *rows, summary])
