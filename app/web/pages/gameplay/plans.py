"""Trying pieces on the board. A plan lives in its player's page: the server stores nothing, and tells nobody."""

from fastapi import APIRouter
from starlette.responses import HTMLResponse, Response

from app.services.errors import CommonReason, NotFound
from app.services.rooms import viewing
from app.web.deferred_route import DeferredRoute
from app.web.forms import FormText
from app.web.games.presenter import MOVE_SEPARATOR
from app.web.games.registry import PLANNERS
from app.web.request_context import AdmittedRequest

router = APIRouter(route_class=DeferredRoute)


# A POST, so that the plan stays out of the logs of the server and its proxy.
@router.post("/rooms/{room_id}/plan")
async def show_plan(
    request_ctx: AdmittedRequest, room_id: str, piece: FormText = "", trials: FormText = ""
) -> Response:
    view = await viewing.get_player_view(request_ctx.app, request_ctx.user, room_id)
    planner = PLANNERS.get(view.room.setup.game)
    if planner is None:
        raise NotFound(CommonReason.NO_PLANS)
    tried = [trial for trial in trials.split(MOVE_SEPARATOR) if trial]
    return HTMLResponse(planner(request_ctx.renderer, view.game_view(), piece, tried))
