import mimetypes

import httpx
from starlette.applications import Starlette
from starlette.routing import Mount

from app.paths import STATIC
from app.web.assets import MEDIA_TYPES, HashedStaticFiles


async def test_a_file_has_its_type_whatever_the_system_calls_it(monkeypatch):
    mimetypes.init()
    transport = httpx.ASGITransport(Starlette(routes=[Mount("/{digest}", HashedStaticFiles())]))
    async with httpx.AsyncClient(transport=transport, base_url="http://murano.test/any") as client:
        for suffix, path in {path.suffix: path for path in STATIC.rglob("*.*") if path.is_file()}.items():
            monkeypatch.setitem(mimetypes.types_map, suffix, "text/plain")
            answer = await client.get(path.relative_to(STATIC).as_posix())
            assert answer.headers["content-type"] == MEDIA_TYPES[suffix]
