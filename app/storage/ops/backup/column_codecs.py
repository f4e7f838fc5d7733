"""Encodes column values for a backup. A JSON column is kept as text, so that `null` and NULL stay distinct."""

import json
import math
from base64 import b64decode, b64encode
from collections.abc import Callable
from datetime import UTC, date, datetime
from typing import Any, NamedTuple

from sqlalchemy import JSON, Boolean, Column, Date, DateTime, Float, Integer, LargeBinary, String

from app.input_limits import BACKUP_LINE


class Codec(NamedTuple):
    """Converts a column's non-NULL values. `read` raises one of `DECODE_ERRORS` for an invalid value."""

    write: Callable[[Any], object]
    read: Callable[[Any], object]


DECODE_ERRORS = (OverflowError, TypeError, ValueError)


def _plain(kind: type) -> Codec:
    def read(value: object) -> object:
        if type(value) is not kind:
            raise TypeError
        return value

    return Codec(kind, read)


def _finite(number: object) -> object:
    if type(number) is not float or not math.isfinite(number):
        raise ValueError
    return number


def _json_text(text: str) -> str:
    """Validates the JSON, because SQLite would store any text and fail only when the row is read."""
    BACKUP_LINE.check_json(str.encode(text))
    json.loads(text, parse_constant=_finite)
    return text


def _in_utc(moment: datetime) -> datetime:
    # SQLite does not store the time zone.
    return moment.astimezone(UTC) if moment.tzinfo else moment.replace(tzinfo=UTC)


_CODECS = {
    Boolean: _plain(bool),
    Integer: _plain(int),
    Float: Codec(float, _finite),
    String: _plain(str),
    JSON: Codec(str, _json_text),
    DateTime: Codec(lambda moment: _in_utc(moment).isoformat(), lambda text: _in_utc(datetime.fromisoformat(text))),
    Date: Codec(date.isoformat, date.fromisoformat),
    LargeBinary: Codec(lambda data: b64encode(data).decode(), lambda text: b64decode(text, validate=True)),
}


def codec_for(column: Column[Any]) -> Codec:
    for kind, codec in _CODECS.items():
        if isinstance(column.type, kind):
            return codec
    raise NotImplementedError(f"A backup cannot hold {column}, of type {column.type}.")
