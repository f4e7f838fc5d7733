"""A room's page, and what its forms do before the game starts."""

from collections.abc import Awaitable, Callable
from typing import Annotated
from urllib.parse import urlsplit

from fastapi import APIRouter, Form
from starlette.responses import Response

from app.domain.errors import Refusal
from app.domain.pace import Pace
from app.services.gameplay import notes, standing_orders
from app.services.notifications import preferences
from app.services.rooms import joining, room_setup, viewing
from app.services.runtime.room_view import RoomView
from app.web.curtain import remember_lift
from app.web.deferred_route import DeferredRoute
from app.web.errors import page_with_error
from app.web.forms import FormText, Unchanged
from app.web.games.registry import PRESENTERS
from app.web.pages.gameplay.chat_updates import chat_region
from app.web.pages.rooms.invitations import render_invitations
from app.web.pages.rooms.room_form import RoomForm
from app.web.rendering.boards import load_board
from app.web.rendering.qr import qr_code
from app.web.rendering.regions import checksums_of_large
from app.web.rendering.room_renderer import RoomRenderer, layout_of
from app.web.rendering.waiting_room import room_title
from app.web.request_context import AdmittedRequest, RequestContext, absolute_url

router = APIRouter(prefix="/rooms/{room_id}", route_class=DeferredRoute)


@router.get("")
async def show_room(request_ctx: AdmittedRequest, room_id: str) -> Response:
    return await room_page(request_ctx, room_id)


@router.post("/join")
async def join(
    request_ctx: AdmittedRequest, room_id: str, name: Annotated[str, Form()] = "", terms: FormText = ""
) -> Response:
    async def act() -> None:
        async with request_ctx.user_with_name(name) as user:
            await joining.join(request_ctx.app, user, room_id, shown_terms=terms)

    return await act_in_room(request_ctx, room_id, act, RoomForm(name=name))


@router.post("/leave")
async def leave(request_ctx: AdmittedRequest, room_id: str) -> Response:
    return await act_in_room(
        request_ctx, room_id, lambda: joining.leave(request_ctx.app, request_ctx.player, room_id), then="/"
    )


@router.post("/agree")
async def agree(request_ctx: AdmittedRequest, room_id: str, terms: FormText = "") -> Response:
    return await act_in_room(
        request_ctx, room_id, lambda: room_setup.agree(request_ctx.app, request_ctx.player, room_id, terms)
    )


@router.post("/settings")
async def change_settings(
    request_ctx: AdmittedRequest, room_id: str, form: Annotated[RoomForm, Form()], unchanged: Unchanged
) -> Response:
    room = (await viewing.get_view(request_ctx.app, request_ctx.user, room_id)).room
    form = form.with_stored(room, unchanged)

    async def act() -> None:
        await room_setup.change_choices(
            request_ctx.app, request_ctx.player, room_id, await form.choices(request_ctx, room)
        )

    return await act_in_room(request_ctx, room_id, act, form)


@router.post("/start")
async def start(request_ctx: AdmittedRequest, room_id: str) -> Response:
    return await act_in_room(
        request_ctx, room_id, lambda: room_setup.start(request_ctx.app, request_ctx.player, room_id)
    )


async def act_in_room(
    request_ctx: RequestContext,
    room_id: str,
    act: Callable[[], Awaitable[object]],
    submitted: RoomForm | None = None,
    then: str | None = None,
) -> Response:
    """Runs `act`, and redirects to `then` or else to the room."""

    async def respond() -> Response:
        await act()
        return request_ctx.redirect(then or f"/rooms/{room_id}")

    return await respond_or_show_error(request_ctx, room_id, respond, submitted)


async def respond_or_show_error(
    request_ctx: RequestContext,
    room_id: str,
    respond: Callable[[], Awaitable[Response]],
    submitted: RoomForm | None = None,
) -> Response:
    """If `respond` is refused, shows the room's page with the error and the submitted form."""
    try:
        return await respond()
    except Refusal as refusal:
        return await room_page(request_ctx, room_id, refusal, submitted)


async def room_page(
    request_ctx: RequestContext, room_id: str, refusal: Refusal | None = None, submitted: RoomForm | None = None
) -> Response:
    view, renderer = await viewing.get_view(request_ctx.app, request_ctx.user, room_id), request_ctx.renderer
    room, presenter = view.room, PRESENTERS[view.room.setup.game]
    link = absolute_url(request_ctx.connection, f"/rooms/{room_id}")
    if view.started:
        template, board = presenter.table_template, await load_board(request_ctx.app, renderer, room.setup)
        context = {
            "frame": "gameplay/live.html",
            "notes": notes.Notes(await notes.read(request_ctx.app, view)),
            "orders": await standing_orders.of_viewer(request_ctx.app, view),
            "orders_saved": request_ctx.connection.query_params.get("saved") == "orders",
            "site_time": request_ctx.app.time.now(),
            **board,
        }
    else:
        form = submitted or RoomForm.of(room).model_copy(
            update={"name": request_ctx.user.name if request_ctx.user else ""}
        )
        is_local_link = urlsplit(link).hostname in ("localhost", "127.0.0.1", "::1")
        inviting = {
            "qr": qr_code(link),
            "is_local_link": is_local_link,
            "kept_out": await joining.kept_out_of(request_ctx.app, room_id),
            "by_name": await render_invitations(request_ctx, room),
        }
        template, context = "rooms/waiting_room.html", await form.context(request_ctx, room) | inviting
    regions = RoomRenderer(renderer).render_all(view)
    # A lift that has run out is forgotten, or it would count again when its seat is next to move.
    lift_ran_out = view.viewer.behind_curtain and request_ctx.forget_lift()
    page = page_with_error(
        request_ctx,
        refusal,
        template,
        view=view,
        lacks_notifications=await _lacks_notifications(request_ctx, view),
        title=room_title(renderer, room),
        game_title=presenter.title,
        link=link,
        layout=layout_of(view),
        checksums=checksums_of_large(regions),
        regions=regions | {"messages": await chat_region(request_ctx, view)},
        **context,
    )
    return remember_lift(request_ctx.connection, page, room_id, None) if lift_ran_out else page


async def _lacks_notifications(request_ctx: RequestContext, view: RoomView) -> bool:
    """Whether the player is likely to leave the page between turns, and would not be notified of their turn."""
    is_slow = view.room.pace is Pace.SLOW or (view.room.pace is Pace.UNTIMED and not view.started)
    if view.my_seat is None or not is_slow or (view.viewer.is_shared and view.room.is_one_device):
        return False
    return not (await preferences.get(request_ctx.app, request_ctx.player)).notifies_of_turns
