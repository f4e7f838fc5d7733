"""The room cache. The database is the source of truth, so any entry may be dropped."""

import asyncio
import logging
from collections import Counter, deque
from collections.abc import Iterator
from contextlib import contextmanager
from weakref import WeakValueDictionary

from cachetools import LRUCache

from app.domain.catalogue import game_for
from app.domain.errors import Refusal
from app.domain.game_session import GameSession
from app.domain.log_entries import LogRow, Relink, Repair
from app.domain.log_replay import replay_log, replay_rows, rewind_targets
from app.domain.room import Room, Status, User
from app.domain.viewer import Viewer
from app.services.errors import CommonReason, NotFound, Unavailable
from app.services.runtime.room_view import Presence, RoomView
from app.services.tokens import is_id
from app.storage.database import Database
from app.storage.gameplay import log
from app.storage.rooms import rooms
from app.storage.rooms.rooms import Revision

MAX_UNWATCHED_ROOMS = 200
# Finished games are the largest, and are rarely opened again.
MAX_FINISHED_ROOMS = 10

logger = logging.getLogger(__name__)


class CachedRoom:
    """The latest committed state of a room that this process knows, and who watches it."""

    def __init__(self, room: Room) -> None:
        self.room = room
        self.session: GameSession | None = None
        # Held from deciding on a change until it is committed and shown.
        self.lock = asyncio.Lock()
        # Set until the log has been read, and after a commit whose outcome is unknown.
        self.stale = True
        # Set once a failed replay has been logged, so that polling does not log it again and again.
        self.damaged = False
        self.watchers: set[asyncio.Event] = set()
        self._present: Counter[User | None] = Counter()
        self._remote: Counter[User | None] = Counter()
        self._presence = Presence()

    @property
    def revision(self) -> Revision:
        return Revision(self.room.version, 0 if self.session is None else self.session.seq, self.room.message_count)

    def view(self, user: User | None) -> RoomView:
        return RoomView(self.room, self.session, Viewer.of(self.room, user), self._presence)

    def update(self, room: Room, session: GameSession | None) -> None:
        reseated = room is not self.room
        self.room, self.session, self.stale, self.damaged = room, session, False, False
        if reseated:
            self._count_present()
        self._wake()

    def set_remote_presence(self, present: Counter[User | None]) -> None:
        """Sets who has the room open in other processes. Only a watched room is kept up to date."""
        if self.watchers and present != self._remote:
            self._remote = present
            self._count_present()

    @contextmanager
    def watched_by(self, user: User | None, changed: asyncio.Event) -> Iterator[None]:
        self.watchers.add(changed)
        self._present[user] += 1
        self._count_present()
        try:
            yield
        finally:
            self.watchers.discard(changed)
            self._present -= Counter([user])
            if not self.watchers:
                self._remote = Counter()
            self._count_present()

    def _count_present(self) -> None:
        present = self._present + self._remote
        names = {user.id: user.name for user in present if user is not None}
        seats = {user_id: self.room.seat_of(user_id) for user_id in names}
        presence = Presence(
            frozenset(seat for seat in seats.values() if seat is not None),
            tuple(sorted(names[user_id] for user_id, seat in seats.items() if seat is None)),
            present[None],
        )
        if presence != self._presence:
            self._presence = presence
            self._wake()

    def _wake(self) -> None:
        for changed in self.watchers:
            changed.set()


class RoomSubscription:
    """A socket's handle on a room. It exposes one user's view, and no other seat's secrets."""

    __slots__ = ("_cached", "_user", "changed")

    def __init__(self, cached: CachedRoom, user: User | None) -> None:
        self._cached = cached
        self._user = user
        self.changed = asyncio.Event()

    @property
    def revision(self) -> Revision:
        return self._cached.revision

    def view(self) -> RoomView:
        return self._cached.view(self._user)


class RoomCache:
    def __init__(self, database: Database) -> None:
        self._database = database
        # One object per room while it is referenced. The LRU caches keep recent rooms alive for longer.
        self._in_use: WeakValueDictionary[str, CachedRoom] = WeakValueDictionary()
        self._recent: LRUCache[str, CachedRoom] = LRUCache(MAX_UNWATCHED_ROOMS)
        self._finished: LRUCache[str, CachedRoom] = LRUCache(MAX_FINISHED_ROOMS)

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
        if cached.room.status is Status.FINISHED or (cached.session is not None and cached.session.is_over):
            self._recent.pop(cached.room.id, None)
            self._finished[cached.room.id] = cached
        else:
            self._recent[cached.room.id] = cached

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
        cached.update(room, _replay(cached, room, session, changes))
        return True

    async def _load(self, room_id: str) -> Room:
        if is_id(room_id):
            async with self._database.read() as connection:
                if room := await rooms.load(connection, room_id):
                    return room
        raise NotFound(CommonReason.ROOM_NOT_FOUND)


def _has_started(room: Room) -> bool:
    return room.status in (Status.PLAYING, Status.FINISHED)


def _replay(cached: CachedRoom, room: Room, session: GameSession | None, changes: list[LogRow]) -> GameSession | None:
    if not changes:
        return session
    try:
        each = replay_rows(session, changes) if session else replay_log(game_for(room.setup), room.setup, changes)
        return deque(each, maxlen=1).pop()
    except (Refusal, AttributeError, LookupError, TypeError, ValueError) as error:
        raise _mark_damaged(cached) from error


def _mark_damaged(cached: CachedRoom) -> Unavailable:
    if not cached.damaged:
        logger.exception("The log of room %s cannot be replayed", cached.room.id)
    cached.damaged = True
    return Unavailable(CommonReason.ROOM_DAMAGED)
