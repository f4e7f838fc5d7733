"""A player's archive, and its download."""

from functools import partial
from urllib.parse import urlencode

from fastapi import APIRouter
from starlette.responses import Response

from app.domain.errors import Invalid, Refusal
from app.services.statistics import archive
from app.services.users.profiles import Profile
from app.web.deferred_route import DeferredRoute
from app.web.downloads import archive_download
from app.web.errors import page_with_error
from app.web.games.registry import TITLES
from app.web.rendering.statistics import edition_names, formats
from app.web.rendering.waiting_room import room_title
from app.web.request_context import AdmittedRequest, RequestContext

router = APIRouter(route_class=DeferredRoute)


@router.get("/players/{user_id}/games")
async def show_archive(request_ctx: AdmittedRequest, user_id: str, page: int = 1) -> Response:
    return await _page(request_ctx, await archive.owner(request_ctx.app, request_ctx.user, user_id), page)


@router.get("/players/{user_id}/games.zip")
async def download_archive(request_ctx: AdmittedRequest, user_id: str) -> Response:
    ctx, viewer = request_ctx.app, request_ctx.user
    player = await archive.owner(ctx, viewer, user_id)
    try:
        parts = await archive.download(ctx, viewer, player, archive.parse_filter(_given(request_ctx)), request_ctx.ip)
    except Invalid as refusal:
        return await _page(request_ctx, player, 1, refusal)
    return archive_download(parts, user_id)


def _given(request_ctx: RequestContext) -> dict[str, str]:
    query = request_ctx.connection.query_params
    return {field: query[field] for field in archive.FILTER_FIELDS if query.get(field)}


async def _page(request_ctx: RequestContext, player: Profile, page: int, refusal: Refusal | None = None) -> Response:
    """A filter that is refused keeps its form, with the cause."""
    ctx, viewer, renderer, given = request_ctx.app, request_ctx.user, request_ctx.renderer, _given(request_ctx)
    found = None
    try:
        found = await archive.page(ctx, viewer, player, archive.parse_filter(given), page)
    except Invalid as invalid:
        refusal = invalid
    overview, names = await archive.overview(ctx, viewer, player), await edition_names(ctx, renderer)
    editions = sorted({*overview.editions, given.get("edition", "")} - {""})
    return page_with_error(
        request_ctx,
        refusal,
        "statistics/archive.html",
        profile=player,
        found=found,
        overview=overview,
        given=given,
        query=urlencode(given),
        page=page,
        titles=TITLES,
        editions={each: names.get(each, each) for each in editions},
        room_title=partial(room_title, renderer),
        **formats(renderer),
    )
