"""Parses query and form values. An error names the field."""

import re
from collections.abc import Collection
from datetime import UTC, date, datetime, time

from app.domain.errors import Invalid, Reason, translatable
from app.services.errors import NotFound
from app.services.tokens import is_id

_MAX_PAGE = 100_000


class ParamReason(Reason):
    BAD_CHOICE = translatable("“{given}” is no value for “{field}”. Choose from: {known}.")
    BAD_DAY = translatable("“{given}” is no day for “{field}”. Write it like 2025-03-31.")
    BAD_ID = translatable("“{given}” is no id for “{field}”. An id has 16 letters and digits.")
    BAD_NUMBER = translatable("“{given}” is no whole number for “{field}”.")
    NO_SUCH_PAGE = translatable("This list has no such page.")


def parse_choice(field: str, text: str, known: Collection[str]) -> str | None:
    if text and text not in known:
        raise Invalid(ParamReason.BAD_CHOICE, given=text[:40], field=field, known=", ".join(known))
    return text or None


def parse_day(field: str, text: str) -> datetime | None:
    """Parses an ISO date and returns the start of that day in UTC."""
    if not text:
        return None
    try:
        if 1970 <= (given := date.fromisoformat(text)).year < 9999:
            return datetime.combine(given, time(), UTC)
    except ValueError:
        pass
    raise Invalid(ParamReason.BAD_DAY, given=text[:40], field=field)


def parse_id(field: str, text: str) -> str | None:
    if (text := text.strip()) and not is_id(text):
        raise Invalid(ParamReason.BAD_ID, given=text[:40], field=field)
    return text or None


def parse_int(field: str, text: str) -> int:
    if not re.fullmatch(r"-?[0-9]{1,9}", text.strip()):
        raise Invalid(ParamReason.BAD_NUMBER, given=text[:40], field=field)
    return int(text)


def page_offset(page: int, size: int) -> int:
    if not 1 <= page <= _MAX_PAGE:
        raise NotFound(ParamReason.NO_SUCH_PAGE)
    return (page - 1) * size
