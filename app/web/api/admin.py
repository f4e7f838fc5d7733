"""The API routes for admins."""

from typing import Annotated

from fastapi import APIRouter, Depends, Query, Request

from app.services.admin import game_search
from app.services.admin.roles import require_admin
from app.services.rooms import lobby
from app.web.api.auth import CurrentUser
from app.web.api.schemas import RoomList
from app.web.api.serializers import serialize_page
from app.web.request_context import app_context_of


async def _admin(request: Request, user: CurrentUser) -> None:
    await require_admin(app_context_of(request), user)


router = APIRouter(prefix="/admin", tags=["admin"], dependencies=[Depends(_admin)])


@router.get("/rooms")
async def list_all_rooms(
    request: Request,
    user: CurrentUser,
    q: Annotated[str, Query(description="Beginnings of words in a room’s id, its name or its players’ names.")] = "",
    status: Annotated[str, Query(description="`open`, `playing`, `finished` or `abandoned`.")] = "",
    cursor: str | None = None,
) -> RoomList:
    """Every room, listed or not, newest first. 401 without a token; 403 for anyone but an admin."""
    search = game_search.parse_search({"q": q, "status": status})
    page = await game_search.page(app_context_of(request), search, cursor, lobby.PAGE_SIZE)
    return serialize_page(request, lobby.RoomPage([each.listed for each in page.items], page.next), user)
