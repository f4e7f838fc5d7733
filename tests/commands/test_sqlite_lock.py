import pytest
import uvicorn

from tests.support.server import Server


@pytest.mark.slow
def test_a_second_server_on_sqlite_is_refused_by_name_until_the_first_dies(murano, tmp_path, monkeypatch):
    monkeypatch.setattr(uvicorn.Server, "run", lambda *_, **__: None)
    with Server(tmp_path) as first:
        for settings in ({"data_dir": tmp_path}, {"database_url": "sqlite:///murano.sqlite3"}):
            failure = murano("serve", "--port", first.port, **settings).failure
            assert f"Another `murano serve` is using {tmp_path.resolve() / 'murano.sqlite3'}" in failure
            assert "SQLite is for one server" in failure
        assert murano("migrate", data_dir=tmp_path).failure is None
        assert murano("backup", tmp_path / "copy", data_dir=tmp_path).failure is None
        assert murano("serve", "--port", 0, data_dir=tmp_path / "other").failure is None
        first.kill()
        assert murano("serve", "--port", 0, data_dir=tmp_path).failure is None
