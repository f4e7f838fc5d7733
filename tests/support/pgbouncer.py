"""A real PgBouncer before the tests' Postgres, on a loopback port."""

import os
import shutil
import socket
import subprocess
import tempfile
import time
from contextlib import contextmanager, suppress
from pathlib import Path
from urllib.parse import urlsplit

from tests.support.postgres import OWNER, free_port

_START_SECONDS = 60
_CONFIG = """
[databases]
* = host=127.0.0.1 port={upstream}
[pgbouncer]
listen_addr = 127.0.0.1
listen_port = {port}
unix_socket_dir =
auth_type = trust
auth_file = users.txt
"""


def find_pgbouncer():
    return shutil.which("pgbouncer", path=os.pathsep.join([os.environ["PATH"], "/usr/sbin"]))


@contextmanager
def pgbouncer_before(program, url, **settings):
    """Yields the URL that leads to the same database through it."""
    port, upstream = free_port(), urlsplit(url).port
    with tempfile.TemporaryDirectory(prefix="murano-pgbouncer-") as name:
        folder = Path(name)
        if OWNER:
            shutil.chown(folder, OWNER)
        more = "".join(f"{key} = {value}\n" for key, value in settings.items())
        (folder / "pgbouncer.ini").write_text(_CONFIG.format(upstream=upstream, port=port) + more)
        (folder / "users.txt").write_text('"murano" ""\n')
        with (folder / "log").open("wb") as log:
            process = subprocess.Popen([program, "pgbouncer.ini"], cwd=folder, user=OWNER, stderr=log)
        try:
            _wait_until_up(process, port, folder / "log")
            yield url.replace(f":{upstream}/", f":{port}/")
        finally:
            process.kill()
            process.wait()


def _wait_until_up(process, port, log):
    deadline = time.monotonic() + _START_SECONDS
    while process.poll() is None and time.monotonic() < deadline:
        with suppress(OSError), socket.create_connection(("127.0.0.1", port)):
            return
        time.sleep(0.02)
    raise RuntimeError(f"PgBouncer did not start:\n{log.read_text()}")
