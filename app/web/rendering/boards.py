"""The part of a table that never changes during a game, made off the event loop.

Laying out an edition's board takes a tenth of a second or more, which would hold up live games.
"""

import asyncio
from collections.abc import Mapping
from functools import partial

from cachetools import LRUCache

from app.domain.game import Setup
from app.services.runtime.context import AppContext
from app.web.games.registry import PRESENTERS
from app.web.rendering.templates import Renderer

MAX_BOARDS = 64

_boards: LRUCache[tuple[Renderer, Setup], Mapping[str, object]] = LRUCache(MAX_BOARDS)


async def load_board(ctx: AppContext, renderer: Renderer, setup: Setup) -> Mapping[str, object]:
    """Returns the presenter's `static_context`. Call it before rendering a table's regions, which reuse its layout."""
    key = (renderer, setup)
    if (board := _boards.get(key)) is None:
        load = partial(asyncio.to_thread, PRESENTERS[setup.game].static_context, renderer, setup)
        board = _boards[key] = await ctx.board_loads.join(key, load)
    return board
