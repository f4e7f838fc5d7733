"""Stepping through a game: a room's, or an uploaded record's."""

from fastapi import APIRouter, Request, UploadFile
from markupsafe import Markup
from starlette.responses import HTMLResponse, Response

from app.domain.errors import Refusal
from app.services.gameplay import history
from app.services.gameplay.history import Timeline
from app.services.runtime.rate_limits import Rate
from app.web.errors import status_of
from app.web.games.registry import PRESENTERS
from app.web.rendering.regions import SentRegions
from app.web.rendering.room_renderer import RoomRenderer
from app.web.rendering.table_log import step_region
from app.web.rendering.waiting_room import room_title
from app.web.request_context import AdmittedRequest, RequestContext, client_ip, wants_fragment

UPLOAD_PATH = "/records"

router = APIRouter()


@router.get("/rooms/{room_id}/history")
@router.get("/rooms/{room_id}/history/{move}")
async def show_history(
    request: Request,
    visitor: AdmittedRequest,
    room_id: str,
    move: int | None = None,
    seat: int | None = None,
    shown: int | None = None,
) -> Response:
    visitor.site.limits.spend(Rate.HISTORY_STEPS_AN_ADDRESS, client_ip(request))
    timeline = await history.of_room(visitor.site, visitor.user, room_id, seat)
    move = timeline.last if move is None else move
    if wants_fragment(request):
        return _step(visitor, timeline, shown, move)
    title, path = room_title(visitor.voice, timeline.room), f"/rooms/{room_id}"
    return _page(visitor, timeline, move, title, f"{path}/history", path)


@router.get(UPLOAD_PATH)
async def show_upload_form(visitor: AdmittedRequest) -> Response:
    return visitor.page("gameplay/upload_record.html", problem=None, days=history.UPLOAD_RETENTION.days)


@router.post(UPLOAD_PATH)
async def upload_record(request: Request, visitor: AdmittedRequest, record: UploadFile) -> Response:
    try:
        upload_id = await history.upload(visitor.site, await record.read(), client_ip(request))
    except Refusal as refusal:
        problem = visitor.voice.refusal(refusal)
        return visitor.page(
            "gameplay/upload_record.html", status_of(refusal), problem=problem, days=history.UPLOAD_RETENTION.days
        )
    return visitor.redirect(f"{UPLOAD_PATH}/{upload_id}/0")


@router.get(UPLOAD_PATH + "/{upload_id}")
@router.get(UPLOAD_PATH + "/{upload_id}/{move}")
async def show_upload(
    request: Request,
    visitor: AdmittedRequest,
    upload_id: str,
    move: int = 0,
    seat: int | None = None,
    shown: int | None = None,
) -> Response:
    visitor.site.limits.spend(Rate.HISTORY_STEPS_AN_ADDRESS, client_ip(request))
    timeline = await history.of_upload(visitor.site, upload_id, seat)
    if wants_fragment(request):
        return _step(visitor, timeline, shown, move)
    return _page(visitor, timeline, move, visitor.voice.gettext("An uploaded game"), f"{UPLOAD_PATH}/{upload_id}", None)


def _page(visitor: RequestContext, timeline: Timeline, move: int, title: str, base: str, table: str | None) -> Response:
    presenter = PRESENTERS[timeline.room.setup.game]
    return visitor.page(
        presenter.table_template,
        frame="gameplay/history.html",
        view=timeline.after(move),
        timeline=timeline,
        move=move,
        base=base,
        table=table,
        title=title,
        game_title=presenter.title,
        regions=_regions(visitor, RoomRenderer(visitor.voice), timeline, move),
        **presenter.scenery(visitor.voice, timeline.room.setup),
    )


def _step(visitor: RequestContext, timeline: Timeline, shown: int | None, move: int) -> Response:
    """Only the regions that differ from those of the move which the page shows."""
    painter, screen = RoomRenderer(visitor.voice), SentRegions()
    if shown is not None:
        screen.update(_regions(visitor, painter, timeline, shown))
    return HTMLResponse(screen.update(_regions(visitor, painter, timeline, move)))


def _regions(visitor: RequestContext, painter: RoomRenderer, timeline: Timeline, move: int) -> dict[str, Markup]:
    view = timeline.after(move)
    narrator = PRESENTERS[view.room.setup.game].narrator(view.room.setup)
    regions = painter.paint(view) | {"step": step_region(visitor.voice, view, narrator, move, timeline.last)}
    return {name: markup for name, markup in regions.items() if name not in ("prompt", "page-seq", "spectators")}
