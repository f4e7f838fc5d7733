"""The leaderboard, profiles, and a finished game's changes of rating."""

import asyncio

from fastapi import APIRouter
from starlette.responses import HTMLResponse, Response

from app.domain.catalogue import DEFAULT_GAME
from app.services.statistics import player_stats
from app.services.users import members, profiles, ratings
from app.web.deferred_route import DeferredRoute
from app.web.games.registry import TITLES
from app.web.rendering.charts import trend_chart
from app.web.rendering.statistics import profile_context
from app.web.request_context import AdmittedRequest

router = APIRouter(route_class=DeferredRoute)


@router.get("/leaderboard")
@router.get("/leaderboard/{game}")
async def show_leaderboard(request_ctx: AdmittedRequest, game: str = DEFAULT_GAME, page: int = 1) -> Response:
    best, has_more = await ratings.leaderboard(request_ctx.app, game, page)
    own = await ratings.of_user(request_ctx.app, request_ctx.user.id) if request_ctx.user else []
    return request_ctx.page(
        "users/leaderboard.html",
        game_id=game,
        game=game,
        titles=TITLES,
        best=best,
        own=next((each for each in own if each.game == game), None),
        page=page,
        has_more=has_more,
    )


@router.get("/players/{user_id}")
async def show_profile(
    request_ctx: AdmittedRequest, user_id: str, game: str | None = None, edition: str = "", page: int = 1
) -> Response:
    profile = await profiles.get_public(request_ctx.app, user_id)
    member = await members.get(request_ctx.app, request_ctx.user, user_id)
    if not member.visible:
        return request_ctx.page("users/private_profile.html", profile=profile, member=member)
    game = game or await ratings.most_played(request_ctx.app, user_id)
    # A regular's profile takes much of its time in the database, so its parts are read at once.
    stats, standings, history = await asyncio.gather(
        player_stats.of_player(request_ctx.app, request_ctx.user, profile, game, edition),
        ratings.of_user(request_ctx.app, user_id),
        ratings.history(request_ctx.app, request_ctx.user, user_id, game or DEFAULT_GAME, page),
    )
    game = stats.game
    return request_ctx.page(
        "users/profile.html",
        profile=profile,
        member=member,
        game=game,
        titles=TITLES,
        standing=next((each for each in standings if each.game == game), None),
        history=history,
        chart=trend_chart(history.curve),
        page=page,
        **await profile_context(request_ctx.app, request_ctx.renderer, stats),
    )


@router.get("/rooms/{room_id}/ratings")
async def show_changes(request_ctx: AdmittedRequest, room_id: str) -> Response:
    seats = await ratings.of_room(request_ctx.app, room_id)
    user_id = request_ctx.user.id if request_ctx.user else None
    return HTMLResponse(
        request_ctx.renderer.macro("users/rating_macros.html", "rating_changes", room_id, seats, user_id)
    )
