"""Formatting helpers shared by the dashboard's pages."""

from collections.abc import Mapping
from datetime import timedelta
from urllib.parse import urlencode

from babel.dates import format_timedelta
from babel.numbers import format_decimal

from app.domain.room import Room
from app.web.games.registry import TITLES
from app.web.rendering.templates import Renderer


def format_span(renderer: Renderer, seconds: float) -> str:
    return format_timedelta(timedelta(seconds=seconds), threshold=1.5, locale=renderer.language)


def format_amount(renderer: Renderer, number: float) -> str:
    return format_decimal(number, "#,##0.#", locale=renderer.language)


def game_title(room: Room) -> str:
    """Returns the game's title, or its id if this server no longer knows the game."""
    return TITLES.get(room.setup.game, room.setup.game)


def url_with_query(path: str, query: Mapping[str, object], **more: object) -> str:
    given = {name: value for name, value in {**query, **more}.items() if value not in (None, "")}
    return f"{path}?{urlencode(given)}" if given else path
