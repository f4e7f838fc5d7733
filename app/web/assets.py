"""Static files. Their URLs contain a hash of all of them, so browsers can cache them forever."""

import base64
import hashlib
import re
from functools import cache
from pathlib import Path
from typing import NamedTuple

from starlette.responses import FileResponse, Response
from starlette.staticfiles import StaticFiles
from starlette.types import Scope

from app.paths import STATIC, TEMPLATES

CDN = "https://cdn.jsdelivr.net"
# Maps each vendored file to its path in the npm package.
_LIBRARIES = {
    "vendor/htmx-2.0.11/htmx.min.js": "htmx.org@2.0.11/dist/htmx.min.js",
    "vendor/htmx-ext-ws-2.0.4/ws.min.js": "htmx-ext-ws@2.0.4/dist/ws.min.js",
    "vendor/idiomorph-0.8.0/idiomorph-ext.min.js": "idiomorph@0.8.0/dist/idiomorph-ext.min.js",
}
# Python would ask the system, and Windows' registry may call a script plain text, which browsers refuse to run.
MEDIA_TYPES = {
    ".css": "text/css; charset=utf-8",
    ".js": "text/javascript; charset=utf-8",
    ".png": "image/png",
    ".svg": "image/svg+xml",
    ".woff2": "font/woff2",
}
# A comment that has its lines to itself. No script has a string of several lines, in which it could stand.
_COMMENT = re.compile(r"^[ \t]*(//.*|/\*(?:(?!\*/)[\s\S])*\*/)$", re.MULTILINE)


class Script(NamedTuple):
    url: str
    integrity: str


def _hash_of(folder: Path) -> str:
    digest = hashlib.sha256()
    for path in sorted(folder.rglob("*")):
        if path.is_file():
            digest.update(path.relative_to(folder).as_posix().encode() + path.read_bytes())
    return digest.hexdigest()[:10]


@cache
def _digest() -> str:
    """One hash covers the whole folder, so that files can refer to each other by relative paths."""
    return _hash_of(STATIC)


@cache
def page_version() -> str:
    """Changes with any script, style or template. A page of another version must reload before it takes an update."""
    return _digest() + _hash_of(TEMPLATES)


def static_url(path: str) -> str:
    return f"/static/{_digest()}/{path}"


@cache
def library_scripts(source: str) -> tuple[Script, ...]:
    return tuple(
        Script(
            f"{CDN}/npm/{published}" if source == "cdn" else static_url(vendored),
            "sha384-" + base64.b64encode(hashlib.sha384((STATIC / vendored).read_bytes()).digest()).decode(),
        )
        for vendored, published in _LIBRARIES.items()
    )


@cache
def without_comments(file: Path) -> str:
    """Comments would be a tenth of a table's first load. Their lines stay, so an error names the source's line."""
    return _COMMENT.sub(lambda comment: "\n" * comment[0].count("\n"), file.read_text(encoding="utf-8"))


class HashedStaticFiles(StaticFiles):
    def __init__(self) -> None:
        super().__init__(directory=STATIC)

    async def get_response(self, path: str, scope: Scope) -> Response:
        response = await super().get_response(path, scope)
        if isinstance(response, FileResponse) and Path(path).parts[0] in ("css", "js"):
            validators = {name: response.headers[name] for name in ("etag", "last-modified")}
            response = Response(without_comments(Path(response.path)), headers=validators)
        if response.status_code != 304 and (media_type := MEDIA_TYPES.get(Path(path).suffix)):
            response.headers["content-type"] = media_type
        # A page loaded before an upgrade asks for the old hash. It gets the new file, but must not cache it.
        current = scope["path_params"]["digest"] == _digest()
        response.headers["cache-control"] = "public, max-age=31536000, immutable" if current else "no-cache"
        if current:
            # A file that never changes is never validated.
            del response.headers["etag"], response.headers["last-modified"]
        return response
