"""The waiting room's form for inviting a player by name."""

from fastapi import APIRouter
from markupsafe import Markup
from starlette.responses import HTMLResponse, Response

from app.domain.errors import Refusal
from app.domain.room import Room, Status
from app.domain.viewer import Viewer
from app.services.rooms import invitations, viewing
from app.web.deferred_route import DeferredRoute
from app.web.forms import FormText
from app.web.request_context import AdmittedRequest, RequestContext, wants_fragment

router = APIRouter(route_class=DeferredRoute)


@router.post("/rooms/{room_id}/invitations")
async def invite(request_ctx: AdmittedRequest, room_id: str, name: FormText = "", player: FormText = "") -> Response:
    problem, fragment = "", wants_fragment(request_ctx.connection)
    try:
        await invitations.invite(request_ctx.app, request_ctx.player, room_id, name, player)
    except Refusal as refusal:
        if not fragment:
            raise
        problem = request_ctx.renderer.refusal(refusal)
    if not fragment:
        return request_ctx.redirect(f"/rooms/{room_id}")
    room = (await viewing.get_view(request_ctx.app, request_ctx.user, room_id)).room
    return HTMLResponse(await render_invitations(request_ctx, room, problem, name if problem else ""))


async def render_invitations(request_ctx: RequestContext, room: Room, problem: str = "", typed: str = "") -> Markup:
    """Returns empty markup if the user has no seat, or nobody to invite."""
    seated = Viewer.of(room, request_ctx.user).seats and room.status is Status.OPEN
    sent, opponents = await invitations.of_room(request_ctx.app, request_ctx.player, room) if seated else ([], [])
    if not (sent or opponents or problem or (seated and request_ctx.player.account)):
        return Markup()
    return request_ctx.renderer.macro(
        "rooms/invitations.html", "invite_by_name", room.id, sent, opponents, problem, typed
    )
