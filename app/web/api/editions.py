"""The editions that a new room may have."""

from fastapi import APIRouter, Request

from app.services.editions import site_editions
from app.web.api.auth import OptionalUser
from app.web.api.schemas import Edition, EditionList
from app.web.request_context import app_context_of

router = APIRouter(tags=["rooms"])


@router.get("/editions")
async def list_editions(request: Request, _: OptionalUser) -> EditionList:
    """Those that `POST /rooms` takes. For each game, the one that the pages offer first comes first."""
    editions = await site_editions.offered(app_context_of(request))
    return EditionList(
        items=[Edition(id=each.id, game=each.game, name=each.name, rated=each.rated) for each in editions]
    )
