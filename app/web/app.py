"""The FastAPI application: its routers, error handlers and middleware."""

from importlib.metadata import version

from fastapi import FastAPI
from starlette.middleware.gzip import GZipMiddleware
from starlette.types import Lifespan

from app.services.runtime.context import AppContext
from app.web.assets import HashedStaticFiles
from app.web.errors import add_error_handlers
from app.web.middleware.deferred_routers import DeferredRouters, include_router_of
from app.web.middleware.event_stream import EventStreamMiddleware
from app.web.middleware.idempotency import IdempotencyMiddleware
from app.web.middleware.link_trimming import LinkTrimming
from app.web.middleware.security import SecurityMiddleware
from app.web.middleware.socket_fast_path import SocketFastPath
from app.web.middleware.tracing import TracingMiddleware
from app.web.ops import health
from app.web.pages.router import page_routes
from app.web.pages.users.access_denied import add_access_denied_handlers

# The modules of the routers that can wait for their first request, with the beginnings of their paths.
DEFERRABLE_ROUTERS = {
    "app.web.api": ("/api", "/openapi.json"),
    "app.web.admin": ("/admin",),
    "app.web.ops.prometheus": ("/metrics",),
}


def build_web_app(ctx: AppContext, lifespan: Lifespan[FastAPI], defer_routes: bool = False) -> FastAPI:
    """With `defer_routes` the app starts sooner and answers the same, but `app.routes` is incomplete."""
    app = FastAPI(
        title="Murano",
        version=version("murano-game"),
        lifespan=lifespan,
        # Swagger UI and ReDoc are off, because they load scripts from another site.
        docs_url=None,
        redoc_url=None,
    )
    app.state.ctx = ctx
    app.router.routes += page_routes(defer_routes)
    app.include_router(health.router)
    if defer_routes:
        app.add_middleware(DeferredRouters, prefixes=DEFERRABLE_ROUTERS)
    else:
        for module in DEFERRABLE_ROUTERS:
            include_router_of(app, module)
    app.mount("/static/{digest}", HashedStaticFiles())
    add_error_handlers(app)
    add_access_denied_handlers(app)
    app.add_middleware(IdempotencyMiddleware)
    app.add_middleware(GZipMiddleware, minimum_size=300, compresslevel=5)
    app.add_middleware(LinkTrimming)
    app.add_middleware(SocketFastPath)
    app.add_middleware(EventStreamMiddleware)
    app.add_middleware(SecurityMiddleware, ctx=ctx)
    app.add_middleware(TracingMiddleware, ctx=ctx)
    return app
