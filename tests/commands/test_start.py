"""What a server and a bot's worker load in order to start."""

import asyncio
import re
import subprocess
import sys
from importlib import import_module

import httpx
import pytest
from fastapi import FastAPI
from fastapi.routing import iter_route_contexts

from app.web.app import DEFERRABLE_ROUTERS
from app.web.middleware.deferred_routers import DeferredRouters
from tests.support.server import Server


def imported_in(output):
    return set(re.findall(r"^import time:.*\| +(\S+)$", output, re.MULTILINE))


@pytest.mark.slow
def test_a_restart_imports_nothing_that_can_wait(tmp_path):
    server = Server(tmp_path)
    with server:
        pass
    server.program = [sys.executable, "-X", "importtime", "-m", "app"]
    with server:
        httpx.get(server.url, trust_env=False, timeout=60).raise_for_status()
    imported = imported_in(server.output)
    assert "fastapi" in imported
    can_wait = ("aiosmtplib", "alembic", "cryptography", "httpx", "numpy", "prometheus_client", "segno", "app.web.a")
    assert {name for name in imported if name.startswith(can_wait)} == {"app.web.app", "app.web.assets"}


def test_a_bots_worker_imports_no_framework():
    command = [sys.executable, "-X", "importtime", "-c", "import app.cli, app.services.runtime.worker_pool"]
    imported = imported_in(subprocess.run(command, capture_output=True, text=True, check=True).stderr)
    assert "app.bots" in imported
    assert not imported & {"babel", "fastapi", "jinja2", "pydantic", "sqlalchemy"}


@pytest.mark.parametrize("module", DEFERRABLE_ROUTERS)
def test_every_deferred_route_is_under_a_prefix_that_loads_it(module):
    paths = [route.path for route in iter_route_contexts(import_module(module).router.routes)]
    assert paths
    assert [path for path in paths if not path.startswith(DEFERRABLE_ROUTERS[module])] == []


async def test_first_requests_that_arrive_together_all_wait_for_the_router_which_is_added_once():
    app = FastAPI()
    app.add_middleware(DeferredRouters, prefixes={"app.web.ops.health": ("/healthz",)})
    before = len(app.routes)
    async with httpx.AsyncClient(transport=httpx.ASGITransport(app), base_url="http://murano.test") as client:
        assert ((await client.get("/other")).status_code, len(app.routes)) == (404, before)
        answers = await asyncio.gather(*(client.get("/healthz") for _ in range(5)))
    assert ([answer.status_code for answer in answers], len(app.routes)) == ([200] * 5, before + 1)
