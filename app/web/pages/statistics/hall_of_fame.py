"""The page of the site's records."""

from fastapi import APIRouter
from starlette.responses import Response

from app.domain.catalogue import DEFAULT_GAME
from app.services.statistics import hall_of_fame
from app.web.deferred_route import DeferredRoute
from app.web.games.registry import TITLES
from app.web.rendering.statistics import formats
from app.web.request_context import AdmittedRequest

router = APIRouter(route_class=DeferredRoute)


@router.get("/hall-of-fame")
@router.get("/hall-of-fame/{game}")
async def show_hall_of_fame(request_ctx: AdmittedRequest, game: str = DEFAULT_GAME) -> Response:
    return request_ctx.page(
        "statistics/hall_of_fame.html",
        hall=await hall_of_fame.of_game(request_ctx.app, request_ctx.user, game),
        game_id=game,
        titles=TITLES,
        **formats(request_ctx.renderer),
    )
