import json
import os
import socket
import time
from contextlib import suppress

import httpx
import psutil
import pytest

from tests.support.clients import Person, client_for, frames_until, ok, open_room
from tests.support.server import Server

# Longer than the 5 seconds that uvicorn waits for a ping.
SLOW_IMPORTS = "import sys, time\nif '--multiprocessing-fork' in sys.orig_argv:\n    time.sleep(7)\n"


@pytest.mark.slow
def test_workers_start_on_a_slow_host_and_a_killed_one_is_replaced_and_logged(postgres, tmp_path, monkeypatch):
    (tmp_path / "sitecustomize.py").write_text(SLOW_IMPORTS)
    monkeypatch.setenv("PYTHONPATH", str(tmp_path), prepend=os.pathsep)
    with Server(tmp_path, "--workers", "2", database_url=postgres.new_database()) as server:
        children = psutil.Process(server.process.pid).children()
        workers = [each for each in children if "--multiprocessing-fork" in each.cmdline()]
        assert len(workers) == 2
        for worker in workers:
            worker.kill()
        psutil.wait_procs(workers, timeout=60)
        assert httpx.get(f"{server.url}/readyz", trust_env=False, timeout=120).status_code == 200
    assert server.output.count("exited with status -9, and is replaced") == 2


@pytest.mark.slow
def test_a_bots_process_does_not_hold_the_port(tmp_path):
    with Server(tmp_path) as server, client_for(server.url) as http:
        ada = Person(http, "Ada")
        room = open_room(ada)
        ok(ada.api("POST", f"{room}/bots", level="easy"))
        ok(ada.api("POST", f"{room}/start"))
        with ada.live(room) as live:
            frames_until(live, lambda frame: json.loads(frame)["room"]["legal_moves"])
        assert ada.submit(f"{room}/hint").is_success
        children = psutil.Process(server.process.pid).children()
        assert children
        assert [child.net_connections("tcp") for child in children] == [[]] * len(children)


@pytest.mark.slow
def test_workers_stop_and_free_the_port_when_their_supervisor_is_killed(postgres, tmp_path):
    with Server(tmp_path, "--workers", "2", database_url=postgres.new_database()) as server:
        children = psutil.Process(server.process.pid).children()
        server.kill()
        try:
            give_up = time.monotonic() + 120
            while not is_free(server.port):
                assert time.monotonic() < give_up
                time.sleep(0.1)
        finally:
            for child in children:
                with suppress(psutil.NoSuchProcess):
                    child.kill()


def is_free(port):
    with suppress(OSError), socket.create_server(("127.0.0.1", port)):
        return True
    return False
