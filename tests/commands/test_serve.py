import socket
import subprocess
import sys
from types import SimpleNamespace

import pytest
import uvicorn

from app.commands import network
from tests.support.postgres import free_port
from tests.support.server import clean_environment


@pytest.fixture
def started(monkeypatch):
    """The settings with which the server would have run."""
    settings = []
    monkeypatch.setattr(uvicorn.Server, "run", lambda server, sockets: settings.extend(server.config.app.args))
    return settings


def test_a_port_in_use_suggests_another(murano):
    with socket.create_server(("127.0.0.1", 0)) as taken:
        port = taken.getsockname()[1]
        failure = murano("serve", "--port", port).failure
    assert f"Port {port} is already in use" in failure
    assert "--port" in failure


def test_an_unreachable_database_is_one_line_without_its_password(tmp_path):
    environment = clean_environment(database_url=f"postgresql://me:hunter2@127.0.0.1:{free_port()}/games")
    command = [sys.executable, "-m", "app", "serve", "--port", "0"]
    done = subprocess.run(command, env=environment, cwd=tmp_path, capture_output=True, text=True, timeout=120)
    (line,) = done.stderr.splitlines()
    assert (done.returncode, done.stdout) == (1, "")
    assert "Check MURANO_DATABASE_URL" in line
    assert "hunter2" not in line


@pytest.mark.parametrize(
    ("arguments", "settings", "advice"),
    [
        (["--workers", "2"], {}, "SQLite is for one process"),
        (["--port", "70000"], {}, "from 0 to 65535"),
        (["--port", "²"], {}, "from 0 to 65535"),
        (["--host", "a..b"], {}, "Give --host an address of this machine"),
        (["--colour"], {}, "--help"),
        ([], {"rate_limits": "maybe"}, "MURANO_RATE_LIMITS must be on or off"),
        (["--share", "--host", "127.0.0.1", "--port", "0"], {}, "Leave out --host"),
    ],
)
def test_a_wrong_option_or_setting_says_what_to_do(murano, started, arguments, settings, advice):
    assert advice in murano("serve", *arguments, **settings).failure
    assert not started


def test_workers_are_refused_on_windows(murano, monkeypatch):
    monkeypatch.setattr("app.commands.serve.sys", SimpleNamespace(platform="win32"))
    assert "On Windows, workers cannot start bots" in murano("serve", "--workers", 2).failure


def test_the_address_to_open_is_printed(murano, started):
    output = murano("serve", "--port", 0, served_url="http://no.setting").output
    assert output.startswith(f"Murano is at {started[0].public_url}\n")
    assert started[0].public_url.startswith("http://127.0.0.1:")
    assert started[0].base_url is None
    assert "--share" in output
    assert "--share" not in murano("serve", "--port", 0, base_url="https://murano.example").output


@pytest.mark.parametrize("settings", [{}, {"base_url": "https://murano.example"}])
def test_sharing_prints_a_code_and_invitations_use_its_address(murano, started, monkeypatch, settings):
    port, asked = free_port(), []
    monkeypatch.setattr(
        network, "listen", lambda host, _: asked.append(host) or socket.create_server(("127.0.0.1", port))
    )
    monkeypatch.setattr(network, "local_network_address", lambda: "192.168.1.20")
    output = murano("serve", "--share", **settings).output
    address = settings.get("base_url", f"http://192.168.1.20:{port}")
    assert (asked, started[0].base_url, output.splitlines()[0]) == (["0.0.0.0"], address, f"Murano is at {address}")
    assert "█" in output
