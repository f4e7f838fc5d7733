"""Each game's rules: in one of the site's editions, or as they hold in one room or tournament."""

from fastapi import APIRouter
from starlette.responses import Response

from app.domain.catalogue import DEFAULT_GAME, game_for, game_named, new_setup
from app.domain.game import Setup
from app.services.editions import site_editions
from app.services.errors import NotFound
from app.services.gameplay import history
from app.services.rooms import viewing
from app.services.tournaments import terms
from app.services.tournaments import viewing as tournament_viewing
from app.web.deferred_route import DeferredRoute
from app.web.errors import HttpReason
from app.web.games.registry import PRESENTERS, TITLES
from app.web.rendering.house_rules import describe_house_rules, edition_name
from app.web.request_context import AdmittedRequest, RequestContext

router = APIRouter(route_class=DeferredRoute)


@router.get("/rules")
@router.get("/rules/{game}")
async def show_rules(
    request_ctx: AdmittedRequest, game: str = DEFAULT_GAME, edition: str = "", room: str = "", tournament: str = ""
) -> Response:
    """`room` is the id of a room, or of an uploaded record."""
    if game not in PRESENTERS:
        raise NotFound(HttpReason.NOT_FOUND)
    ctx, renderer = request_ctx.app, request_ctx.renderer
    offered: list[site_editions.SiteEdition] = []
    if room:
        setup = await _setup_of(request_ctx, room)
    elif tournament:
        setup = terms.choices_of(await tournament_viewing.header(ctx, tournament)).setup
    else:
        offered = await site_editions.offered(ctx, game)
        file = await site_editions.file_of(ctx, edition or offered[0].id) if edition or offered else None
        setup = new_setup(game, game_named(game).seat_counts[-1], edition=file)
        game_for(setup)
    presenter = PRESENTERS[setup.game]
    return request_ctx.page(
        presenter.rules_template,
        game_titles=TITLES,
        game_id=setup.game,
        setup=setup,
        for_room=bool(room or tournament),
        editions={each.id: renderer.name(each.name) for each in offered},
        edition_title=edition_name(renderer, setup),
        house_rules=describe_house_rules(renderer, setup),
        **presenter.rules(renderer, setup),
    )


async def _setup_of(request_ctx: RequestContext, room_id: str) -> Setup:
    try:
        return (await viewing.get_view(request_ctx.app, request_ctx.user, room_id)).room.setup
    except NotFound as missing:
        try:
            return (await history.of_upload(request_ctx.app, room_id)).room.setup
        except NotFound:
            raise missing from None
