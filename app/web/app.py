"""Wiring the web application."""

import gc
from importlib.metadata import version

from fastapi import FastAPI
from starlette.middleware.gzip import GZipMiddleware

from app import gc_tuning, logs
from app.services.ops import lifecycle
from app.services.runtime.context import AppContext
from app.settings import Settings
from app.web import admin, api, health, pages, prometheus
from app.web.account.door import handle_admission
from app.web.assets import HashedFiles
from app.web.errors import handle_errors
from app.web.guard import Guard
from app.web.languages import ENGLISH, voice_for
from app.web.notices.composer import Composer
from app.web.shortcut import Shortcut
from app.web.tracing import Tracing


def create_app(settings: Settings) -> FastAPI:
    """For a process that does nothing but serve it."""
    logs.configure(settings)
    app = app_for(AppContext(settings))
    voice_for(ENGLISH).prepare()
    # A worker does not come by way of the command line.
    gc_tuning.raise_thresholds()
    gc.freeze()
    return app


def app_for(site: AppContext) -> FastAPI:
    app = FastAPI(
        title="Murano",
        version=version("murano-game"),
        lifespan=lambda _: lifecycle.running(site),
        # Both of these pages load scripts from elsewhere.
        docs_url=None,
        redoc_url=None,
    )
    app.state.site = site
    site.post.composer = Composer()
    for router in (pages.router, api.router, admin.router, health.router, prometheus.router):
        app.include_router(router)
    app.mount("/static/{digest}", HashedFiles())
    handle_errors(app)
    handle_admission(app)
    app.add_middleware(GZipMiddleware, minimum_size=1000, compresslevel=5)
    app.add_middleware(Shortcut)
    app.add_middleware(Guard, site=site)
    app.add_middleware(Tracing, site=site)
    return app
