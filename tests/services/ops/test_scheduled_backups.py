import asyncio
import os
import sqlite3
from contextlib import closing
from datetime import UTC, datetime, timedelta

import psutil
import pytest

from app.domain.clock import DAY, HOUR
from app.services.admin.overview import overview
from app.services.ops import backup_folder, scheduled_backups
from app.services.ops.scheduled_backups import BackupStatus, back_up, back_up_if_due, interval, last_backup
from app.settings import Settings
from app.web.admin.overview import _regions
from app.web.rendering.templates import renderer_for
from tests.support.hourglass import Hourglass
from tests.support.sites import PATIENCE, guest
from tests.support.sqlite_files import new_site

POSTGRES = "postgresql:///games"


def day(number):
    return datetime(2030, 1, number, tzinfo=UTC)


@pytest.mark.parametrize(
    ("given", "hours"),
    [
        ({}, 24),
        ({"backup_hours": 0}, None),
        ({"database_url": POSTGRES}, None),
        ({"database_url": POSTGRES, "backup_dir": "saved"}, 24),
        ({"database_url": POSTGRES, "backup_hours": 6}, 6),
    ],
)
def test_backups_are_on_by_default_with_sqlite_only(given, hours):
    assert interval(Settings(**given)) == (hours and timedelta(hours=hours))


@pytest.mark.concurrency
async def test_one_of_several_processes_takes_each_backup_and_a_failure_is_shown(ctx, new_ctx, monkeypatch, caplog):
    async def take(_settings, now):
        taken.append(now)
        return BackupStatus(failure=failure) if failure else BackupStatus(now, "/saved/site.backup", 2_500_000)

    async def taken_after(seconds):
        taken.clear()
        time.sleep(seconds)
        await asyncio.gather(*map(back_up_if_due, processes))
        return len(taken)

    async def shown():
        return _regions(renderer_for("en"), await overview(ctx))["backup"]

    monkeypatch.setattr(scheduled_backups, "_back_up_in_a_process", take)
    time, taken, failure = Hourglass(ctx), [], None
    processes = [ctx, new_ctx(now=time), new_ctx(now=time)]
    for each in processes:
        each.settings = each.settings.model_copy(update={"backup_hours": 24})
    assert await taken_after(0) == 0
    assert "None yet" in await shown()
    await guest(ctx)
    assert [await taken_after(seconds) for seconds in (0, DAY - 1, 1, -30 * DAY)] == [1, 0, 1, 1]
    failure = "The disk is full."
    assert [await taken_after(seconds) for seconds in (DAY, HOUR - 1, 1)] == [1, 0, 1]
    assert failure in caplog.text
    assert all(text in page for page in [await shown()] for text in ("25 hours ago", "2.5 MB", "site.backup", failure))
    failure = None
    assert await taken_after(HOUR) == 1
    assert "failed" not in await shown()


@pytest.mark.slow
async def test_a_child_process_writes_the_backup(ctx, tmp_path):
    ctx.settings = ctx.settings.model_copy(update={"backup_dir": tmp_path})
    await guest(ctx)
    await back_up_if_due(ctx)
    (file,) = tmp_path.iterdir()
    assert (await last_backup(ctx))[1:] == (str(file), file.stat().st_size, None)


async def until(condition):
    async with asyncio.timeout(PATIENCE):
        while not (found := condition()):  # noqa: ASYNC110
            await asyncio.sleep(0.001)
    return found


@pytest.mark.parametrize("is_writing", [False, True], ids=["starting", "writing"])
async def test_a_server_that_stops_ends_its_backup_and_leaves_no_file_or_traceback(ctx, tmp_path, capfd, is_writing):
    ctx.settings = ctx.settings.model_copy(update={"backup_dir": tmp_path})
    await guest(ctx)
    others, job = psutil.Process().children(), asyncio.create_task(back_up_if_due(ctx))
    (process,) = await until(lambda: [each for each in psutil.Process().children() if each not in others])
    if is_writing:
        await until(lambda: list(tmp_path.iterdir()))
    await asyncio.sleep(0.02)
    # Ctrl+C goes to the server's whole process group.
    assert os.getpgid(process.pid) != os.getpgrp()
    job.cancel()
    with pytest.raises(asyncio.CancelledError):
        await job
    assert not process.is_running()
    assert list(tmp_path.iterdir()) == []
    assert capfd.readouterr().err == ""


@pytest.mark.slow
def test_a_few_are_kept_and_those_of_a_lost_site_stay(tmp_path):
    settings = Settings(data_dir=tmp_path, backup_keep=2)
    asyncio.run(new_site(settings))
    back_up(settings, day(1))
    (tmp_path / "murano.sqlite3").unlink()
    asyncio.run(new_site(settings))
    (tmp_path / "backups/.murano-20300101-000000.backup.killed.partial").touch()
    assert [back_up(settings, day(number)).failure for number in (2, 3, 4)] == [None] * 3
    names = sorted(path.name for path in (tmp_path / "backups").iterdir())
    assert names == [f"murano-2030010{number}-000000.backup" for number in (1, 3, 4)]


@pytest.mark.slow
def test_a_backup_that_would_not_restore_or_cannot_be_written_is_a_failure(tmp_path):
    settings = Settings(data_dir=tmp_path)
    asyncio.run(new_site(settings))
    with closing(sqlite3.connect(tmp_path / "murano.sqlite3")) as connection, connection:
        connection.execute("UPDATE log SET data = '{cut'")
    assert "a row of the table log does not fit" in back_up(settings, day(1)).failure
    assert list(backup_folder.folder_of(settings).iterdir()) == []
    blocked = Settings(data_dir=tmp_path, backup_dir=tmp_path / "murano.sqlite3" / "backups")
    assert "MURANO_BACKUP_DIR" in back_up(blocked, day(1)).failure
