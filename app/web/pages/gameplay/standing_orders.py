"""The page on which a player gives standing orders and passes phases ahead of time."""

from fastapi import APIRouter, Request
from starlette.responses import HTMLResponse, Response

from app.domain.errors import Refusal
from app.domain.pace import Pace
from app.services.gameplay import standing_orders
from app.services.gameplay.standing_orders import OrderSheet, StandingOrderReason
from app.services.rooms import viewing
from app.web.deferred_route import DeferredRoute
from app.web.errors import status_of
from app.web.forms import UNCHANGED_FIELD, Unchanged
from app.web.games.registry import PRESENTERS
from app.web.page_user import PAGE_USER_FIELD
from app.web.request_context import AdmittedRequest, RequestContext

_PASS = "pass"

router = APIRouter(prefix="/rooms/{room_id}/orders", route_class=DeferredRoute)


@router.get("")
async def show_orders(request_ctx: AdmittedRequest, room_id: str) -> Response:
    return _page(request_ctx, await standing_orders.get(request_ctx.app, request_ctx.user, room_id))


@router.get("/in-force")
async def show_orders_in_force(request_ctx: AdmittedRequest, room_id: str) -> Response:
    """The table's list of the viewer's orders. It is empty for a viewer who can give none."""
    view = await viewing.get_view(request_ctx.app, request_ctx.user, room_id)
    sheet = await standing_orders.of_viewer(request_ctx.app, view)
    template = PRESENTERS[view.room.setup.game].orders_template
    return HTMLResponse(request_ctx.renderer.macro(template, "in_force", sheet) if sheet and template else "")


@router.post("")
async def give_orders(request: Request, request_ctx: AdmittedRequest, room_id: str, unchanged: Unchanged) -> Response:
    stored = await standing_orders.get(request_ctx.app, request_ctx.user, room_id)
    fields = [(name, str(value)) for name, value in (await request.form()).multi_items()]
    choices = {name: value for name, value in fields if name not in (_PASS, UNCHANGED_FIELD, PAGE_USER_FIELD)}
    choices |= unchanged.of(stored.choices)
    passes = unchanged.ticks(_PASS, [value for name, value in fields if name == _PASS], stored.passes)
    try:
        await standing_orders.save(request_ctx.app, request_ctx.player, room_id, choices, passes)
    except Refusal as refusal:
        sheet = await standing_orders.get(request_ctx.app, request_ctx.user, room_id)
        return _page(request_ctx, sheet._replace(choices={**sheet.choices, **choices}, passes=passes), refusal)
    return request_ctx.redirect(f"/rooms/{room_id}?saved=orders")


def _page(request_ctx: RequestContext, sheet: OrderSheet, refusal: Refusal | None = None) -> Response:
    room, renderer = sheet.view.room, request_ctx.renderer
    problem = refusal and renderer.refusal(refusal)
    if refusal and refusal.reason is StandingOrderReason.PHASE_NOT_COMING:
        problem = renderer.gettext(
            "A phase that you ticked has begun meanwhile, so nothing was saved. Look again, and save."
        )
    return request_ctx.page(
        "gameplay/standing_orders.html",
        status_of(refusal) if refusal else 200,
        sheet=sheet,
        labels_template=PRESENTERS[room.setup.game].orders_template,
        slow=room.pace is Pace.SLOW,
        problem=problem,
    )
