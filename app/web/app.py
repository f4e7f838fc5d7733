"""The FastAPI application: its routers, error handlers and middleware."""

from importlib.metadata import version

from fastapi import FastAPI
from starlette.middleware.gzip import GZipMiddleware
from starlette.types import Lifespan

from app.services.runtime.context import AppContext
from app.web import admin, api
from app.web.assets import HashedStaticFiles
from app.web.errors import add_error_handlers
from app.web.middleware.event_stream import EventStreamMiddleware
from app.web.middleware.idempotency import IdempotencyMiddleware
from app.web.middleware.link_trimming import LinkTrimming
from app.web.middleware.security import SecurityMiddleware
from app.web.middleware.socket_fast_path import SocketFastPath
from app.web.middleware.tracing import TracingMiddleware
from app.web.ops import health, prometheus
from app.web.pages.router import router as pages_router
from app.web.pages.users.access_denied import add_access_denied_handlers


def build_web_app(ctx: AppContext, lifespan: Lifespan[FastAPI]) -> FastAPI:
    app = FastAPI(
        title="Murano",
        version=version("murano-game"),
        lifespan=lifespan,
        # Swagger UI and ReDoc are off, because they load scripts from another site.
        docs_url=None,
        redoc_url=None,
    )
    app.state.ctx = ctx
    for router in (pages_router, api.router, admin.router, health.router, prometheus.router):
        app.include_router(router)
    app.mount("/static/{digest}", HashedStaticFiles())
    add_error_handlers(app)
    add_access_denied_handlers(app)
    app.add_middleware(IdempotencyMiddleware)
    app.add_middleware(GZipMiddleware, minimum_size=1000, compresslevel=5)
    app.add_middleware(LinkTrimming)
    app.add_middleware(SocketFastPath)
    app.add_middleware(EventStreamMiddleware)
    app.add_middleware(SecurityMiddleware, ctx=ctx)
    app.add_middleware(TracingMiddleware, ctx=ctx)
    return app
