"""`murano serve` as a process of its own, for tests and benchmarks."""

import os
import subprocess
import sys
import time
from pathlib import Path

import httpx

from tests.support.postgres import free_port

_START_SECONDS = 60


def clean_environment(**settings: str) -> dict[str, str]:
    """The developer's own settings must never reach a test."""
    inherited = {name: value for name, value in os.environ.items() if not name.startswith("MURANO_")}
    return inherited | {f"MURANO_{name.upper()}": value for name, value in settings.items()}


class Server:
    def __init__(self, folder: Path, *arguments: str, **settings: str) -> None:
        self.port = free_port()
        self.url = f"http://127.0.0.1:{self.port}"
        self._folder, self._arguments = folder, arguments
        self._environment = clean_environment(**{"data_dir": str(folder), "rate_limits": "off", **settings})
        self._log = folder / f"server-{self.port}.log"
        # What starts it: another installation, say, or a wrapper before this one.
        self.program = [sys.executable, "-m", "app"]

    def __enter__(self) -> "Server":
        self.start()
        return self

    def __exit__(self, *_: object) -> None:
        self.stop()

    @property
    def output(self) -> str:
        return self._log.read_text(encoding="utf-8")

    def start(self) -> None:
        self.process = self._launch(["serve", "--port", str(self.port), *self._arguments])
        try:
            self._wait_until_up()
        except BaseException:
            self.kill()
            raise

    def stop(self) -> None:
        self.process.terminate()
        try:
            self.process.wait(20)
        finally:
            self.kill()

    def kill(self) -> None:
        self.process.kill()
        self.process.wait()

    def _launch(self, arguments: list[str]) -> "subprocess.Popen[bytes]":
        command = [*self.program, *arguments]
        with self._log.open("ab") as log:
            return subprocess.Popen(command, env=self._environment, cwd=self._folder, stdout=log, stderr=log)

    def _wait_until_up(self) -> None:
        deadline = time.monotonic() + _START_SECONDS
        # Plain HTTP needs no certificates, and loading them takes 50 ms.
        with httpx.Client(trust_env=False, verify=False, timeout=_START_SECONDS) as client:
            while self.process.poll() is None and time.monotonic() < deadline:
                try:
                    client.get(f"{self.url}/healthz")
                    return
                except httpx.TransportError:
                    time.sleep(0.05)
        raise RuntimeError(f"The server did not start:\n{self.output}")
