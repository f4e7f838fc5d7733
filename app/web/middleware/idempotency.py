"""Makes every POST with an idempotency key safe to send twice: the repeat gets the first one's response."""

import json
from collections.abc import Awaitable
from contextlib import suppress

from python_multipart.multipart import parse_options_header
from starlette.requests import ClientDisconnect, Request
from starlette.responses import Response
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from app.domain.errors import Refusal
from app.services.errors import StorageDown
from app.services.runtime.idempotency import Submission
from app.web.errors import HttpReason, as_refusal, error_response
from app.web.idempotency_keys import KEY_HEADER, split_key
from app.web.request_context import app_context_of

# The key is all that guards a stored response, so one that is short enough to guess is ignored.
MIN_KEY_LENGTH = 20


class IdempotencyMiddleware:
    def __init__(self, app: ASGIApp) -> None:
        self._app = app

    def __call__(self, scope: Scope, receive: Receive, send: Send) -> Awaitable[None]:
        return self._serve(scope, receive, send) if scope.get("method") == "POST" else self._app(scope, receive, send)

    async def _serve(self, scope: Scope, receive: Receive, send: Send) -> None:
        request = Request(scope, receive)
        try:
            form_key, body = split_key(request.headers.get("content-type", ""), await request.body())
            key = request.headers.get(KEY_HEADER, "").encode() or form_key
            ctx, is_keyed = app_context_of(request), len(key) >= MIN_KEY_LENGTH
            submission = Submission(ctx, key, _fingerprint(request, body)) if is_keyed else None
            stored = await submission.claim() if submission else None
        except ClientDisconnect:
            return await error_response(request, Refusal(HttpReason.UNREADABLE_BODY), 400)(scope, receive, send)
        except (Refusal, StorageDown) as error:
            return await error_response(request, as_refusal(error))(scope, receive, send)
        if submission is None:
            return await self._app(scope, _replay_body(body, receive), send)
        response = _decode(stored) if stored else await self._handle(submission, scope, _replay_body(body, receive))
        return await response(scope, receive, send)

    async def _handle(self, submission: Submission, scope: Scope, receive: Receive) -> Response:
        """Stores the response before it is sent, since a browser drops the first connection at the second click."""
        response, chunks = Response(status_code=500), []

        async def collect(message: Message) -> None:
            if message["type"] == "http.response.start":
                response.status_code, response.raw_headers = message["status"], list(message["headers"])
            else:
                chunks.append(message.get("body", b""))

        try:
            await self._app(scope, receive, collect)
            response.body = b"".join(chunks)
        finally:
            # The response is true even if it cannot be stored. A repeat is then told that the outcome is unknown.
            with suppress(StorageDown):
                await (submission.complete(_encode(response)) if response.status_code < 400 else submission.release())
        return response


def _fingerprint(request: Request, body: bytes) -> bytes:
    """Leaves out the cookies, which the first response may have changed, and the random boundary of an upload."""
    if boundary := parse_options_header(request.headers.get("content-type"))[1].get(b"boundary"):
        body = body.replace(boundary, b"")
    head = [request.scope["path"], request.scope["query_string"].hex(), request.headers.get("authorization")]
    return json.dumps(head).encode() + body


def _replay_body(body: bytes, receive: Receive) -> Receive:
    unread: list[Message] = [{"type": "http.request", "body": body}]

    async def receive_again() -> Message:
        return unread.pop() if unread else await receive()

    return receive_again


def _encode(response: Response) -> bytes:
    headers = [(name.decode("latin-1"), value.decode("latin-1")) for name, value in response.raw_headers]
    return json.dumps([response.status_code, headers]).encode() + b"\n" + response.body


def _decode(stored: bytes) -> Response:
    head, _, body = stored.partition(b"\n")
    status, headers = json.loads(head)
    response = Response(body, status)
    response.raw_headers = [(name.encode("latin-1"), value.encode("latin-1")) for name, value in headers]
    return response
