import mimetypes

import httpx
from starlette.applications import Starlette
from starlette.routing import Mount

from app.paths import STATIC
from app.web.assets import MEDIA_TYPES, HashedStaticFiles, static_url, without_comments


async def test_a_file_has_its_type_whatever_the_system_calls_it(monkeypatch):
    mimetypes.init()
    transport = httpx.ASGITransport(Starlette(routes=[Mount("/{digest}", HashedStaticFiles())]))
    async with httpx.AsyncClient(transport=transport, base_url="http://murano.test/any") as client:
        for suffix, path in {path.suffix: path for path in STATIC.rglob("*.*") if path.is_file()}.items():
            monkeypatch.setitem(mimetypes.types_map, suffix, "text/plain")
            answer = await client.get(path.relative_to(STATIC).as_posix())
            assert answer.headers["content-type"] == MEDIA_TYPES[suffix]


def test_a_comment_is_left_out_only_if_it_has_its_lines_to_itself_and_the_lines_keep_their_numbers(tmp_path):
    kept = ['const url = "https://example.org/*";', "/* before */ run(); /* after */", "run(); // why"]
    (tmp_path / "a.js").write_text("\n".join(["// One", "  /** Two", "   * and three. */", *kept]))

    assert without_comments(tmp_path / "a.js").split("\n") == ["", "", "", *kept]


def test_no_script_has_a_string_of_several_lines_which_could_lose_a_line():
    lines = [line for file in (STATIC / "js").rglob("*.js") for line in without_comments(file).splitlines()]

    assert [line for line in lines if line.count("`") % 2] == []


def test_our_scripts_are_served_without_comments_and_libraries_unchanged(http):
    library = next((STATIC / "vendor").rglob("*.js"))

    assert http.get(static_url("js/site.js")).text.startswith("\nimport")
    assert http.get(static_url(library.relative_to(STATIC).as_posix())).content == library.read_bytes()
