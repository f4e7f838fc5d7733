"""The room cache. The database is the source of truth, so any entry may be dropped."""

import asyncio
import logging
from contextlib import AbstractContextManager
from weakref import WeakValueDictionary

from app.domain.catalogue import game_for
from app.domain.curtain import stays_lifted
from app.domain.errors import Refusal
from app.domain.game_session import GameSession
from app.domain.log_entries import LogRow, Relink, Repair
from app.domain.log_replay import replay_log, replay_rows, rewind_targets
from app.domain.room import Lift, Room, Status, User
from app.domain.seat_control import seat_control_of
from app.domain.viewer import Viewer
from app.services.errors import CommonReason, NotFound, Unavailable
from app.services.runtime.audience import Audience
from app.services.runtime.change_event import ChangeEvent
from app.services.runtime.room_view import RoomView
from app.services.runtime.sized_cache import SizedCache
from app.services.tokens import is_id
from app.storage.database import Database
from app.storage.gameplay import log
from app.storage.rooms import rooms
from app.storage.rooms.rooms import Revision
from app.time_slices import last_of

# Rooms without sockets are kept up to a number of rooms, and of log rows in all.
MAX_UNWATCHED_ROOMS, MAX_UNWATCHED_ROWS = 200, 100_000
# Finished games are the largest, and are rarely opened again.
MAX_FINISHED_ROOMS, MAX_FINISHED_ROWS = 10, 20_000

logger = logging.getLogger(__name__)


class CachedRoom:
    """The latest committed state of a room that this process knows, and who watches it."""

    def __init__(self, room: Room) -> None:
        self.room = room
        self.session: GameSession | None = None
        self._control = seat_control_of(room, None)
        # Held from deciding on a change until it is committed and shown.
        self.lock = asyncio.Lock()
        # Set until the log has been read, and after a commit whose outcome is unknown.
        self.stale = True
        # Set once a failed replay has been logged, so that polling does not log it again and again.
        self.damaged = False
        self.audience = Audience(room)
        self.watchers = self.audience.watchers

    @property
    def revision(self) -> Revision:
        return Revision(self.room.version, 0 if self.session is None else self.session.seq, self.room.message_count)

    def view(self, user: User | None) -> RoomView:
        return self.view_for(Viewer.of(self.room, user), user.lift if user else None)

    def view_for(self, viewer: Viewer, lift: Lift | None = None) -> RoomView:
        """Lowers a shared device's curtain if its `lift` has run out."""
        session = self.session
        if lift and session and viewer.is_shared and not stays_lifted(lift, viewer.seats, session, self._control):
            viewer = viewer._replace(seat=None)
        return RoomView(self.room, self.session, viewer, self.audience.presence, False, self._control)

    def update(self, room: Room, session: GameSession | None) -> None:
        self.room, self.session, self.stale, self.damaged = room, session, False, False
        self._control = seat_control_of(room, session)
        self.audience.room_changed(room)

    def watched_by(self, user: User | None, changed: asyncio.Event) -> AbstractContextManager[None]:
        return self.audience.joined_by(user, changed)


class RoomSubscription:
    """A socket's handle on a room. It exposes one user's view, and no other seat's secrets."""

    __slots__ = ("_cached", "_room", "_user", "_viewer", "changed")

    def __init__(self, cached: CachedRoom, user: User | None) -> None:
        self._cached = cached
        self._user = user
        self._room, self._viewer = cached.room, Viewer.of(cached.room, user)
        self.changed = ChangeEvent()

    @property
    def revision(self) -> Revision:
        return self._cached.revision

    def view(self) -> RoomView:
        if (room := self._cached.room) is not self._room:
            self._room, self._viewer = room, Viewer.of(room, self._user)
        return self._cached.view_for(self._viewer, self._user.lift if self._user else None)


class RoomCache:
    def __init__(self, database: Database) -> None:
        self._database = database
        # One object per room while it is referenced. The LRU caches keep recent rooms alive for longer.
        self._in_use: WeakValueDictionary[str, CachedRoom] = WeakValueDictionary()
        self._recent: SizedCache[CachedRoom] = SizedCache(MAX_UNWATCHED_ROWS, MAX_UNWATCHED_ROWS // MAX_UNWATCHED_ROOMS)
        self._finished: SizedCache[CachedRoom] = SizedCache(MAX_FINISHED_ROWS, MAX_FINISHED_ROWS // MAX_FINISHED_ROOMS)

    def peek(self, room_id: str) -> CachedRoom | None:
        return self._in_use.get(room_id)

    def watched(self) -> list[CachedRoom]:
        return [cached for cached in self._in_use.values() if cached.watchers]

    async def get(self, room_id: str) -> CachedRoom:
        """Returns the cached room, possibly stale. That is enough to try a change: the database rejects conflicts."""
        cached = self._in_use.get(room_id)
        if cached is None:
            cached = self._in_use.setdefault(room_id, CachedRoom(await self._load(room_id)))
        self.keep(cached)
        return cached

    def keep(self, cached: CachedRoom) -> None:
        rows = 0 if cached.session is None else cached.session.seq
        if cached.room.status is Status.FINISHED or (cached.session is not None and cached.session.is_over):
            self._recent.discard(cached.room.id)
            self._finished.put(cached.room.id, cached, rows)
        else:
            self._recent.put(cached.room.id, cached, rows)

    async def get_current(self, room_id: str) -> CachedRoom:
        cached = await self.get(room_id)
        async with cached.lock:
            await self.catch_up(cached)
        return cached

    async def catch_up(self, cached: CachedRoom) -> bool:
        """Loads newer state from the database, and returns whether there was any. The caller holds the lock."""
        was_damaged = cached.damaged
        try:
            return await self._load_newer(cached)
        finally:
            if cached.damaged != was_damaged:
                async with self._database.write() as connection:
                    await rooms.set_damaged(connection, cached.room.id, cached.damaged)

    async def _load_newer(self, cached: CachedRoom) -> bool:
        room, known, session = cached.room, cached.revision, cached.session
        async with self._database.read() as connection:
            stored = (await rooms.revisions(connection, [room.id]))[room.id]
            if stored == known and (known.seq or not _has_started(room)):
                cached.stale = False
                return False
            try:
                changes = await log.since(connection, room.id, known.seq) if stored.seq > known.seq else []
                if session is not None and rewind_targets(changes):
                    session, changes = None, await log.since(connection, room.id, 0)
            except (LookupError, TypeError, ValueError) as error:
                raise _mark_damaged(cached) from error
            # A reissued link or a repair changes the seats too, perhaps after the revision was read.
            room_changed = (stored.version, stored.message_count) != (known.version, known.message_count)
            if room_changed or any(isinstance(row.change, Relink | Repair) for row in changes):
                room = await rooms.load(connection, room.id) or room
        if _has_started(room) and cached.session is None and not changes:
            if room.version == stored.version:
                raise _mark_damaged(cached)
            return await self._load_newer(cached)  # it started between the two reads
        cached.update(room, await _replay(cached, room, session, changes))
        self.keep(cached)
        return True

    async def _load(self, room_id: str) -> Room:
        if is_id(room_id):
            async with self._database.read() as connection:
                if room := await rooms.load(connection, room_id):
                    return room
        raise NotFound(CommonReason.ROOM_NOT_FOUND)


def _has_started(room: Room) -> bool:
    return room.status in (Status.PLAYING, Status.FINISHED)


async def _replay(
    cached: CachedRoom, room: Room, session: GameSession | None, changes: list[LogRow]
) -> GameSession | None:
    if not changes:
        return session
    try:
        each = replay_rows(session, changes) if session else replay_log(game_for(room.setup), room.setup, changes)
        return await last_of(each)
    except (Refusal, AttributeError, LookupError, TypeError, ValueError) as error:
        raise _mark_damaged(cached) from error


def _mark_damaged(cached: CachedRoom) -> Unavailable:
    if not cached.damaged:
        logger.exception("The log of room %s cannot be replayed", cached.room.id)
    cached.damaged = True
    return Unavailable(CommonReason.ROOM_DAMAGED)
