import os
import stat
import subprocess
import sys

import pytest

from tests.support.clients import assert_calm, client_for, ok, start_game
from tests.support.forked_server import ForkedServer
from tests.support.server import clean_environment


def test_a_running_site_is_backed_up_but_not_restored_over(murano, tmp_path, database_environment):
    here = {"data_dir": tmp_path, **database_environment}
    murano("migrate", data_dir=tmp_path / "other")
    murano("backup", "other.backup", data_dir=tmp_path / "other")
    with ForkedServer(tmp_path, **database_environment) as server, client_for(server.url) as http:
        assert "is in use" in murano("restore", "other.backup", **here).failure
        room, first, _ = start_game(http)
        ok(first.move(room, "sail 0 1"))
        assert "users: 2, rooms: 1" in murano("backup", "site.backup", **here).output
    assert_calm(server.output)
    assert "holds a site already" in murano("restore", "site.backup", **here).failure
    assert "users: 2, rooms: 1" in murano("restore", "site.backup").output


def test_a_backup_is_private_and_replaces_only_an_earlier_one(murano, tmp_path):
    murano("migrate")
    for _ in range(2):
        assert murano("backup", "site.backup").failure is None
    if os.name == "posix":
        assert stat.S_IMODE((tmp_path / "site.backup").stat().st_mode) == 0o600
    earlier = (tmp_path / "site.backup").read_bytes()
    assert "no site to back up" in murano("backup", "site.backup", data_dir=tmp_path / "mistyped").failure
    assert (tmp_path / "site.backup").read_bytes() == earlier
    assert not list(tmp_path.glob("*.partial"))
    assert "is no backup" in murano("backup", "data/murano.sqlite3").failure
    assert "is no backup" in murano("backup", "data").failure
    assert "cannot be written: No such file" in murano("backup", "missing/site.backup").failure


@pytest.mark.parametrize(
    ("name", "cause"),
    [("missing", "cannot be read: No such file"), ("empty", "is not a backup"), ("data", "cannot be read")],
)
def test_what_is_no_backup_is_refused_by_name(murano, tmp_path, name, cause):
    (tmp_path / "empty").touch()
    (tmp_path / "data").mkdir()
    assert f"{name} {cause}" in murano("restore", name).failure


def test_a_backup_can_go_through_a_pipe(murano, tmp_path):
    def run(command, folder, given=b""):
        environment = clean_environment(data_dir=str(tmp_path / folder))
        arguments = [sys.executable, "-m", "app", command, "-"]
        return subprocess.run(arguments, input=given, env=environment, capture_output=True, check=True).stdout

    murano("migrate")
    assert run("restore", "copy", run("backup", "data")).startswith(b"Restored")


@pytest.mark.skipif(os.name != "posix", reason="Windows has no SIGTERM to catch")
def test_a_backup_that_is_terminated_leaves_nothing_behind(tmp_path):
    script = """
import signal, sys
from app.cli import main
from app.services.ops import backups

async def terminated(_settings, target, _progress):
    target.write(b"secrets")
    signal.raise_signal(signal.SIGTERM)

backups.back_up = terminated
main(["backup", "site.backup"])
"""
    environment = clean_environment(data_dir=str(tmp_path / "data"))
    assert subprocess.run([sys.executable, "-c", script], env=environment, cwd=tmp_path).returncode == 130
    assert not list(tmp_path.iterdir())
