"""Playing on from any move of a finished game, in a new, unrated game against bots. Its log repeats the old moves."""

from dataclasses import replace

from app.bots import bot_named
from app.domain.errors import Conflict
from app.domain.log_entries import LogEntry, Start
from app.domain.room import Room, Seat, Status, User
from app.services.bots.seating import new_bot
from app.services.editions import site_editions
from app.services.errors import CommonReason, NotFound
from app.services.gameplay.history import Timeline
from app.services.reviews.games import ReviewReason, Subject
from app.services.rooms import quotas
from app.services.runtime.commit import commit_started_room
from app.services.runtime.context import AppContext
from app.services.runtime.rate_limits import Rate
from app.services.tokens import new_id
from app.storage.database import Connection
from app.storage.users import users


async def play_on(
    ctx: AppContext, user: User, subject: Subject, timeline: Timeline, move: int, seat: int, level: str
) -> str:
    """Seats the user in `seat` after `move` moves, and returns the new room's id."""
    record, session = timeline.record, timeline.session_after(move)
    bot_named(level, record.setup.game)
    if session.match.finished:
        raise Conflict(ReviewReason.NOTHING_TO_PLAY)
    if not 0 <= seat < record.setup.seats:
        raise NotFound(CommonReason.NO_SUCH_PLAYER)
    if seat in session.match.resigned:
        raise Conflict(ReviewReason.SEAT_NOT_PLAYING)
    # A room's edition is stored for good, so only an admin may bring a new one.
    file = record.setup.edition_file
    if subject.is_upload and file and not user.admin and not await site_editions.is_stored(ctx, file):
        raise Conflict(ReviewReason.EDITION_NOT_HERE, name=file.name)
    ctx.limits.spend(Rate.FORKS_PER_USER, user.id)
    room = Room(new_id(), "", record.setup, False, user.id, ctx.now(), (Seat(user),), Status.PLAYING, forked=True)
    while not room.is_full:
        room = replace(room, seats=(*room.seats, Seat(new_bot(room, level))))
    own, *bots = room.seats
    room = replace(room, seats=(*bots[:seat], own, *bots[seat:]))

    async def add_bots(connection: Connection) -> None:
        await quotas.check_bot_games(ctx, connection, user)
        for bot in bots:
            await users.add(connection, bot.user, ctx.now())

    log: list[LogEntry] = [Start(record.setup_draws), *map(record.log_entry, record.moves[:move])]
    await commit_started_room(ctx, room, session, log, add_bots)
    return room.id
