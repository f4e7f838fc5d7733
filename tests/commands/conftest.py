import os
from typing import NamedTuple

import pytest

from app.cli import main


class Outcome(NamedTuple):
    output: str
    # None after a success.
    failure: str | None


@pytest.fixture
def murano(capsys, monkeypatch, tmp_path):
    """Runs the command in this process, in an empty folder, and insists that a failure is one line."""
    monkeypatch.chdir(tmp_path)
    for name in [name for name in os.environ if name.startswith("MURANO_")]:
        monkeypatch.delenv(name)

    def run(*arguments, **settings):
        failure = None
        with monkeypatch.context() as patch:
            for name, value in {"data_dir": tmp_path / "data", **settings}.items():
                patch.setenv(f"MURANO_{name.upper()}", str(value))
            try:
                main([str(argument) for argument in arguments])
            except SystemExit as stop:
                failure = stop.code
        output, errors = capsys.readouterr()
        if failure is not None:
            failure = (errors + failure if isinstance(failure, str) else errors).strip()
            assert failure.startswith("murano: ")
            assert failure.isprintable(), failure
        return Outcome(output, failure)

    return run
