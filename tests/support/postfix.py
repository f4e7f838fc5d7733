"""A real Postfix on a loopback port. It has its own queue, and no process that could deliver a mail."""

import os
import shutil
import socket
import subprocess
import tempfile
import time
from contextlib import contextmanager, suppress
from pathlib import Path

from tests.support.postgres import free_port

_START_SECONDS = 60
_AS_ROOT = [] if os.name != "posix" or os.getuid() == 0 else ["sudo", "--non-interactive"]
_MAIN = """
compatibility_level = 3.6
queue_directory = {folder}/queue
data_directory = {folder}/data
maillog_file = {folder}/log
maillog_file_prefixes = {folder}
myhostname = mail.example.org
inet_interfaces = 127.0.0.1
inet_protocols = ipv4
smtpd_peername_lookup = no
alias_maps =
mydestination = example.org
local_recipient_maps = inline:{{ada=yes}}
"""
_SERVICES = """
cleanup unix n - n - 0 cleanup
rewrite unix - - n - - trivial-rewrite
proxymap unix - - n - - proxymap
anvil unix - - n - 1 anvil
postlog unix-dgram n - n - 1 postlogd
"""


def find_postfix():
    """Postfix starts only as root."""
    if _AS_ROOT and (not shutil.which("sudo") or subprocess.run([*_AS_ROOT, "true"], capture_output=True).returncode):
        return None
    return shutil.which("postfix", path=os.pathsep.join([os.environ["PATH"], "/usr/sbin"]))


@contextmanager
def postfix_with(program, setups):
    """Yields an SMTP URL for each set-up, which is a dict of Postfix's parameters."""
    ports = {name: free_port() for name in setups}
    folder = Path(tempfile.mkdtemp(prefix="murano-postfix-"))
    folder.chmod(0o755)
    (folder / "queue").mkdir()
    (folder / "main.cf").write_text(_MAIN.format(folder=folder))
    listeners = [
        f"127.0.0.1:{ports[name]} inet n - n - - smtpd" + "".join(f" -o {key}={value}" for key, value in setup.items())
        for name, setup in setups.items()
    ]
    (folder / "master.cf").write_text("\n".join(listeners) + _SERVICES)
    control = [*_AS_ROOT, program, "-c", folder]
    try:
        if subprocess.run([*control, "start"]).returncode:
            raise RuntimeError("Postfix did not start.")
        _wait_until_up(next(iter(ports.values())))
        yield {name: f"smtp://127.0.0.1:{port}" for name, port in ports.items()}
    finally:
        subprocess.run([*control, "abort"])
        subprocess.run([*_AS_ROOT, "rm", "-rf", folder], check=True)


def _wait_until_up(port):
    deadline = time.monotonic() + _START_SECONDS
    while time.monotonic() < deadline:
        with suppress(OSError), socket.create_connection(("127.0.0.1", port)):
            return
        time.sleep(0.02)
    raise RuntimeError("Postfix does not listen.")
