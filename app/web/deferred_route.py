"""A route that is built for its first request. That takes FastAPI a few milliseconds, and we have a hundred."""

from collections.abc import Callable
from typing import Any

from fastapi.dependencies.models import Dependant
from fastapi.routing import APIRoute
from starlette.routing import compile_path
from starlette.types import Receive, Scope, Send


class DeferredRoute(APIRoute):
    def __init__(self, path: str, endpoint: Callable[..., Any], **options: Any) -> None:
        """Sets only what FastAPI reads in order to start, to match a request, and to list the schema."""
        self.path, self.endpoint = path, endpoint
        self.path_regex, self.path_format, self.param_convertors = compile_path(path)
        self.methods = set(options["methods"])
        self.include_in_schema = options.pop("include_in_schema")
        self.response_class = options["response_class"]
        self.dependant = Dependant()
        self._unused_options: dict[str, Any] | None = options

    def build(self) -> None:
        if (options := self._unused_options) is not None:
            super().__init__(self.path, self.endpoint, include_in_schema=self.include_in_schema, **options)
            self._unused_options = None

    async def handle(self, scope: Scope, receive: Receive, send: Send) -> None:
        self.build()
        await super().handle(scope, receive, send)
