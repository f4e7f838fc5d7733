"""My games: the page, the count of those that wait, and the way to the next."""

from typing import Annotated

from fastapi import APIRouter, Form, WebSocket
from markupsafe import Markup
from starlette.responses import JSONResponse, Response

from app.domain.errors import Refusal
from app.services.rooms import invitations, joining, lobby
from app.web.errors import status_of
from app.web.pages.rooms.room_lists import games_region, serve_list_socket
from app.web.request_context import AdmittedRequest, AnyRequest, RequestContext, admitted_context_of

router = APIRouter(prefix="/games")


@router.get("")
async def show_games(visitor: AdmittedRequest) -> Response:
    return await _page(visitor)


@router.websocket("/socket")
async def follow_games(socket: WebSocket) -> None:
    await serve_list_socket(socket, await admitted_context_of(socket), games_region)


@router.get("/waiting")
async def list_waiting(visitor: AnyRequest) -> Response:
    """For the count in every page's head. Null for a stranger, and for someone who is banned."""
    known = visitor.session is not None and not visitor.session.banned
    return JSONResponse(await lobby.waiting_for(visitor.site, visitor.player) if known else None)


@router.get("/next")
async def go_to_next(visitor: AdmittedRequest, after: str = "") -> Response:
    others = [room_id for room_id in visitor.waiting if room_id != after]
    return visitor.redirect(f"/rooms/{others[0]}" if others else "/games")


@router.post("/invitations/{room_id}/accept")
async def accept(visitor: AdmittedRequest, room_id: str) -> Response:
    try:
        await joining.join(visitor.site, visitor.player, room_id)
    except Refusal as refusal:
        return await _page(visitor, refusal)
    return visitor.redirect(f"/rooms/{room_id}")


@router.post("/invitations/{room_id}/decline")
async def decline(visitor: AdmittedRequest, room_id: str, block: Annotated[bool, Form()] = False) -> Response:
    await invitations.decline(visitor.site, visitor.player, room_id, block)
    return visitor.redirect("/games")


async def _page(visitor: RequestContext, refusal: Refusal | None = None) -> Response:
    regions: dict[str, Markup] = await games_region(visitor)
    problem = refusal and visitor.voice.refusal(refusal)
    status = status_of(refusal) if refusal else 200
    return visitor.page("rooms/my_games.html", status, here="/games", problem=problem, regions=regions)
