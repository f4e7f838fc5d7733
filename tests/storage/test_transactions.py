from pathlib import Path

import app.storage


def test_only_services_open_a_write_transaction():
    modules = list(Path(app.storage.__file__).parent.rglob("*.py"))

    assert modules
    assert [path.name for path in modules if "database.write(" in path.read_text(encoding="utf-8")] == []
