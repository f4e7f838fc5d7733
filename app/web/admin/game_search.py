"""The searchable list of games, and its CSV export."""

from typing import NamedTuple

from fastapi import APIRouter, Request
from starlette.responses import Response, StreamingResponse

from app.domain.errors import Refusal
from app.services.admin import game_search
from app.services.admin.game_search import SearchPage, SearchResult
from app.services.users import profiles
from app.web.admin.auth import AdminRequest
from app.web.admin.csv_export import csv_of
from app.web.admin.formatting import game_title, url_with_query
from app.web.downloads import attachment
from app.web.errors import page_with_error
from app.web.games.registry import PRESENTERS, TITLES
from app.web.rendering.templates import Renderer
from app.web.rendering.waiting_room import default_title_texts, room_title

PATH = "/admin/games"

router = APIRouter()


class GameRow(NamedTuple):
    found: SearchResult
    title: str
    game: str


def rows_of(renderer: Renderer, items: list[SearchResult]) -> list[GameRow]:
    return [GameRow(each, room_title(renderer, each.listed.room), game_title(each.listed.room)) for each in items]


@router.get("/games")
async def list_games(request: Request, request_ctx: AdminRequest, cursor: str = "") -> Response:
    values = {field: request.query_params.get(field, "") for field in game_search.FIELDS}
    page, player, refusal = SearchPage([], None), None, None
    try:
        search = game_search.parse_search(values, default_title_texts())
        player = await profiles.get(request_ctx.app, search.player_id) if search.player_id else None
        page = await game_search.page(request_ctx.app, search, cursor)
    except Refusal as error:
        refusal = error
    return page_with_error(
        request_ctx,
        refusal,
        "admin/games.html",
        values=values,
        player_filter=player,
        rows=rows_of(request_ctx.renderer, page.items),
        titles=[*TITLES.items()],
        seats_stylesheets=[each.seats_stylesheet for each in PRESENTERS.values() if each.seats_stylesheet],
        stalled_days=game_search.STALLED_AFTER.days,
        unfiltered_url=url_with_query(PATH, values, player=None),
        first=url_with_query(PATH, values) if cursor else None,
        next_page=url_with_query(PATH, values, cursor=page.next) if page.next else None,
        export=url_with_query(f"{PATH}.csv", values),
    )


@router.get("/games.csv")
async def export_games(request: Request, request_ctx: AdminRequest) -> Response:
    search = game_search.parse_search(request.query_params, default_title_texts())
    batches = await game_search.export(request_ctx.app, request_ctx.player, search)
    return StreamingResponse(
        csv_of(request_ctx.renderer, batches),
        media_type="text/csv",
        headers=attachment(f"games-{request_ctx.app.now():%Y-%m-%d}.csv"),
    )
