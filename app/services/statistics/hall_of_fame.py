"""The site's records in one game."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

from app.domain.catalogue import game_named
from app.domain.room import User
from app.services.runtime.context import AppContext
from app.storage.statistics import hall_of_fame
from app.storage.statistics.hall_of_fame import Category, Holder

__all__ = ["Category", "HallOfFame", "Holder", "of_game"]

HOLDERS_SHOWN = 5


class HallOfFame(NamedTuple):
    # By the number of players, since scores depend on it. Lists without a holder are left out.
    categories: Mapping[int, Mapping[Category, Sequence[Holder]]]
    rated_wins: Sequence[Holder]


async def of_game(ctx: AppContext, viewer: User | None, game: str) -> HallOfFame:
    rules = game_named(game)
    categories: dict[int, dict[Category, Sequence[Holder]]] = {}
    async with ctx.database.read() as connection:
        for seats in rules.seat_counts:
            for category in Category:
                if holders := await hall_of_fame.best(connection, viewer, rules.id, seats, category, HOLDERS_SHOWN):
                    categories.setdefault(seats, {})[category] = holders
        return HallOfFame(categories, await hall_of_fame.most_rated_wins(connection, viewer, rules.id, HOLDERS_SHOWN))
