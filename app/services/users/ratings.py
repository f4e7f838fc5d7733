"""The leaderboard, a player's rated games, and what one game changed."""

from typing import NamedTuple

from app.domain.catalogue import game_named
from app.domain.room import User
from app.services.errors import NotFound
from app.services.params import ParamReason, page_offset
from app.services.runtime.context import AppContext
from app.services.runtime.jobs import run_every
from app.storage.users import rating_updates, ratings
from app.storage.users.ratings import LeaderboardEntry, RatingChange

__all__ = [
    "LeaderboardEntry",
    "RatedGame",
    "RatingChange",
    "RatingHistory",
    "history",
    "leaderboard",
    "of_room",
    "of_user",
    "recalculate_stale",
]


PLAYERS_PER_PAGE = 50
GAMES_PER_PAGE = 20
GAMES_CHARTED = 200
_POLL_SECONDS = 5


class RatedGame(NamedTuple):
    own: RatingChange
    table: list[RatingChange]
    # Whether to link to the room. An unlisted room's URL is shown only to its players.
    linked: bool


class RatingHistory(NamedTuple):
    # Newest first.
    games: list[RatedGame]
    has_more: bool
    # Oldest first: the rating before the first game charted, and after each.
    curve: list[float]


async def leaderboard(ctx: AppContext, game: str, page: int = 1) -> tuple[list[LeaderboardEntry], bool]:
    """Returns a page of the leaderboard, and whether another follows."""
    game, offset = game_named(game).id, page_offset(page, PLAYERS_PER_PAGE)
    async with ctx.database.read() as connection:
        best = await ratings.leaderboard(connection, game, offset, PLAYERS_PER_PAGE + 1)
    if offset and not best:
        raise NotFound(ParamReason.NO_SUCH_PAGE)
    return best[:PLAYERS_PER_PAGE], len(best) > PLAYERS_PER_PAGE


async def of_user(ctx: AppContext, user_id: str) -> list[LeaderboardEntry]:
    async with ctx.database.read() as connection:
        return await ratings.of_user(connection, user_id)


async def most_played(ctx: AppContext, user_id: str) -> str | None:
    """None if the user has no rated game."""
    async with ctx.database.read() as connection:
        return await ratings.most_played(connection, user_id)


async def history(ctx: AppContext, viewer: User | None, user_id: str, game: str, page: int = 1) -> RatingHistory:
    game, offset = game_named(game).id, page_offset(page, GAMES_PER_PAGE)
    async with ctx.database.read() as connection:
        own = await ratings.history(connection, user_id, game, offset, GAMES_PER_PAGE + 1)
        room_ids = [each.room_id for each in own[:GAMES_PER_PAGE]]
        seats, public = await ratings.of_rooms(connection, room_ids), await ratings.public_among(connection, room_ids)
        curve = await ratings.curve(connection, user_id, game, GAMES_CHARTED)
    if offset and not own:
        raise NotFound(ParamReason.NO_SUCH_PAGE)
    linked = public | {each.room_id for each in seats if viewer is not None and each.user.id == viewer.id}
    games = [
        RatedGame(each, [seat for seat in seats if seat.room_id == each.room_id], each.room_id in linked)
        for each in own[:GAMES_PER_PAGE]
    ]
    return RatingHistory(games, len(own) > GAMES_PER_PAGE, curve)


async def of_room(ctx: AppContext, room_id: str) -> list[RatingChange]:
    """Returns the room's rating changes; none unless its game is rated and finished."""
    await ctx.rooms.get(room_id)
    async with ctx.database.read() as connection:
        return await ratings.of_rooms(connection, [room_id])


async def recalculate_stale(ctx: AppContext) -> None:
    """Recalculates the ratings that follow a changed result, one batch per transaction."""
    while True:
        async with ctx.database.read() as connection:
            stale = await rating_updates.stale_games(connection)
        if not stale:
            return
        for game in stale:
            async with ctx.database.write() as connection:
                await rating_updates.recalculate(ctx.database, connection, game)


async def run(ctx: AppContext) -> None:
    await run_every(_POLL_SECONDS, lambda: recalculate_stale(ctx))
