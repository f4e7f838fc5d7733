"""Logging as text or JSON. Each line names its request and room, and secrets are redacted."""

import json
import logging
import re
import traceback
from collections.abc import Callable, Mapping
from contextvars import ContextVar
from datetime import UTC, datetime

from app.settings import Settings

# Holds a function that returns the current request's log fields. It is called only when a line is written.
context: ContextVar[Callable[[], Mapping[str, str]]] = ContextVar("context", default=dict)

_ROOM = re.compile(r"\broom ([a-z2-7]{16})\b")
# Matches tokens, token hashes and credentials in URLs.
_SECRET = re.compile(r"\b[a-z2-7]{32}\b|\b[0-9a-f]{64}\b|(?<=://)[^\s/]*@|(?<=[?&]password=)\S+")
_WEB_PATH = re.compile(r"(https?://[^\s/]+/)[^\s'\")]+")
# Only these exceptions are logged with their message. Others may quote their input: a password, a sealed bid or a card
# in a hand.
_SAFE_MESSAGE_ERRORS = (AttributeError, ArithmeticError, ImportError, IndexError, NameError, OSError, RecursionError)
_SAFE_MESSAGE_MODULES = ("app.storage.", "app.delivery.")
_MAX_CAUSES = 10


def configure(settings: Settings) -> None:
    handler = logging.StreamHandler()
    handler.addFilter(_is_not_client_error)
    handler.setFormatter(_JsonFormatter() if settings.log_format == "json" else _TextFormatter())
    logging.basicConfig(level=logging.WARNING, handlers=[handler], force=True)
    # The level applies to `app` only, because libraries log URLs and SQL statements at INFO.
    logging.getLogger("app").setLevel(settings.log_level.upper())


def fields_of(record: logging.LogRecord) -> dict[str, str]:
    message = _message(record)
    fields = {
        "time": datetime.fromtimestamp(record.created, UTC).isoformat(timespec="milliseconds"),
        "level": record.levelname,
        "logger": record.name,
        "message": message,
        **context.get()(),
    }
    # A background job has no request, and names the room in its message.
    if named := _ROOM.search(message):
        fields["room"] = named[1]
    if record.exc_info and (error := record.exc_info[1]):
        fields |= {"error": _redact(_describe(error)), "traceback": _redact(_traceback(error))}
    return fields


def _message(record: logging.LogRecord) -> str:
    text = str(record.msg)
    if record.name == "asyncio":
        # Keep the first line only, because the later ones quote the task's exception.
        text = text.partition("\n")[0]
    if isinstance(record.args, tuple) and record.args:
        text %= tuple(_describe(each) if isinstance(each, BaseException) else each for each in record.args)
    elif record.args:
        text %= record.args
    return _redact(text.strip())


def _redact(text: str) -> str:
    return _WEB_PATH.sub(r"\1[hidden]", _SECRET.sub("[hidden]", text))


def _describe(error: BaseException) -> str:
    kind = type(error)
    if kind.__module__.startswith(_SAFE_MESSAGE_MODULES):
        return str(error)
    if isinstance(error, BaseExceptionGroup):
        return _describe(error.exceptions[0])
    # For a `Refusal`, log its code but not its parameters, which may be secret.
    detail = error if isinstance(error, _SAFE_MESSAGE_ERRORS) else getattr(getattr(error, "reason", None), "code", "")
    return f"{kind.__name__}: {detail}".removesuffix(": ")


def _traceback(last: BaseException) -> str:
    parts: list[str] = []
    error: BaseException | None = last
    while error is not None and len(parts) < _MAX_CAUSES:
        parts.insert(0, "".join([*traceback.format_tb(error.__traceback__), _describe(error)]))
        if isinstance(error, BaseExceptionGroup):
            error = error.exceptions[0]
        else:
            error = error.__cause__ if error.__suppress_context__ else error.__context__
    return "Traceback (most recent call last):\n" + "\nwhich led to:\n".join(parts)


class _JsonFormatter(logging.Formatter):
    def format(self, record: logging.LogRecord) -> str:
        return json.dumps(fields_of(record))


class _TextFormatter(logging.Formatter):
    def format(self, record: logging.LogRecord) -> str:
        fields = fields_of(record)
        # Join the lines, so that a user's text cannot forge a log entry.
        message = " ".join(fields["message"].splitlines())
        named = "".join(f" {name}={fields[name]}" for name in ("request", "room", "route") if name in fields)
        return f"{fields['time']} {fields['level']} {message}{named}\n{fields.get('traceback', '')}".rstrip()


def _is_not_client_error(record: logging.LogRecord) -> bool:
    """Filters out uvicorn's traceback for a frame that is not UTF-8.

    That is the client's error, and uvicorn already reports it to the client and closes the socket.
    """
    return not str(record.msg).startswith("Invalid UTF-8 sequence")
