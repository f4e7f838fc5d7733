"""Updates the house rules in a room's form: for another edition or variant, and when a set is saved or deleted."""

from typing import Annotated

from fastapi import APIRouter, Form, Query
from starlette.responses import HTMLResponse, Response

from app.domain.room import Room
from app.services.editions import house_rule_sets
from app.services.rooms import room_setup, viewing
from app.web.deferred_route import DeferredRoute
from app.web.forms import FormText
from app.web.pages.rooms.room_form import RoomForm
from app.web.request_context import AdmittedRequest, RequestContext

router = APIRouter(prefix="/house-rules", route_class=DeferredRoute)


class OpenRoomForm(RoomForm):
    # The room whose settings the form changes, if any.
    room: str = ""
    set_name: str = ""


@router.get("")
async def show_fields(request_ctx: AdmittedRequest, form: Annotated[OpenRoomForm, Query()]) -> Response:
    return HTMLResponse(await form.edition_regions(request_ctx, await _room_of(request_ctx, form)))


@router.post("/save")
async def save_set(request_ctx: AdmittedRequest, form: Annotated[OpenRoomForm, Form()]) -> Response:
    room = await _room_of(request_ctx, form)
    setup = (await room_setup.with_site_edition(request_ctx.app, await form.choices(request_ctx, room), room)).setup
    await house_rule_sets.save(request_ctx.app, request_ctx.player, form.set_name, setup)
    return HTMLResponse(await form.saved_sets(request_ctx))


@router.post("/delete")
async def delete_set(request_ctx: AdmittedRequest, game: FormText = "", set_name: FormText = "") -> Response:
    await house_rule_sets.delete(request_ctx.app, request_ctx.player, game, set_name)
    return HTMLResponse(await RoomForm(game=game).saved_sets(request_ctx))


async def _room_of(request_ctx: RequestContext, form: OpenRoomForm) -> Room | None:
    return (await viewing.get_view(request_ctx.app, request_ctx.user, form.room)).room if form.room else None
