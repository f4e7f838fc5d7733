"""The pages for stepping through a room's game or an uploaded record, and the download of a record."""

from fastapi import APIRouter, Request, UploadFile
from markupsafe import Markup
from starlette.responses import HTMLResponse, Response

from app.domain.errors import Refusal
from app.domain.viewer import Viewer
from app.services.gameplay import history, records
from app.services.gameplay.history import Timeline
from app.services.runtime.rate_limits import Rate
from app.web.deferred_route import DeferredRoute
from app.web.downloads import record_download
from app.web.errors import page_with_error
from app.web.games.registry import PRESENTERS
from app.web.rendering.boards import load_board
from app.web.rendering.regions import SentRegions
from app.web.rendering.room_renderer import RoomRenderer
from app.web.rendering.table_log import step_region
from app.web.rendering.waiting_room import room_title
from app.web.request_context import AdmittedRequest, RequestContext, client_ip, wants_fragment

UPLOAD_PATH = "/records"

router = APIRouter(route_class=DeferredRoute)


@router.get("/rooms/{room_id}/history")
@router.get("/rooms/{room_id}/history/{move}")
async def show_history(
    request: Request,
    request_ctx: AdmittedRequest,
    room_id: str,
    move: int | None = None,
    seat: int | None = None,
    shown: int | None = None,
) -> Response:
    request_ctx.app.limits.spend(Rate.HISTORY_STEPS_PER_IP, client_ip(request))
    timeline = await history.of_room(request_ctx.app, request_ctx.user, room_id, seat)
    move = timeline.last if move is None else move
    if wants_fragment(request):
        return HTMLResponse(await step_regions(request_ctx, timeline, shown, move))
    title, path = room_title(request_ctx.renderer, timeline.room), f"/rooms/{room_id}"
    return await history_page(request_ctx, timeline, move, title, f"{path}/history", path)


@router.get("/rooms/{room_id}/record")
async def download_record(request_ctx: AdmittedRequest, room_id: str) -> Response:
    return record_download(await records.record_of(request_ctx.app, room_id), room_id)


@router.get(UPLOAD_PATH)
async def show_upload_form(request_ctx: AdmittedRequest) -> Response:
    return request_ctx.page("gameplay/upload_record.html", problem=None, days=history.UPLOAD_RETENTION.days)


@router.post(UPLOAD_PATH)
async def upload_record(request: Request, request_ctx: AdmittedRequest, record: UploadFile) -> Response:
    try:
        upload_id = await history.upload(request_ctx.app, await record.read(), client_ip(request))
    except Refusal as refusal:
        return page_with_error(request_ctx, refusal, "gameplay/upload_record.html", days=history.UPLOAD_RETENTION.days)
    return request_ctx.redirect(f"{UPLOAD_PATH}/{upload_id}/0")


@router.get(UPLOAD_PATH + "/{upload_id}")
@router.get(UPLOAD_PATH + "/{upload_id}/{move}")
async def show_upload(
    request: Request,
    request_ctx: AdmittedRequest,
    upload_id: str,
    move: int = 0,
    seat: int | None = None,
    shown: int | None = None,
) -> Response:
    request_ctx.app.limits.spend(Rate.HISTORY_STEPS_PER_IP, client_ip(request))
    timeline = await history.of_upload(request_ctx.app, upload_id, seat)
    if wants_fragment(request):
        return HTMLResponse(await step_regions(request_ctx, timeline, shown, move))
    return await history_page(
        request_ctx,
        timeline,
        move,
        request_ctx.renderer.gettext("An uploaded game"),
        f"{UPLOAD_PATH}/{upload_id}",
        None,
    )


async def history_page(
    request_ctx: RequestContext,
    timeline: Timeline,
    move: int,
    title: str,
    base: str,
    table: str | None,
    frame: str = "gameplay/history.html",
    **context: object,
) -> Response:
    presenter, viewer = PRESENTERS[timeline.room.setup.game], Viewer.of(timeline.room, request_ctx.user)
    board = await load_board(request_ctx.app, request_ctx.renderer, timeline.room.setup)
    return request_ctx.page(
        presenter.table_template,
        frame=frame,
        view=timeline.after(move),
        timeline=timeline,
        own_seat=None if viewer.is_shared else viewer.seat,
        game_id=timeline.room.setup.game,
        move=move,
        base=base,
        table=table,
        title=title,
        game_title=presenter.title,
        regions=_regions(request_ctx, RoomRenderer(request_ctx.renderer), timeline, move),
        **board,
        **context,
    )


async def step_regions(request_ctx: RequestContext, timeline: Timeline, shown: int | None, move: int) -> str:
    """Returns the regions that differ between `move` and `shown`, the move that the page has now."""
    await load_board(request_ctx.app, request_ctx.renderer, timeline.room.setup)
    room_renderer, sent = RoomRenderer(request_ctx.renderer), SentRegions()
    if shown is not None:
        sent.update(_regions(request_ctx, room_renderer, timeline, shown))
    return sent.update(_regions(request_ctx, room_renderer, timeline, move))


def _regions(
    request_ctx: RequestContext, room_renderer: RoomRenderer, timeline: Timeline, move: int
) -> dict[str, Markup]:
    view = timeline.after(move)
    narrator = PRESENTERS[view.room.setup.game].narrator(view.room.setup)
    regions = room_renderer.render_all(view) | {
        "step": step_region(request_ctx.renderer, view, narrator, move, timeline.last)
    }
    return {name: markup for name, markup in regions.items() if name not in ("prompt", "page-seq", "spectators")}
