"""Each game's rules."""

from fastapi import APIRouter
from starlette.responses import Response

from app.domain.catalogue import DEFAULT_GAME
from app.services.errors import NotFound
from app.web.deferred_route import DeferredRoute
from app.web.errors import HttpReason
from app.web.games.registry import PRESENTERS, TITLES
from app.web.request_context import AdmittedRequest

router = APIRouter(route_class=DeferredRoute)


@router.get("/rules")
@router.get("/rules/{game}")
async def show_rules(request_ctx: AdmittedRequest, game: str = DEFAULT_GAME) -> Response:
    if game not in PRESENTERS:
        raise NotFound(HttpReason.NOT_FOUND)
    presenter = PRESENTERS[game]
    return request_ctx.page(
        presenter.rules_template, game_titles=TITLES, game_id=game, **presenter.rules(request_ctx.renderer)
    )
