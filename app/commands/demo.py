"""`murano demo`: fills an empty database with sample games."""

import asyncio
from collections.abc import Callable

from tqdm import tqdm

from app.bootstrap import build_context
from app.commands.migrate import database_errors, migrate
from app.services.admin.demo import DEMO_GAME_COUNT, fill
from app.settings import Settings


def demo(settings: Settings) -> str:
    location = migrate(settings)
    with tqdm(total=DEMO_GAME_COUNT, unit=" games", disable=None, leave=False) as bar, database_errors(settings):
        asyncio.run(_fill(settings, bar.update))
    return (
        f"Filled {location} with {DEMO_GAME_COUNT} demo games.\n"
        "Run `murano admin create NAME` for the dashboard at /admin, then `murano serve`."
    )


async def _fill(settings: Settings, progress: Callable[[], object]) -> None:
    ctx = build_context(settings)
    try:
        await fill(ctx, progress)
    finally:
        await ctx.close()
