"""Seating bots in rooms."""

from dataclasses import replace

from app.bots import LEVELS, bot_named
from app.domain.errors import Conflict
from app.domain.game_session import GameSession
from app.domain.room import Room, Seat, User
from app.services.editions import site_editions
from app.services.errors import CommonReason
from app.services.rooms import quotas, room_setup
from app.services.rooms.permissions import require_host, require_open
from app.services.runtime.commit import RoomChange, commit
from app.services.runtime.context import AppContext
from app.services.runtime.room_view import RoomView
from app.services.tokens import new_id
from app.storage.users import users

# The levels as pages list them: by strength, and then the baseline.
LISTED_LEVELS = tuple(sorted(LEVELS, key=lambda level: level == "random"))
# `random` is a baseline for people who write bots. The API seats it, and no page offers it to players.
OFFERED_LEVELS = tuple(level for level in LEVELS if level != "random")
# Birds of the lagoon, which read the same in every language.
_NAMES = ("Airone", "Cigno", "Sterna", "Folaga")


async def add(ctx: AppContext, host: User, room_id: str, level: str) -> RoomView:
    def decide(room: Room, session: GameSession | None) -> RoomChange:
        require_host(room, session, host)
        bot_named(level, room.setup.game)
        require_open(room)
        if room.is_full:
            raise Conflict(CommonReason.ROOM_FULL)
        if room.rated:
            raise Conflict(CommonReason.RATED_HAS_NO_BOTS)
        bot = new_bot(room, level)
        seated = room_setup.start_if_ready(ctx, replace(room, seats=(*room.seats, Seat(bot))))
        return seated.preceded_by(lambda connection: users.add(connection, bot, ctx.now()))

    return (await commit(ctx, room_id, decide)).view(host)


def new_bot(room: Room, level: str) -> User:
    """Returns a new bot user, which the caller must store."""
    return User(new_id(), next((name for name in _NAMES if name not in room.names), _NAMES[0]), level)


async def start_against(ctx: AppContext, user: User, game: str, level: str) -> RoomView:
    choices = room_setup.RoomChoices(game, seats=2, edition=await site_editions.default_for(ctx, game))
    return await start_with_bots(ctx, user, choices, level)


async def start_with_bots(ctx: AppContext, user: User, choices: room_setup.RoomChoices, level: str) -> RoomView:
    """Starts a game in which bots have all other seats."""
    bot_named(level, choices.game)
    # Check the quota first, so that a refusal leaves no room behind.
    async with ctx.database.read() as connection:
        await quotas.check_bot_games(ctx, connection, user)
    room_id = (await room_setup.create(ctx, user, choices)).room.id
    for _ in range(choices.seats - 1):
        await add(ctx, user, room_id, level)
    return await room_setup.start(ctx, user, room_id)
