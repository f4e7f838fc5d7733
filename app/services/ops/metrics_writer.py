"""Storing this process's counts and errors every few seconds, so that any process can show those of all."""

import asyncio
import logging
from collections import deque
from contextlib import suppress
from datetime import datetime, timedelta

from app import logs
from app.services.errors import StorageDown
from app.services.runtime.context import AppContext
from app.services.runtime.jobs import run_every
from app.services.tokens import new_id
from app.storage.ops import metrics
from app.storage.ops.metrics import ALL_TIME, Count, LoggedError

WRITE_SECONDS = 5
MINUTES_KEPT = 24 * 60
ERRORS_KEPT = 200
_SHUTDOWN_SECONDS = 1
_MAX_MESSAGE_LENGTH = 500
_MAX_TRACEBACK_LENGTH = 8000


def minute_of(moment: datetime) -> int:
    return int(moment.timestamp() // 60)


class MetricsWriter(logging.Handler):
    def __init__(self, ctx: AppContext) -> None:
        super().__init__(logging.ERROR)
        self._ctx = ctx
        self._process = new_id()
        self._errors: deque[LoggedError] = deque(maxlen=ERRORS_KEPT)
        self._cleaned_minute = 0

    def emit(self, record: logging.LogRecord) -> None:
        try:
            fields = logs.fields_of(record)
        except (TypeError, ValueError):
            return self.handleError(record)
        message = f"{fields['message']} ({fields['error']})" if "error" in fields else fields["message"]
        texts = (
            _storable(message[:_MAX_MESSAGE_LENGTH]),
            _storable(fields.get("traceback", "")[-_MAX_TRACEBACK_LENGTH:]),
        )
        where = fields.get("room"), fields.get("request")
        self._errors.append(LoggedError(new_id(), self._ctx.now(), texts[0], *where, texts[1] or None))
        return self._ctx.counters.record_error()

    async def store(self) -> None:
        """Writes the pending counts and errors. If that fails, they are kept for the next call."""
        ctx, now = self._ctx, self._ctx.now()
        counted, errors, minute = ctx.counters.counts.copy(), list(self._errors), minute_of(now)
        if not (counted or ctx.settings.metrics_token):
            return
        async with ctx.database.write() as connection:
            if counted:
                more = [Count(when, *key, amount) for key, amount in counted.items() for when in (ALL_TIME, minute)]
                await metrics.add_counts(ctx.database, connection, more)
            if errors:
                await metrics.add_errors(ctx.database, connection, errors, ERRORS_KEPT)
            if ctx.settings.metrics_token:
                gauges = {"sockets": ctx.counters.sockets, "watched_rooms": len(ctx.rooms.watched()), "seen_at": now}
                await metrics.set_gauges(ctx.database, connection, self._process, gauges)
            if minute != self._cleaned_minute:
                await metrics.delete_counts(connection, minute - MINUTES_KEPT)
                await metrics.delete_gauges(connection, now - timedelta(minutes=10))
        ctx.counters.counts -= counted
        stored = set(errors)
        self._errors = deque((error for error in list(self._errors) if error not in stored), ERRORS_KEPT)
        self._cleaned_minute = minute


def _storable(text: str) -> str:
    return text.replace("\0", " ").encode(errors="replace").decode()


async def run(ctx: AppContext) -> None:
    writer = MetricsWriter(ctx)
    logging.getLogger().addHandler(writer)
    try:
        await asyncio.sleep(WRITE_SECONDS)
        await run_every(WRITE_SECONDS, writer.store)
    finally:
        logging.getLogger().removeHandler(writer)
        with suppress(StorageDown, TimeoutError):
            async with asyncio.timeout(_SHUTDOWN_SECONDS):
                await writer.store()
