"""Pins this version's formats and public names, for every later one to honour: `python -m tests.promises.pin`.

The folder is named after the version in `pyproject.toml`. It appears only once it is complete, and is never replaced.
"""

import shutil
import subprocess
import sys
import tempfile
import tomllib
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

from tests.promises import issued, stored
from tests.promises.tables import empty_tables

_PROJECT = Path(__file__).parents[2] / "pyproject.toml"


def pin(folder):
    if folder.exists():
        raise SystemExit(f"{folder} exists. A release is pinned once: raise the version in pyproject.toml.")
    with tempfile.TemporaryDirectory() as name, ThreadPoolExecutor() as threads:
        # Both mostly wait for deadlines.
        waiting = threads.submit(issued.pin, scratch := Path(name))
        stored.pin(scratch)
        for module, file in (("library", "library.json"), ("forms", "forms.txt")):
            (scratch / file).write_bytes(subprocess.check_output([sys.executable, "-m", f"{__package__}.{module}"]))
        waiting.result()
        if empty := empty_tables(scratch):
            raise SystemExit(f"Nothing was pinned. Give these tables rows, in club.py: {', '.join(sorted(empty))}.")
        folder.mkdir()
        for file in scratch.iterdir():
            shutil.copyfile(file, folder / file.name)
    print(f"Pinned {folder}.")


if __name__ == "__main__":
    pin(issued.RELEASES / tomllib.loads(_PROJECT.read_text(encoding="utf-8"))["project"]["version"])
