"""The leaderboard, a player's rated games, and what one game changed."""

from typing import NamedTuple

from app.domain.catalogue import game_named
from app.domain.errors import Reason, translatable
from app.domain.room import User
from app.services.errors import NotFound
from app.services.runtime.context import AppContext
from app.services.runtime.jobs import run_every
from app.storage import ladders, ratings
from app.storage.ratings import Ranked, Rated

__all__ = ["History", "Played", "Ranked", "Rated", "catch_up", "history", "leaderboard", "of_room", "of_user"]


PLAYERS_A_PAGE = 50
GAMES_A_PAGE = 20
GAMES_CHARTED = 200
_LAST_PAGE = 100_000
_POLL_SECONDS = 5


class Why(Reason):
    NO_SUCH_PAGE = translatable("This list has no such page.")


class Played(NamedTuple):
    own: Rated
    table: list[Rated]
    # An unlisted room's address is for its players only.
    linked: bool


class History(NamedTuple):
    # Newest first.
    games: list[Played]
    has_more: bool
    # Oldest first: the rating before the first game charted, and after each.
    curve: list[float]


async def leaderboard(site: AppContext, game: str, page: int = 1) -> tuple[list[Ranked], bool]:
    """A page of it, and whether another follows."""
    game, skip = game_named(game).id, _skipped(page, PLAYERS_A_PAGE)
    async with site.database.read() as connection:
        best = await ratings.best(connection, game, skip, PLAYERS_A_PAGE + 1)
    if skip and not best:
        raise NotFound(Why.NO_SUCH_PAGE)
    return best[:PLAYERS_A_PAGE], len(best) > PLAYERS_A_PAGE


async def of_user(site: AppContext, user_id: str) -> list[Ranked]:
    async with site.database.read() as connection:
        return await ratings.of_user(connection, user_id)


async def history(site: AppContext, reader: User | None, user_id: str, game: str, page: int = 1) -> History:
    game, skip = game_named(game).id, _skipped(page, GAMES_A_PAGE)
    async with site.database.read() as connection:
        own = await ratings.history(connection, user_id, game, skip, GAMES_A_PAGE + 1)
        room_ids = [each.room_id for each in own[:GAMES_A_PAGE]]
        seats, public = await ratings.of_rooms(connection, room_ids), await ratings.public_among(connection, room_ids)
        charted = await ratings.history(connection, user_id, game, 0, GAMES_CHARTED)
    if skip and not own:
        raise NotFound(Why.NO_SUCH_PAGE)
    linked = public | {each.room_id for each in seats if reader is not None and each.user.id == reader.id}
    games = [
        Played(each, [seat for seat in seats if seat.room_id == each.room_id], each.room_id in linked)
        for each in own[:GAMES_A_PAGE]
    ]
    skills = [*(each.before for each in charted[-1:]), *(each.after for each in reversed(charted))]
    return History(games, len(own) > GAMES_A_PAGE, [skill.rating for skill in skills if skill is not None])


async def of_room(site: AppContext, room_id: str) -> list[Rated]:
    """Empty unless it is rated and finished."""
    await site.rooms.get(room_id)
    async with site.database.read() as connection:
        return await ratings.of_rooms(connection, [room_id])


async def catch_up(site: AppContext) -> None:
    """Rates again the games after an old result that has changed, some in each transaction."""
    while True:
        async with site.database.read() as connection:
            stale = await ladders.stale(connection)
        if not stale:
            return
        for game in stale:
            async with site.database.write() as connection:
                await ladders.catch_up(site.database, connection, game)


async def catch_up_for_ever(site: AppContext) -> None:
    await run_every(_POLL_SECONDS, lambda: catch_up(site))


def _skipped(page: int, size: int) -> int:
    if not 1 <= page <= _LAST_PAGE:
        raise NotFound(Why.NO_SUCH_PAGE)
    return (page - 1) * size
