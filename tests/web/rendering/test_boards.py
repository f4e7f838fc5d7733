import asyncio
import threading

from app.bootstrap import build_context
from app.domain.catalogue import new_setup
from app.settings import Settings
from app.web.games.murano import layout
from app.web.rendering.boards import load_board
from app.web.rendering.templates import renderer_for
from tests.support.random_editions import random_edition


async def test_a_board_is_laid_out_once_and_off_the_event_loop(tmp_path, monkeypatch):
    threads, arrange = [], layout.arrange
    monkeypatch.setattr(layout, "arrange", lambda *args: threads.append(threading.current_thread()) or arrange(*args))
    ctx, setup = build_context(Settings(data_dir=tmp_path)), new_setup("murano", 2, edition=random_edition(4711))

    first, second = await asyncio.gather(*(load_board(ctx, renderer_for("en"), setup) for _ in range(2)))
    later = await load_board(ctx, renderer_for("en"), setup)
    await ctx.close()

    assert first is second is later
    assert len(threads) == len(layout.BOARD_SIZES)
    assert threading.current_thread() not in threads
