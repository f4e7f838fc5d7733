"""A small site in an SQLite file, and ways to damage it."""

import sqlite3
from contextlib import closing

from app.bootstrap import build_context
from app.storage import schema
from tests.support.sites import Unshuffled, move, started_room

PAGE_BYTES = 4096


async def new_site(settings, games=1):
    """Returns the tables of its games, each with one move."""
    ctx = build_context(settings, chance=Unshuffled())
    await schema.migrate(ctx.database)
    tables = []
    for _ in range(games):
        tables.append(await started_room(ctx))
        await move(ctx, tables[-1], 0, "sail 0 1")
    await ctx.close()
    return tables


def zero_page(file, number):
    with file.open("r+b") as opened:
        opened.seek((number - 1) * PAGE_BYTES)
        opened.write(bytes(PAGE_BYTES))


def zero_table(file, name):
    with closing(sqlite3.connect(file)) as connection:
        (root,) = connection.execute("SELECT rootpage FROM sqlite_master WHERE name = ?", [name]).fetchone()
    zero_page(file, root)
