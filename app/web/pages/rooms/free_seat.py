"""The host frees a seat, keeps its player out, or lets them back in."""

from typing import Annotated

from fastapi import APIRouter, Form
from starlette.responses import Response

from app.domain.errors import Invalid, Refusal
from app.services.rooms import joining
from app.web.deferred_route import DeferredRoute
from app.web.errors import page_with_error
from app.web.forms import FormText
from app.web.pages.rooms.room import act_in_room, respond_or_show_error
from app.web.request_context import AdmittedRequest, RequestContext

router = APIRouter(prefix="/rooms/{room_id}", route_class=DeferredRoute)


@router.get("/free")
async def show_form(request_ctx: AdmittedRequest, room_id: str, player: str = "") -> Response:
    return await respond_or_show_error(request_ctx, room_id, lambda: _form(request_ctx, room_id, player))


@router.post("/free")
async def free_seat(
    request_ctx: AdmittedRequest,
    room_id: str,
    player: Annotated[str, Form()],
    reason: FormText = "",
    keep_out: Annotated[bool, Form()] = False,
) -> Response:
    async def respond() -> Response:
        try:
            await joining.free_seat(request_ctx.app, request_ctx.player, room_id, player, reason, keep_out)
        except Invalid as refusal:
            return await _form(request_ctx, room_id, player, reason, keep_out, refusal)
        return request_ctx.redirect(f"/rooms/{room_id}")

    return await respond_or_show_error(request_ctx, room_id, respond)


@router.post("/let-in")
async def let_back_in(request_ctx: AdmittedRequest, room_id: str, player: Annotated[str, Form()]) -> Response:
    return await act_in_room(
        request_ctx, room_id, lambda: joining.let_back_in(request_ctx.app, request_ctx.player, room_id, player)
    )


async def _form(
    request_ctx: RequestContext,
    room_id: str,
    player_id: str,
    reason: str = "",
    keep_out: bool = False,
    refusal: Refusal | None = None,
) -> Response:
    return page_with_error(
        request_ctx,
        refusal,
        "rooms/free_seat.html",
        room_id=room_id,
        seated=await joining.removable_player(request_ctx.app, request_ctx.player, room_id, player_id),
        reason=reason,
        keep_out=keep_out,
        longest=joining.MAX_REASON_LENGTH,
    )
