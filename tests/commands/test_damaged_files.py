import asyncio
import os
import shutil
import sqlite3
from contextlib import closing

import pytest

from app.bootstrap import build_context
from app.commands.migrate import warn_if_empty
from app.settings import Settings
from tests.support.backups import lines_of
from tests.support.sites import move
from tests.support.sqlite_files import PAGE_BYTES, new_site, zero_page, zero_table

GAMES = 6


@pytest.fixture(scope="module")
def original(tmp_path_factory):
    folder = tmp_path_factory.mktemp("sound")
    tables = asyncio.run(new_site(Settings(data_dir=folder, rate_limits=False), GAMES))
    with closing(sqlite3.connect(folder / "murano.sqlite3")) as connection, connection:
        # The padding spreads the log over the file's last pages, as in a larger site.
        connection.execute("UPDATE log SET data = data || ?", [" " * 1500])
        # As if each move had ended its turn, so that losing it leaves the game incomplete.
        connection.execute("UPDATE rooms SET summary_seq = 2")
    return folder / "murano.sqlite3", tables


@pytest.fixture
def file(original, tmp_path):
    (tmp_path / "data").mkdir()
    return shutil.copyfile(original[0], tmp_path / "data" / "murano.sqlite3")


def cut_short(file):
    os.truncate(file, file.stat().st_size - PAGE_BYTES - 100)


def zero_a_page_of_the_log(file):
    zero_page(file, file.stat().st_size // PAGE_BYTES - 2)


def overwrite(file):
    file.write_text("This is no database. " * 100)


@pytest.mark.parametrize("damage", [cut_short, zero_a_page_of_the_log, overwrite])
def test_a_damaged_file_is_named_with_how_to_restore_it(murano, file, damage):
    damage(file)
    for command in (["migrate"], ["backup", "site.backup"]):
        failure = murano(*command).failure
        assert "The database is damaged" in failure
        assert "`murano restore FILE`" in failure


def test_a_read_only_file_is_named(murano, file):
    # Root may write to any file, but SQLite also takes one of a later write format as read-only.
    with file.open("r+b") as opened:
        opened.seek(18)
        opened.write(b"\x03")
    assert "The database is read-only" in murano("migrate").failure


@pytest.mark.slow
@pytest.mark.parametrize("damage", [cut_short, zero_a_page_of_the_log])
def test_the_sound_games_of_a_damaged_file_are_saved_and_go_on(murano, original, file, tmp_path, damage):
    async def play_on():
        ctx = build_context(Settings(data_dir=tmp_path / "new"))
        seqs = [(await move(ctx, table, 0, "buy shop")).seq for table in saved]
        await ctx.close()
        return seqs

    damage(file)
    before = file.read_bytes()
    output = murano("backup", "--salvage", "saved.backup").output
    assert file.read_bytes() == before
    assert murano("restore", "saved.backup", data_dir=tmp_path / "new").failure is None
    ids = {line[0] for line in lines_of((tmp_path / "saved.backup").read_bytes()) if isinstance(line, list)}
    saved = [table for table in original[1] if table.id in ids]
    assert GAMES // 2 <= len(saved) < GAMES
    assert f"unreadable rows: log. Incomplete games that were left out: {GAMES - len(saved)}." in output
    assert asyncio.run(play_on()) == [3] * len(saved)


@pytest.mark.slow
def test_salvaging_a_file_with_a_damaged_index_loses_nothing(murano, file, tmp_path):
    murano("backup", "site.backup")
    zero_table(file, "sqlite_autoindex_log_1")
    assert "add --replace" in murano("backup", "--salvage", "site.backup").failure
    assert "Nothing was lost." in murano("backup", "--salvage", "saved.backup").output
    whole, saved = (lines_of((tmp_path / name).read_bytes())[1:] for name in ("site.backup", "saved.backup"))
    assert saved == whole


@pytest.mark.slow
def test_a_game_whose_player_is_unreadable_is_left_out(murano, original, file, tmp_path):
    with closing(sqlite3.connect(file)) as connection, connection:
        connection.execute("UPDATE users SET created_at = 'x' WHERE id = ?", [original[1][0].users[1].id])
    assert "is damaged (a value in the table users" in murano("backup", "site.backup").failure
    assert f"users: {2 * GAMES - 1}, rooms: {GAMES - 1}," in murano("backup", "--salvage", "saved.backup").output
    assert murano("restore", "saved.backup", data_dir=tmp_path / "new").failure is None


def test_a_file_without_a_readable_schema_cannot_be_salvaged(murano, file):
    overwrite(file)
    assert "too damaged" in murano("backup", "--salvage", "saved.backup").failure


def test_a_site_that_was_lost_does_not_replace_its_only_backup(murano, file, tmp_path, capsys):
    settings = Settings(data_dir=file.parent)
    for _ in range(2):
        assert murano("backup", "site.backup").failure is None
    warn_if_empty(settings)
    assert capsys.readouterr().out == ""
    good = (tmp_path / "site.backup").read_bytes()

    file.write_bytes(b"")
    murano("migrate")
    warn_if_empty(settings)
    assert "This is a new, empty site." in capsys.readouterr().out
    assert f"holds a fuller site (users: {2 * GAMES}, rooms: {GAMES})" in murano("backup", "site.backup").failure
    asyncio.run(new_site(settings))
    assert "is another site's backup" in murano("backup", "site.backup").failure
    assert (tmp_path / "site.backup").read_bytes() == good
    assert "users: 2, rooms: 1" in murano("backup", "--replace", "site.backup").output
    assert (tmp_path / "site.backup").read_bytes() != good
