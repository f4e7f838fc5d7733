"""What the use cases share in one process."""

import asyncio
import random
from collections.abc import Callable, Iterable, Sequence
from datetime import UTC, datetime
from typing import Any

from app.domain.transition import Transition
from app.services.runtime.banner import BannerCache
from app.services.runtime.connections import ConnectionRegistry
from app.services.runtime.counters import Counters
from app.services.runtime.lobby_cache import LobbyCache
from app.services.runtime.log_writer import LogWriter
from app.services.runtime.rate_limits import RateLimits
from app.services.runtime.room_cache import RoomCache
from app.services.runtime.single_flight import SingleFlight
from app.services.runtime.site_time import SiteTime, monotonic_now
from app.services.runtime.sized_cache import SizedCache
from app.services.runtime.transports import Composer, Transports
from app.services.runtime.worker_pool import BotWorkerPool
from app.settings import Settings
from app.storage.database import open_database
from app.storage.gameplay.log import SideEffect
from app.storage.runtime.pubsub import PubSub

LOBBY_TOPIC = "lobby"
MAX_HISTORY_MOVES = 60_000
MAX_INSPECTED_ROWS = 10_000

SideEffectSource = Callable[["AppContext", Transition], Iterable[SideEffect]]


def utc_now() -> datetime:
    return datetime.now(UTC)


class AppContext:
    """The state shared by one process's use cases. Built by `bootstrap.build_context`."""

    def __init__(
        self,
        settings: Settings,
        composer: Composer,
        side_effect_sources: Sequence[SideEffectSource],
        now: Callable[[], datetime] = utc_now,
        chance: random.Random | None = None,
    ) -> None:
        self.settings = settings
        self.side_effect_sources = side_effect_sources
        self.now = now
        self.chance = chance or random.SystemRandom()
        self.database = open_database(settings)
        self.time = SiteTime(self.database, lambda: self.now(), self._monotonic_now)
        self.log_writer = LogWriter(self.database)
        self.pubsub = PubSub(self.database)
        self.rooms = RoomCache(self.database)
        self.chat_loads = SingleFlight()
        # The replays behind history pages and behind the inspector, by room or upload. Their users know their types.
        self.histories: SizedCache[Any] = SizedCache(MAX_HISTORY_MOVES, min_entry_size=200)
        self.inspections: SizedCache[Any] = SizedCache(MAX_INSPECTED_ROWS, min_entry_size=200)
        self.history_loads = SingleFlight()
        self.board_loads = SingleFlight()
        self.bot_pool = BotWorkerPool()
        self.limits = RateLimits(settings.rate_limits)
        self.connections = ConnectionRegistry()
        self.counters = Counters()
        self.transports = Transports(settings, self.database, composer)
        self.banner = BannerCache(self.database)
        self.lobby = LobbyCache(self.database, lambda: self.now())
        # Rooms in which the server has a seat's turn to play.
        self.bot_queue: asyncio.Queue[str] = asyncio.Queue()
        self.review_queued = asyncio.Event()

    def publish_lobby_change(self) -> None:
        self.lobby.invalidate()
        self.pubsub.publish(LOBBY_TOPIC)

    def _monotonic_now(self) -> float:
        # A clock that was passed in replaces both of the system's.
        return monotonic_now() if self.now is utc_now else self.now().timestamp()

    async def close(self) -> None:
        await self.log_writer.drain()
        await self.chat_loads.drain()
        await self.history_loads.drain()
        await self.board_loads.drain()
        await self.database.close()
