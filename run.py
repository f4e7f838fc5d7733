#!/usr/bin/env python3
"""Runs Murano from a checkout, installing its locked dependencies into `.venv` first.

python3 run.py serve [--share]   any `murano` command
python3 run.py test [ARGS]       the tests; ARGS go to pytest
"""

import hashlib
import os
import platform
import re
import shutil
import subprocess
import sys
import venv
from pathlib import Path

ROOT = Path(__file__).resolve().parent
VENV = ROOT / ".venv"
PYTHON = VENV / ("Scripts/python.exe" if os.name == "nt" else "bin/python")
OLDEST_PYTHON = (3, 11)


def create_environment() -> None:
    try:
        venv.create(VENV, clear=True, with_pip=True, symlinks=os.name != "nt")
    except (OSError, SystemExit, subprocess.CalledProcessError):
        shutil.rmtree(VENV, ignore_errors=True)
        sys.exit(f"Cannot create {VENV}. The folder must be writable; Debian and Ubuntu need python3-venv.")


def advice_for(pip_output: str) -> str:
    if "No space left" in pip_output:
        return "The disk is full."
    if re.search(r"Failed (building|to build)|subprocess-exited-with-error|metadata-generation-failed", pip_output):
        return (
            f"A dependency has no ready-made build for Python {platform.python_version()} on {platform.system()} "
            f"{platform.machine()}, and could not be compiled. Try an older 64-bit Python (3.11 or later), or Docker."
        )
    return "If the lines above name no other cause, check the network, then run this command again."


def install(lock_name: str) -> None:
    lock = ROOT / "requirements" / f"{lock_name}.txt"
    stamp = VENV / f"{lock_name}.installed"
    wanted = hashlib.sha256(lock.read_bytes() + (ROOT / "pyproject.toml").read_bytes() + bytes(ROOT))
    if PYTHON.exists() and stamp.exists() and stamp.read_text() == wanted.hexdigest():
        return
    print("Installing what Murano needs into .venv (only this once)...", file=sys.stderr, flush=True)
    # An interrupted first run may have left a Python without pip.
    if not PYTHON.exists() or subprocess.run([PYTHON, "-c", "import pip"], capture_output=True).returncode:
        create_environment()
    pip = [str(PYTHON), "-m", "pip", "install", "--disable-pip-version-check", "--no-deps"]
    for what in (["--requirement", str(lock)], ["--no-build-isolation", "--editable", str(ROOT)]):
        done = subprocess.run([*pip, *what], capture_output=True, text=True, errors="replace")
        if done.returncode:
            sys.exit(f"{done.stderr}\nInstalling failed. {advice_for(done.stdout + done.stderr)}")
    stamp.write_text(wanted.hexdigest())


def main(arguments: list[str]) -> None:
    if sys.version_info < OLDEST_PYTHON:
        sys.exit(f"Murano needs Python 3.11 or newer; this is {sys.version.split()[0]}.")
    if arguments[:1] == ["test"]:
        install("test")
        os.chdir(ROOT)
        command = [str(PYTHON), "-m", "pytest", *arguments[1:]]
    else:
        install("serve")
        command = [str(PYTHON), "-m", "app", *arguments]
    if os.name == "nt":  # exec would return to the shell at once there
        sys.exit(subprocess.call(command))
    os.execv(PYTHON, command)


if __name__ == "__main__":
    main(sys.argv[1:])
