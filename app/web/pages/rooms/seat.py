"""A player's seat: private links to it, resigning, and a rematch."""

from typing import Annotated

from fastapi import APIRouter, Form
from starlette.responses import Response

from app.domain.room import User
from app.services.gameplay import moves
from app.services.rooms import rematch, seat_links, viewing
from app.services.rooms.permissions import require_shown_seat
from app.web.deferred_route import DeferredRoute
from app.web.pages.rooms.room import act_in_room, respond_or_show_error
from app.web.rendering.qr import qr_code
from app.web.request_context import AdmittedRequest, RequestContext, absolute_url

router = APIRouter(prefix="/rooms/{room_id}", route_class=DeferredRoute)


@router.get("/seat")
async def show_seat(request_ctx: AdmittedRequest, room_id: str) -> Response:
    view = await viewing.get_view(request_ctx.app, request_ctx.user, room_id)
    if view.viewer.behind_curtain:
        return request_ctx.redirect(f"/rooms/{room_id}")
    require_shown_seat(view.viewer)
    return request_ctx.page("rooms/seat.html", view=view, holiday_left=view.holiday_left(request_ctx.app.time.now()))


@router.post("/resign")
async def resign(request_ctx: AdmittedRequest, room_id: str) -> Response:
    return await act_in_room(request_ctx, room_id, lambda: moves.resign(request_ctx.app, request_ctx.player, room_id))


@router.post("/rematch")
async def ask_for_rematch(request_ctx: AdmittedRequest, room_id: str) -> Response:
    async def respond() -> Response:
        view = await rematch.request(request_ctx.app, request_ctx.player, room_id)
        return request_ctx.redirect(f"/rooms/{view.room.id}")

    return await respond_or_show_error(request_ctx, room_id, respond)


@router.post("/link")
async def show_link(request_ctx: AdmittedRequest, room_id: str) -> Response:
    async def respond() -> Response:
        token = await seat_links.issue(request_ctx.app, request_ctx.player, room_id)
        return _link_page(request_ctx, room_id, token)

    return await respond_or_show_error(request_ctx, room_id, respond)


@router.post("/reissue")
async def reissue_link(request_ctx: AdmittedRequest, room_id: str, player: Annotated[str, Form()]) -> Response:
    async def respond() -> Response:
        owner, token = await seat_links.reissue(request_ctx.app, request_ctx.player, room_id, player)
        return _link_page(request_ctx, room_id, token, owner)

    return await respond_or_show_error(request_ctx, room_id, respond)


@router.get("/seat/{token}")
async def open_link(request_ctx: AdmittedRequest, room_id: str, token: str) -> Response:
    """Only asks for confirmation, because chat apps fetch every link for a preview."""
    owner = await seat_links.owner_of(request_ctx.app, room_id, token)
    view = await viewing.get_view(request_ctx.app, request_ctx.user, room_id)
    if view.room.seat_of(owner.id) in view.viewer.seats:
        return request_ctx.redirect(f"/rooms/{room_id}")
    return request_ctx.page("rooms/take_seat.html", owner=owner)


@router.post("/seat/{token}")
async def follow_link(request_ctx: AdmittedRequest, room_id: str, token: str) -> Response:
    owner = await seat_links.owner_of(request_ctx.app, room_id, token)
    async with request_ctx.user_or_new_guest(owner.name) as user:
        await seat_links.follow(request_ctx.app, user, room_id, token)
    return request_ctx.redirect(f"/rooms/{room_id}")


def _link_page(request_ctx: RequestContext, room_id: str, token: str, reissued_for: User | None = None) -> Response:
    link = absolute_url(request_ctx.connection, f"/rooms/{room_id}/seat/{token}")
    return request_ctx.page(
        "rooms/private_link.html", room_id=room_id, link=link, qr=qr_code(link), reissued_for=reissued_for
    )
