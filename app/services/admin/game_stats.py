"""Statistics of finished games: wins by seat, game length and points by card."""

from collections import defaultdict
from collections.abc import Mapping
from dataclasses import replace
from typing import NamedTuple

from app.domain.catalogue import DEFAULT_GAME, game_for, game_named, new_setup
from app.domain.game import Setup
from app.domain.game_stats import Measure, PlayerMix, Sums
from app.services.runtime.context import AppContext
from app.storage.gameplay import game_stats


class StatsFilter(NamedTuple):
    """Selects the games to report on. None means the default, which for `seats` is the most played count."""

    game: str | None = None
    edition: str | None = None
    variant: str | None = None
    seats: int | None = None
    without_forfeits: bool = False


class StatsReport(NamedTuple):
    setup: Setup
    # By measure, then by item, then by who played.
    sums: Mapping[Measure, Mapping[str, Mapping[PlayerMix, Sums]]]


async def report(ctx: AppContext, choice: StatsFilter) -> StatsReport:
    async with ctx.database.read() as connection:
        setup = _setup(choice, await game_stats.count_by_group(connection))
        equal: dict[str, object] = {name: getattr(setup, name) for name in ("game", "edition", "variant", "seats")}
        tallies = await game_stats.totals(connection, equal | ({"forfeited": False} if choice.without_forfeits else {}))
    sums: dict[Measure, dict[str, dict[PlayerMix, Sums]]] = {measure: defaultdict(dict) for measure in Measure}
    for measure, players, item, summed in tallies:
        sums[measure][item][players] = summed
    return StatsReport(setup, {measure: dict(items) for measure, items in sums.items()})


def _setup(choice: StatsFilter, played: Mapping[game_stats.StatsGroup, int]) -> Setup:
    game = game_named(DEFAULT_GAME if choice.game is None else choice.game)
    setup = new_setup(game.id, game.seat_counts[0], edition=choice.edition, variant=choice.variant)

    def games_with(seats: int) -> int:
        return sum(
            games for sort, games in played.items() if sort[:4] == (game.id, setup.edition, setup.variant, seats)
        )

    seats = max(game.seat_counts, key=games_with) if choice.seats is None else choice.seats
    setup = replace(setup, seats=seats)
    game_for(setup)
    return setup
