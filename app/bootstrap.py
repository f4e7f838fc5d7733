"""Wires the application together: the context, its background jobs and the web app."""

import random
from collections.abc import Callable
from contextlib import AbstractAsyncContextManager
from datetime import datetime

from fastapi import FastAPI

from app import gc_tuning, logs
from app.services.admin import balance_checks, room_counts
from app.services.bots import dispatcher
from app.services.gameplay import deadlines, results
from app.services.notifications import outbox_worker, triggers
from app.services.ops import lifecycle, metrics_writer, scheduled_backups
from app.services.reviews import requests as review_requests
from app.services.reviews import worker as review_worker
from app.services.runtime import disconnects, presence, room_sync
from app.services.runtime.context import AppContext, utc_now
from app.services.statistics import backfill
from app.services.tournaments import outcomes, scheduler
from app.services.users import ratings
from app.settings import Settings
from app.web.app import build_web_app
from app.web.notifications.composer import TemplateComposer
from app.web.rendering.templates import precompile

# Each of these adds rows to the transaction of a change to a game.
_SIDE_EFFECT_SOURCES = (triggers.effects, results.effects, outcomes.effects, review_requests.effects)

# Every server process runs all of these.
_JOBS = (
    room_sync.listen_to_pubsub,
    room_sync.refresh_lobby,
    room_sync.run_polling,
    room_sync.poll_banner,
    dispatcher.run,
    deadlines.run,
    deadlines.run_idle_room_cleanup,
    disconnects.run,
    presence.run,
    metrics_writer.run,
    scheduled_backups.run,
    room_counts.run,
    balance_checks.run,
    ratings.run,
    scheduler.run,
    backfill.run,
    outbox_worker.run,
    review_worker.run,
    lambda _: gc_tuning.collect_in_short_pauses(),
)


def build_context(
    settings: Settings, now: Callable[[], datetime] = utc_now, chance: random.Random | None = None
) -> AppContext:
    return AppContext(settings, TemplateComposer(), _SIDE_EFFECT_SOURCES, now, chance)


def running(ctx: AppContext) -> AbstractAsyncContextManager[None]:
    """Runs the background jobs during the block, and then closes the context."""
    return lifecycle.running(ctx, _JOBS)


def build_app(ctx: AppContext, defer_routes: bool = False) -> FastAPI:
    return build_web_app(ctx, lifespan=lambda _: running(ctx), defer_routes=defer_routes)


def create_app(settings: Settings) -> FastAPI:
    """The uvicorn factory. It also sets up logging, since a worker skips the command line."""
    logs.configure(settings)
    with gc_tuning.long_lived():
        app = build_app(build_context(settings), defer_routes=True)
        precompile()
    return app
