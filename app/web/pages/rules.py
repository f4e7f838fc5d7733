"""Each game's rules."""

from fastapi import APIRouter
from starlette.responses import Response

from app.domain.catalogue import FRONT_GAME
from app.services.errors import NotFound
from app.web.errors import Why
from app.web.games import PRESENTERS
from app.web.visitor import CurrentVisitor

router = APIRouter()


@router.get("/rules")
@router.get("/rules/{game}")
async def show_rules(visitor: CurrentVisitor, game: str = FRONT_GAME) -> Response:
    if game not in PRESENTERS:
        raise NotFound(Why.NOT_FOUND)
    return visitor.page(PRESENTERS[game].rules_template, **PRESENTERS[game].rules(visitor.voice))
