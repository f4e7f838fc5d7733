"""The My games page, the list of games that wait for the user's move, and the link to the next one."""

from typing import Annotated

from fastapi import APIRouter, Form, WebSocket
from markupsafe import Markup
from starlette.responses import JSONResponse, Response

from app.domain.errors import Refusal
from app.services.rooms import invitations, joining, lobby
from app.services.users import members
from app.web.deferred_route import DeferredRoute
from app.web.errors import page_with_error
from app.web.forms import FormText
from app.web.pages.rooms.room_lists import games_region, serve_list_socket
from app.web.request_context import AdmittedRequest, AnyRequest, RequestContext, admitted_context_of

router = APIRouter(prefix="/games", route_class=DeferredRoute)


@router.get("")
async def show_games(request_ctx: AdmittedRequest) -> Response:
    return await _page(request_ctx)


@router.websocket("/socket")
async def follow_games(socket: WebSocket) -> None:
    await serve_list_socket(socket, await admitted_context_of(socket), games_region)


@router.get("/waiting")
async def list_waiting(request_ctx: AnyRequest) -> Response:
    """Feeds the counter in the page header. Returns null for an anonymous or banned user."""
    known = request_ctx.session is not None and not request_ctx.session.banned
    return JSONResponse(await lobby.waiting_for(request_ctx.app, request_ctx.player) if known else None)


@router.get("/next")
async def go_to_next(request_ctx: AdmittedRequest, after: str = "") -> Response:
    room_id = lobby.next_waiting(request_ctx.waiting, after)
    return request_ctx.redirect(f"/rooms/{room_id}" if room_id else "/games")


@router.post("/invitations/{room_id}/accept")
async def accept(request_ctx: AdmittedRequest, room_id: str, terms: FormText = "") -> Response:
    try:
        await joining.join(request_ctx.app, request_ctx.player, room_id, shown_terms=terms)
    except Refusal as refusal:
        return await _page(request_ctx, refusal)
    return request_ctx.redirect(f"/rooms/{room_id}")


@router.post("/invitations/{room_id}/decline")
async def decline(request_ctx: AdmittedRequest, room_id: str, block: Annotated[bool, Form()] = False) -> Response:
    act = members.block_inviter if block else invitations.decline
    await act(request_ctx.app, request_ctx.player, room_id)
    return request_ctx.redirect("/games")


async def _page(request_ctx: RequestContext, refusal: Refusal | None = None) -> Response:
    regions: dict[str, Markup] = await games_region(request_ctx)
    return page_with_error(request_ctx, refusal, "rooms/my_games.html", here="/games", regions=regions)
