import mimetypes

from starlette.applications import Starlette
from starlette.routing import Mount
from starlette.testclient import TestClient

from app.paths import STATIC
from app.web.assets import MEDIA_TYPES, HashedStaticFiles


def test_a_file_has_its_type_whatever_the_system_calls_it(monkeypatch):
    mimetypes.init()
    client = TestClient(Starlette(routes=[Mount("/{digest}", HashedStaticFiles())]))
    for suffix, path in {path.suffix: path for path in STATIC.rglob("*.*") if path.is_file()}.items():
        monkeypatch.setitem(mimetypes.types_map, suffix, "text/plain")
        assert client.get(f"/any/{path.relative_to(STATIC).as_posix()}").headers["content-type"] == MEDIA_TYPES[suffix]
