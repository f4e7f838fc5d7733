import asyncio
import gzip
import io
import random
from concurrent.futures import ThreadPoolExecutor

import pytest
from sqlalchemy import func, select

from app.bootstrap import build_context
from app.services.ops import backups
from app.settings import Settings
from app.storage import schema
from app.storage.database import open_database
from app.storage.ops.backup import BadBackup, DatabaseInUse, restorer
from app.storage.ops.backup.file_format import BackupReader
from app.storage.ops.backup.writer import TRANSIENT_TABLES
from app.storage.tables import metadata
from tests.support import oversized
from tests.support.backups import ROWS, add_migration, contents, fill_every_table, lines_of, packed
from tests.support.sites import Unshuffled, look, move, started_room


async def back_up(settings, progress=lambda *_: None):
    target = io.BytesIO()
    await backups.back_up(settings, target, progress)
    return target.getvalue()


async def restore(settings, backup):
    await backups.restore(settings, io.BytesIO(backup), lambda *_: None)


@pytest.fixture(scope="module")
def full(tmp_path_factory):
    settings = Settings(data_dir=tmp_path_factory.mktemp("full"))
    with ThreadPoolExecutor() as thread:
        thread.submit(asyncio.run, fill_every_table(settings)).result()
        return settings, thread.submit(asyncio.run, back_up(settings)).result()


async def test_every_table_goes_from_sqlite_to_postgres_and_back_unchanged(full, postgres, tmp_path, monkeypatch):
    # So that a row and the one that it refers to come in different statements.
    monkeypatch.setattr(restorer, "BATCH_SIZE", 1)
    source, backup = full
    wanted = await contents(source)
    assert {len(wanted[name]) for name in metadata.tables if name not in TRANSIENT_TABLES} == {ROWS}
    there, back = Settings(database_url=postgres.new_database()), Settings(data_dir=tmp_path)
    lines = lines_of(backup)
    first = 1 + next(number for number, line in enumerate(lines) if "table" in line and line["table"] == "rooms")
    lines[first : first + ROWS] = sorted(lines[first : first + ROWS], key=lambda row: row[0])
    await restore(there, packed(lines))
    assert await contents(there) == wanted
    await restore(back, await back_up(there))
    assert await contents(back) == wanted

    database = open_database(there)
    async with database.write() as connection:
        generated = [table.autoincrement_column for table in metadata.sorted_tables]
        for column in (column for column in generated if column is not None):
            following = func.nextval(func.pg_get_serial_sequence(column.table.name, column.name))
            assert await connection.scalar(select(following)) == 1 + await connection.scalar(select(func.max(column)))
    await database.close()


async def test_what_is_played_during_a_backup_is_left_out_whole(database_settings, tmp_path):
    async def play(table=None):
        ctx = build_context(database_settings, chance=Unshuffled())
        await schema.migrate(ctx.database)
        if table is not None:
            await move(ctx, table, 0, "sail 0 1")
        table = await started_room(ctx)
        await ctx.close()
        return table

    def meanwhile(name, _):
        if name == "users":
            with ThreadPoolExecutor() as thread:
                thread.submit(asyncio.run, play(table)).result()

    table = await play()
    before, copy = await contents(database_settings), Settings(data_dir=tmp_path / "copy")
    await restore(copy, await back_up(database_settings, meanwhile))
    assert await contents(copy) == before != await contents(database_settings)
    ctx = build_context(copy)
    await move(ctx, table, 0, "sail 0 1")
    assert (await look(ctx, table)).seq == 2
    await ctx.close()


async def test_a_later_version_restores_an_older_backup_and_backs_up_an_older_database(full, tmp_path, monkeypatch):
    source, backup = full
    renaming = 'op.alter_column("users", "name", new_column_name="nickname")'
    add_migration(tmp_path, monkeypatch, renaming, 'op.drop_table("uploads")')
    assert lines_of(await back_up(source))[1:] == lines_of(backup)[1:]
    await restore(later := Settings(data_dir=tmp_path), backup)
    newer = await back_up(later)
    columns = {line["table"]: line["columns"] for line in lines_of(newer) if isinstance(line, dict) and "table" in line}
    assert "nickname" in columns["users"]
    assert "uploads" not in columns
    monkeypatch.undo()
    with pytest.raises(BadBackup, match=r"newer version \(schema later\)"):
        await restore(Settings(data_dir=tmp_path / "older"), newer)


@pytest.mark.slow
async def test_a_restore_that_fails_at_the_end_leaves_the_database_as_it_was(full, database_settings):
    wrong_checksum = full[1][:-8] + bytes(4) + full[1][-4:]
    with pytest.raises(BadBackup, match="checksum"):
        await restore(database_settings, wrong_checksum)
    assert await contents(database_settings) == {}

    database = open_database(database_settings)
    await schema.migrate(database)
    await database.close()
    unused = await contents(database_settings)
    with pytest.raises(BadBackup, match="ends too early"):
        await restore(database_settings, full[1][:-20])
    assert await contents(database_settings) == unused

    await restore(database_settings, full[1])
    with pytest.raises(DatabaseInUse, match="holds a site"):
        await restore(database_settings, full[1])
    assert await contents(database_settings) == await contents(full[0])


def _users(lines):
    return next(number for number, line in enumerate(lines) if isinstance(line, dict) and line.get("table") == "users")


@pytest.mark.parametrize(
    ("edit", "cause"),
    [
        (lambda lines: lines[0].update(murano_backup=2), r"newer version \(backup format 2\)"),
        (lambda lines: lines.pop(_users(lines) + 1), "does not fit|missing"),
        (lambda lines: lines[_users(lines) + 1].__setitem__(1, 7), "table users does not fit"),
        (lambda lines: lines[_users(lines)]["columns"].reverse(), "table users does not fit"),
        (lambda lines: lines[_users(lines)].update(table="sqlite_master"), "not those of schema"),
        (lambda lines: lines.__setitem__(slice(1, None), [{"rows": 0}]), "is missing"),
        (lambda lines: lines.append([]), "follows its end"),
    ],
)
async def test_an_edited_backup_is_refused_with_the_cause(full, tmp_path, edit, cause):
    edit(lines := lines_of(full[1]))
    with pytest.raises(BadBackup, match=cause):
        await restore(Settings(data_dir=tmp_path), packed(lines))


@pytest.mark.parametrize(
    ("table", "column", "value"), [("audit", "facts", "{cut"), ("audit", "facts", "NaN"), ("ratings", "rating", 1e999)]
)
async def test_a_value_that_could_not_be_read_again_is_refused(full, tmp_path, table, column, value):
    lines = lines_of(full[1])
    at = next(number for number, line in enumerate(lines) if isinstance(line, dict) and line.get("table") == table)
    lines[at + 1][lines[at]["columns"].index(column)] = value
    with pytest.raises(BadBackup, match=f"table {table} does not fit"):
        await restore(Settings(data_dir=tmp_path), packed(lines))


def test_no_flipped_bit_or_cut_goes_unnoticed(full):
    def read(backup):
        return [(section.table, list(section.rows)) for section in BackupReader(io.BytesIO(backup)).sections()]

    backup, chance = full[1], random.Random(1)
    whole, refused = read(backup), 0
    for _ in range(300):
        at = chance.randrange(len(backup))
        with pytest.raises(BadBackup):
            read(backup[:at])
        try:
            # A few of gzip's bits mean nothing.
            assert read(backup[:at] + bytes([backup[at] ^ 1 << chance.randrange(8)]) + backup[at + 1 :]) == whole
        except BadBackup:
            refused += 1
    assert refused > 290
    with pytest.raises(BadBackup, match="is not a backup"):
        read(gzip.decompress(backup))


def test_a_line_past_a_limit_is_refused_by_that_limit():
    for backup, words in oversized.backups(b'{"murano_backup":1,"schema":"v1"}\n').values():
        with pytest.raises(BadBackup, match=words):
            next(BackupReader(io.BytesIO(backup)).sections())
