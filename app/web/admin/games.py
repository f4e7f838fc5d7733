"""The list of games."""

from typing import NamedTuple

from fastapi import APIRouter, Request
from starlette.responses import Response, StreamingResponse

from app.domain.errors import Refusal
from app.services.admin import game_search
from app.services.admin.game_search import SearchPage, SearchResult
from app.services.users import profiles
from app.web.admin.answers import page_with
from app.web.admin.export import csv_of
from app.web.admin.gate import Admin
from app.web.admin.wording import game_title, link
from app.web.games import TITLES
from app.web.table.waiting import room_title
from app.web.voice import Voice

PATH = "/admin/games"

router = APIRouter()


class Row(NamedTuple):
    found: SearchResult
    title: str
    game: str


def rows_of(voice: Voice, items: list[SearchResult]) -> list[Row]:
    return [Row(each, room_title(voice, each.listed.room), game_title(each.listed.room)) for each in items]


@router.get("/games")
async def list_games(request: Request, visitor: Admin, cursor: str = "") -> Response:
    typed = {field: request.query_params.get(field, "") for field in game_search.FIELDS}
    page, player, refusal = SearchPage([], None), None, None
    try:
        search = game_search.parse_search(typed)
        player = await profiles.get(visitor.site, search.player_id) if search.player_id else None
        page = await game_search.page(visitor.site, search, cursor)
    except Refusal as error:
        refusal = error
    return page_with(
        visitor,
        refusal,
        "admin/games.html",
        typed=typed,
        whose=player,
        rows=rows_of(visitor.voice, page.items),
        titles=[*TITLES.items()],
        stalled_days=game_search.STALLED_AFTER.days,
        everyone=link(PATH, typed, player=None),
        first=link(PATH, typed) if cursor else None,
        following=link(PATH, typed, cursor=page.next) if page.next else None,
        export=link(f"{PATH}.csv", typed),
    )


@router.get("/games.csv")
async def export_games(request: Request, visitor: Admin) -> Response:
    batches = await game_search.export(visitor.site, visitor.player, game_search.parse_search(request.query_params))
    headers = {"content-disposition": f'attachment; filename="games-{visitor.site.now():%Y-%m-%d}.csv"'}
    return StreamingResponse(csv_of(batches), media_type="text/csv", headers=headers)
