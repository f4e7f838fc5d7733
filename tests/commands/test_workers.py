import os

import httpx
import psutil
import pytest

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
