"""The dashboard's list of all tournaments, and cancelling one."""

from fastapi import APIRouter
from starlette.responses import Response

from app.domain.errors import Refusal
from app.services.admin import tournaments
from app.services.tournaments import viewing
from app.services.tournaments.viewing import TournamentFilter
from app.web.admin.auth import AdminRequest
from app.web.errors import page_with_error
from app.web.forms import FormText
from app.web.games.registry import TITLES
from app.web.request_context import RequestContext

PATH = "/admin/tournaments"

router = APIRouter()


@router.get("/tournaments")
async def list_tournaments(request_ctx: AdminRequest, cursor: str = "") -> Response:
    return await _page(request_ctx, cursor)


@router.post("/tournaments/{tournament_id}/cancel")
async def cancel_tournament(request_ctx: AdminRequest, tournament_id: str, reason: FormText = "") -> Response:
    try:
        await tournaments.cancel(request_ctx.app, request_ctx.player, tournament_id, reason)
    except Refusal as refusal:
        return await _page(request_ctx, refusal=refusal)
    return request_ctx.redirect(PATH)


async def _page(request_ctx: RequestContext, cursor: str = "", refusal: Refusal | None = None) -> Response:
    page = await viewing.page(request_ctx.app, TournamentFilter(), cursor)
    return page_with_error(
        request_ctx,
        refusal,
        "admin/tournaments.html",
        items=page.items,
        titles=TITLES,
        first=PATH if cursor else None,
        next_page=page.next and f"{PATH}?cursor={page.next}",
    )
