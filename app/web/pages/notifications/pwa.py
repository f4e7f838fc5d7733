"""The web app manifest, its icon and the service worker, for installing the site and receiving push messages."""

from fastapi import APIRouter, Request
from starlette.responses import FileResponse, JSONResponse, Response

from app.paths import STATIC
from app.web.assets import static_url
from app.web.deferred_route import DeferredRoute
from app.web.request_context import renderer_of

router = APIRouter(route_class=DeferredRoute)


@router.get("/manifest.webmanifest")
async def manifest(request: Request) -> Response:
    renderer = renderer_of(request)
    icons = [
        {"src": static_url(f"img/app-{size}.png"), "sizes": f"{size}x{size}", "type": "image/png", "purpose": purpose}
        for size in (192, 512)
        for purpose in ("any", "maskable")
    ]
    content = {
        "id": "/",
        "name": "Murano",
        "short_name": "Murano",
        "lang": renderer.language,
        "start_url": "/",
        "scope": "/",
        "display": "standalone",
        "background_color": "#fbf2df",
        "theme_color": "#fbf2df",
        "icons": icons,
        "shortcuts": [{"name": renderer.gettext("My games"), "url": "/games"}],
    }
    return JSONResponse(content, media_type="application/manifest+json")


@router.get("/service-worker.js")
async def service_worker() -> Response:
    """Served outside /static, because its URL sets its scope and must stay the same across upgrades."""
    return FileResponse(STATIC / "js" / "notifications" / "service-worker.js", media_type="text/javascript")


@router.get("/favicon.ico")
async def favicon() -> Response:
    """Browsers ask for this address when they show an answer that is no page, such as the API's."""
    return FileResponse(STATIC / "img" / "app-192.png", media_type="image/png")
