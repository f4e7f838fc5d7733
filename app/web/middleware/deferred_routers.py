"""Adds the routers that players do not need at their first request, because building routes slows the start."""

import asyncio
from collections.abc import Mapping
from importlib import import_module

from fastapi import FastAPI
from starlette.types import ASGIApp, Receive, Scope, Send


def include_router_of(app: FastAPI, module: str) -> None:
    app.include_router(import_module(module).router)


class DeferredRouters:
    def __init__(self, app: ASGIApp, prefixes: Mapping[str, tuple[str, ...]]) -> None:
        """`prefixes` maps the name of each router's module to the beginnings of the paths that need it."""
        self._app = app
        self._pending = dict(prefixes)
        self._loading: dict[str, asyncio.Task[None]] = {}

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        for module, prefixes in list(self._pending.items()):
            if scope.get("path", "").startswith(prefixes):
                if module not in self._loading:
                    # In a thread, so that running games do not wait for it.
                    self._loading[module] = asyncio.create_task(
                        asyncio.to_thread(include_router_of, scope["app"], module)
                    )
                await asyncio.shield(self._loading[module])
                self._pending.pop(module, None)
        await self._app(scope, receive, send)
