"""Pass and play: starting a game on one device, seating more players on it, and its curtain."""

from typing import Annotated

from fastapi import APIRouter, Form, Request
from starlette.responses import Response

from app.domain.catalogue import DEFAULT_GAME, GAMES, game_named
from app.domain.errors import Invalid, Refusal
from app.services.editions import site_editions
from app.services.rooms import companions, room_setup, viewing
from app.services.rooms.room_setup import RoomChoices
from app.services.users import guests
from app.web.curtain import remember_lift
from app.web.deferred_route import DeferredRoute
from app.web.errors import HttpReason
from app.web.forms import FormText
from app.web.pages.rooms.front import render_front_page
from app.web.pages.rooms.pass_and_play_form import PassAndPlayForm
from app.web.pages.rooms.room import act_in_room
from app.web.pages.rooms.room_form import RoomForm
from app.web.request_context import AdmittedRequest, RequestContext, wants_fragment

router = APIRouter(route_class=DeferredRoute)


@router.post("/pass-and-play")
async def start_on_one_device(request_ctx: AdmittedRequest, form: Annotated[PassAndPlayForm, Form()]) -> Response:
    try:
        room_id = await _create_room(request_ctx, form)
    except Refusal as refusal:
        game = form.game if form.game in GAMES else DEFAULT_GAME
        room_form = RoomForm(name=request_ctx.user.name if request_ctx.user else "", game=game)
        return await render_front_page(request_ctx, room_form, refusal=refusal, pass_and_play=form)
    return request_ctx.redirect(f"/rooms/{room_id}")


async def _create_room(request_ctx: RequestContext, form: PassAndPlayForm) -> str:
    ctx, renderer, seat_counts = request_ctx.app, request_ctx.renderer, game_named(form.game).seat_counts
    if form.players not in seat_counts:
        raise Invalid(HttpReason.BAD_FORM)
    first, *others = form.chosen_names(renderer, request_ctx.user)
    edition = await site_editions.default_for(ctx, form.game)
    choices = RoomChoices(form.game, seat_counts[-1] if form.wait else form.players, edition=edition)
    # Whoever is typed first may not be the device's owner, so the name holds in this room only.
    async with request_ctx.user_or_new_guest(renderer.gettext("Guest")) as user:
        host = guests.named_for_one_room(user, first)
        room_id = (await companions.create_room(ctx, host, choices, others)).room.id
    if not form.wait:
        await room_setup.start(ctx, user, room_id)
    return room_id


@router.post("/rooms/{room_id}/companions")
async def add_companion(request_ctx: AdmittedRequest, room_id: str, companion: FormText = "") -> Response:
    return await act_in_room(
        request_ctx, room_id, lambda: companions.add(request_ctx.app, request_ctx.player, room_id, companion)
    )


@router.post("/rooms/{room_id}/curtain")
async def move_curtain(
    request: Request, request_ctx: AdmittedRequest, room_id: str, seat: Annotated[int | None, Form()] = None
) -> Response:
    """Lifts the curtain for a seat. Without one, it lowers the curtain."""
    lift = await viewing.lift_curtain(request_ctx.app, request_ctx.player, room_id, seat)
    if wants_fragment(request):
        return remember_lift(request, Response(headers={"HX-Refresh": "true"}), room_id, lift)
    return remember_lift(request, request_ctx.redirect(f"/rooms/{room_id}"), room_id, lift)
