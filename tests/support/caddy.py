"""A real Caddy with the Caddyfile that we ship, on a loopback port and with its own certificate authority."""

import json
import os
import socket
import ssl
import subprocess
import time
from contextlib import contextmanager
from pathlib import Path
from typing import NamedTuple

import yaml

from tests.support.postgres import free_port

ROOT = Path(__file__).parents[2]
_START_SECONDS = 60


class Proxy(NamedTuple):
    port: int
    trust: ssl.SSLContext
    log: Path


@contextmanager
def caddy_before(upstream_port, folder, path=""):
    port, log = free_port(), folder / "caddy.log"
    environment = {"PATH": os.environ["PATH"], "HOME": str(folder), "XDG_DATA_HOME": str(folder)}
    environment |= {"SITE": f"https://localhost:{port}{path}", "UPSTREAM": f"127.0.0.1:{upstream_port}"}
    config = _config_under_compose(environment)
    # A test leaves port 80 and the other interfaces alone.
    config["apps"]["http"]["servers"]["srv0"] |= {
        "listen": [f"127.0.0.1:{port}"],
        "automatic_https": {"disable_redirects": True},
    }
    (folder / "caddy.json").write_text(json.dumps(config))
    with log.open("wb") as output:
        process = subprocess.Popen(["caddy", "run", "--config", folder / "caddy.json"], env=environment, stderr=output)
    try:
        yield Proxy(port, _trust_once_up(process, port, folder, log), log)
    finally:
        process.kill()
        process.wait()


def _config_under_compose(environment):
    """Runs the Compose file's command, changed to print the configuration and not to serve it."""
    *shell, script = yaml.safe_load((ROOT / "docker-compose.yml").read_text())["services"]["caddy"]["command"]
    script = script.replace("$$", "$").replace("caddy run --config /etc/caddy/", "caddy adapt --config ")
    assert "caddy run" not in script
    done = subprocess.run([*shell, script], cwd=ROOT, env=environment, capture_output=True, check=True)
    return json.loads(done.stdout)


def _trust_once_up(process, port, folder, log):
    deadline = time.monotonic() + _START_SECONDS
    while process.poll() is None and time.monotonic() < deadline:
        try:
            trust = ssl.create_default_context(cafile=folder / "caddy/pki/authorities/local/root.crt")
            with socket.create_connection(("127.0.0.1", port)) as plain:
                trust.wrap_socket(plain, server_hostname="localhost").close()
            return trust
        except OSError:
            time.sleep(0.05)
    raise RuntimeError(f"Caddy did not start:\n{log.read_text()}")
