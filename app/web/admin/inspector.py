"""The inspector's routes, which show a game's table at any row of its log."""

import asyncio

from fastapi import APIRouter, Request, WebSocket
from markupsafe import Markup
from starlette.responses import HTMLResponse, Response

from app.domain.errors import Refusal
from app.services.admin import inspector, moderation, verify
from app.services.admin.inspector import Inspection, LogPosition
from app.services.admin.roles import require_admin
from app.services.errors import StorageDown
from app.services.notifications import outbox_status
from app.web.admin.auth import AdminRequest
from app.web.admin.formatting import game_title, url_with_query
from app.web.admin.inspector_panels import TEMPLATE, InspectorPanels
from app.web.downloads import record_download
from app.web.errors import page_with_error
from app.web.games.registry import PRESENTERS
from app.web.i18n.durations import describe_clocks
from app.web.notifications.labels import CHANNELS, KINDS
from app.web.rendering.boards import load_board
from app.web.rendering.regions import SentRegions
from app.web.rendering.templates import Renderer
from app.web.rendering.waiting_room import room_title
from app.web.request_context import RequestContext, wants_fragment
from app.web.sockets import heartbeat, serve_socket

# Pushes are throttled, because each one replays the game and bots move faster than anyone reads.
_PAUSE_SECONDS = 0.5

router = APIRouter(prefix="/games/{room_id}")


@router.get("")
async def inspect(
    request: Request,
    request_ctx: AdminRequest,
    room_id: str,
    eyes: str = "",
    seq: str = "",
    move: str = "",
    shown: str = "",
    live: str = "",
    rows: int | None = None,
) -> Response:
    ctx, admin = request_ctx.app, request_ctx.player
    if wants_fragment(request):
        inspection = await inspector.inspect(ctx, admin, room_id, eyes, continuing=True)
        panels, sent = InspectorPanels(request_ctx.renderer, inspection), SentRegions()
        position, listed = inspection.position(seq, move), None
        if shown:
            before = inspection.position(shown)
            listed = inspection.page_of(before.seq)
            sent.update(panels.regions(before))
        log = {} if inspection.page_of(position.seq) == listed else {"rows": panels.log(position.seq)}
        return HTMLResponse(sent.update(panels.regions(position) | log))
    # An invalid parameter still shows the game, with an error message.
    refusal = None
    try:
        inspection = await inspector.inspect(ctx, admin, room_id, eyes)
    except Refusal as error:
        inspection, refusal = await inspector.inspect(ctx, admin, room_id), error
    position = LogPosition(inspection.last)
    try:
        position = inspection.position(seq, move) if inspection.last and not live else position
    except Refusal as error:
        refusal = error
    following = bool(live) and not inspection.damaged_at
    return await _page(request_ctx, inspection, position, rows or position.seq, following, refusal)


@router.websocket("/socket")
async def follow(socket: WebSocket, request_ctx: AdminRequest, room_id: str, eyes: str = "") -> None:
    ctx, admin, sent, pushed = request_ctx.app, request_ctx.player, SentRegions(), False
    await inspector.inspect(ctx, admin, room_id, eyes, continuing=True)

    async def render_update() -> str:
        nonlocal pushed
        await asyncio.sleep(_PAUSE_SECONDS if pushed else 0)
        try:
            # Check again on each push: the admin may have lost the role or taken a seat.
            await require_admin(ctx, admin)
            inspection = await inspector.inspect(ctx, admin, room_id, eyes, continuing=True)
            panels, position = InspectorPanels(request_ctx.renderer, inspection), inspection.position()
        except Refusal:
            return request_ctx.renderer.macro("macros.html", "reload")
        except StorageDown:
            return ""
        pushed = True
        side_regions = await _side_regions(request_ctx, inspection, panels, position.seq)
        return sent.update(panels.regions(position) | side_regions)

    async with inspector.subscribe(ctx, room_id) as changed:
        await serve_socket(socket, changed, render_update, heartbeat, user=admin)


@router.post("/verify")
async def verify_game(request: Request, request_ctx: AdminRequest, room_id: str) -> Response:
    findings = await verify.verify(request_ctx.app, request_ctx.player, room_id)
    renderer = request_ctx.renderer
    translated = [
        (renderer.gettext(check.value), [renderer.refusal(fault) for fault in faults]) for check, faults in findings
    ]
    if wants_fragment(request):
        return HTMLResponse(renderer.macro(TEMPLATE, "check_results", translated))
    return request_ctx.page("admin/replay_checks.html", findings=translated, path=f"/admin/games/{room_id}")


@router.get("/record")
async def download_record(request_ctx: AdminRequest, room_id: str) -> Response:
    return record_download(await inspector.record(request_ctx.app, request_ctx.player, room_id), room_id)


async def _page(
    request_ctx: RequestContext,
    inspection: Inspection,
    position: LogPosition,
    listed_seq: int,
    live: bool,
    refusal: Refusal | None,
) -> Response:
    renderer, room, panels = request_ctx.renderer, inspection.room, InspectorPanels(request_ctx.renderer, inspection)
    regions = await _side_regions(request_ctx, inspection, panels, listed_seq)
    context = {
        "inspection": inspection,
        "own_seat": None,
        "game_id": room.setup.game,
        "path": panels.path,
        "title": room_title(renderer, room),
        "game_title": game_title(room),
        "pace": describe_clocks(renderer, room),
        "damage": renderer.refusal(inspection.damage) if inspection.damage else None,
    }
    if not inspection.last:
        return page_with_error(request_ctx, refusal, "admin/inspector_no_table.html", regions=regions, **context)
    presenter, board = PRESENTERS[room.setup.game], await load_board(request_ctx.app, renderer, room.setup)
    return page_with_error(
        request_ctx,
        refusal,
        presenter.table_template,
        frame="admin/inspector.html",
        view=panels.view(position),
        regions=panels.regions(position) | regions,
        position=position,
        live=live,
        link=url_with_query,
        **context,
        **board,
    )


async def _side_regions(
    request_ctx: RequestContext, inspection: Inspection, panels: InspectorPanels, listed_seq: int
) -> dict[str, Markup]:
    """Renders the regions beside the table. The log shows the page that holds `listed_seq`."""
    ctx, renderer, room = request_ctx.app, request_ctx.renderer, inspection.room
    # Hide notifications from a seated admin, because their timing reveals more than the table does.
    notifications = [] if inspection.secrets_denied else await outbox_status.of_room(ctx, room.id)
    translated = [
        (each, _notification_label(renderer, each), each.failure and renderer.refusal(each.failure))
        for each in notifications
    ]
    return {
        "rows": panels.log(listed_seq),
        "room-chat": renderer.macro(TEMPLATE, "room_chat", room, await moderation.chat_of(ctx, room), panels.path),
        "room-notifications": renderer.macro(
            TEMPLATE, "room_notifications", translated, inspection.secrets_denied, panels.path
        ),
        "repairs": renderer.macro(TEMPLATE, "repairs", inspection, panels.path),
    }


def _notification_label(renderer: Renderer, notification: outbox_status.OutboxEntry) -> str:
    return f"{renderer.gettext(KINDS[notification.kind])} · {renderer.gettext(CHANNELS[notification.channel])}"
