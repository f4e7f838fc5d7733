"""Applies the input limits to a request's head and body, before any route parses them."""

import re

from python_multipart.multipart import parse_options_header
from starlette.requests import HTTPConnection
from starlette.types import Message, Receive

from app import textfiles
from app.domain.errors import Refusal
from app.input_limits import EDITION_FORM, RECORD_FORM, REQUEST_BODY, REQUEST_HEAD, InputLimits
from app.web.errors import HttpReason
from app.web.pages.gameplay.history import UPLOAD_PATH

_MULTIPART = b"multipart/form-data"
_URLENCODED = b"application/x-www-form-urlencoded"
# The paths that take a file.
_UPLOADS = {UPLOAD_PATH: RECORD_FORM, "/admin/editions": EDITION_FORM}
_DRAFT_PATH = re.compile(r"/admin/drafts/(import|copy|[^/]+/save)")


def check_head(connection: HTTPConnection) -> None:
    scope = connection.scope
    REQUEST_HEAD.check_count(len(scope["headers"]))
    header_bytes = sum(len(name) + len(value) for name, value in scope["headers"])
    REQUEST_HEAD.check_size(len(scope["path"]) + len(scope["query_string"]) + header_bytes)
    if length := connection.headers.get("content-length"):
        _body_limits(connection).check_size(int(length))


def limit_body(connection: HTTPConnection, receive: Receive) -> Receive:
    """Checks the size as the body arrives, since it may have no Content-Length, and the content once it is whole."""
    body = bytearray()

    async def receive_limited() -> Message:
        message = await receive()
        body.extend(message.get("body", b""))
        if body and message["type"] == "http.request":
            _body_limits(connection).check_size(len(body))
            if not message.get("more_body"):
                _check_content(connection, bytes(body))
                body.clear()
        return message

    return receive_limited


def _content_type(connection: HTTPConnection) -> tuple[bytes, dict[bytes, bytes]]:
    kind, options = parse_options_header(connection.headers.get("content-type"))
    return kind.lower(), options


def _body_limits(connection: HTTPConnection) -> InputLimits:
    if _DRAFT_PATH.fullmatch(connection.scope["path"]):
        return EDITION_FORM
    is_upload = connection.scope["path"] in _UPLOADS and _content_type(connection)[0] == _MULTIPART
    return _UPLOADS[connection.scope["path"]] if is_upload else REQUEST_BODY


def _check_content(connection: HTTPConnection, body: bytes) -> None:
    limits, (kind, options) = _body_limits(connection), _content_type(connection)
    if kind == _URLENCODED:
        limits.check_separated(body, b"&")
    elif kind == _MULTIPART:
        boundary = b"--" + options.get(b"boundary", b"")
        # A boundary precedes each part, and one more ends the form.
        limits.check_count(body.count(boundary) - 1)
    elif not kind or kind.endswith(b"json"):
        try:
            limits.check_json(textfiles.decode(body).encode())
        except UnicodeError:
            raise Refusal(HttpReason.BODY_NOT_JSON) from None
