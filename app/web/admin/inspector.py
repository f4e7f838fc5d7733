"""The inspector: a game's real table at any row of its log."""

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
from app.web.admin.responses import page_with
from app.web.games.registry import PRESENTERS
from app.web.i18n.durations import format_duration
from app.web.notifications.labels import CHANNELS, KINDS
from app.web.rendering.regions import SentRegions
from app.web.rendering.templates import Renderer
from app.web.rendering.waiting_room import room_title
from app.web.request_context import RequestContext, wants_fragment
from app.web.sockets import heartbeat, serve_socket

# Each push replays the game, and bots move faster than anyone reads.
_PAUSE_SECONDS = 0.5

router = APIRouter(prefix="/games/{room_id}")


@router.get("")
async def inspect(
    request: Request,
    visitor: AdminRequest,
    room_id: str,
    eyes: str = "",
    seq: str = "",
    move: str = "",
    shown: str = "",
    live: str = "",
) -> Response:
    site, admin = visitor.site, visitor.player
    if wants_fragment(request):
        inspection = await inspector.inspect(site, admin, room_id, eyes, going_on=True)
        casefile, screen = InspectorPanels(visitor.voice, inspection), SentRegions()
        if shown:
            screen.update(casefile.regions(inspection.place(shown)))
        return HTMLResponse(screen.update(casefile.regions(inspection.place(seq, move))))
    # A wrong choice still shows the game, with what was wrong.
    refusal = None
    try:
        inspection = await inspector.inspect(site, admin, room_id, eyes)
    except Refusal as error:
        inspection, refusal = await inspector.inspect(site, admin, room_id), error
    place = LogPosition(inspection.last)
    try:
        place = inspection.place(seq, move) if inspection.last and not live else place
    except Refusal as error:
        refusal = error
    return await _page(visitor, inspection, place, bool(live) and not inspection.damaged_at, refusal)


@router.websocket("/socket")
async def follow(socket: WebSocket, visitor: AdminRequest, room_id: str, eyes: str = "") -> None:
    site, admin, screen, pushed = visitor.site, visitor.player, SentRegions(), False
    await inspector.inspect(site, admin, room_id, eyes, going_on=True)

    async def latest() -> str:
        nonlocal pushed
        await asyncio.sleep(_PAUSE_SECONDS if pushed else 0)
        try:
            # They may have lost the role, or got a seat.
            await require_admin(site, admin)
            inspection = await inspector.inspect(site, admin, room_id, eyes, going_on=True)
            casefile, place = InspectorPanels(visitor.voice, inspection), inspection.place()
        except Refusal:
            return visitor.voice.draw("macros.html", "reload")
        except StorageDown:
            return ""
        pushed = True
        return screen.update(casefile.regions(place) | await _beside(visitor, inspection, casefile))

    async with inspector.subscribe(site, room_id) as changed:
        await serve_socket(socket, changed, latest, heartbeat, user=admin)


@router.post("/verify")
async def verify_game(request: Request, visitor: AdminRequest, room_id: str) -> Response:
    findings = await verify.verify(visitor.site, visitor.player, room_id)
    voice = visitor.voice
    worded = [(voice.gettext(check.value), [voice.refusal(fault) for fault in faults]) for check, faults in findings]
    if wants_fragment(request):
        return HTMLResponse(voice.draw(TEMPLATE, "check_results", worded))
    return visitor.page("admin/replay_checks.html", findings=worded, path=f"/admin/games/{room_id}")


@router.get("/record")
async def download_record(visitor: AdminRequest, room_id: str) -> Response:
    record = await inspector.record(visitor.site, visitor.player, room_id)
    headers = {"content-disposition": f'attachment; filename="{record.game}-{room_id}.json"'}
    return Response(record.model_dump_json(exclude_none=True), media_type="application/json", headers=headers)


async def _page(
    visitor: RequestContext, inspection: Inspection, place: LogPosition, live: bool, refusal: Refusal | None
) -> Response:
    voice, room, casefile = visitor.voice, inspection.room, InspectorPanels(visitor.voice, inspection)
    regions = await _beside(visitor, inspection, casefile)
    context = {
        "inspection": inspection,
        "path": casefile.path,
        "title": room_title(voice, room),
        "game_title": game_title(room),
        "pace": format_duration(voice, room.turn_seconds) if room.turn_seconds else None,
        "damage": voice.refusal(inspection.damage) if inspection.damage else None,
    }
    if not inspection.last:
        return page_with(visitor, refusal, "admin/inspector_no_table.html", regions=regions, **context)
    presenter = PRESENTERS[room.setup.game]
    return page_with(
        visitor,
        refusal,
        presenter.table_template,
        frame="admin/inspector.html",
        view=casefile.view(place),
        regions=casefile.regions(place) | regions,
        place=place,
        live=live,
        link=url_with_query,
        **context,
        **presenter.scenery(voice, room.setup),
    )


async def _beside(visitor: RequestContext, inspection: Inspection, casefile: InspectorPanels) -> dict[str, Markup]:
    """The regions that are the same whichever row is shown."""
    site, voice, room = visitor.site, visitor.voice, inspection.room
    # When a rival was told what says more than the table does.
    notices = [] if inspection.secrets_closed else await outbox_status.of_room(site, room.id)
    worded = [(each, _about(voice, each), each.failure and voice.refusal(each.failure)) for each in notices]
    return {
        "rows": casefile.log(),
        "room-chat": voice.draw(TEMPLATE, "room_chat", room, await moderation.chat_of(site, room), casefile.path),
        "room-notifications": voice.draw(
            TEMPLATE, "room_notifications", worded, inspection.secrets_closed, casefile.path
        ),
        "repairs": voice.draw(TEMPLATE, "repairs", inspection, casefile.path),
    }


def _about(voice: Renderer, notice: outbox_status.OutboxEntry) -> str:
    return f"{voice.gettext(KINDS[notice.kind])} · {voice.gettext(CHANNELS[notice.channel])}"
