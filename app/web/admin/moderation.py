"""Players' reports, and what an admin does about a message or a room's name."""

from typing import Literal

from fastapi import APIRouter
from starlette.responses import Response

from app.domain.errors import Refusal
from app.services.admin import moderation
from app.services.users.reports import MAX_TEXT_LENGTH
from app.web.admin.auth import AdminRequest
from app.web.admin.formatting import url_with_query
from app.web.admin.responses import back_to, page_with
from app.web.forms import FormText
from app.web.request_context import RequestContext

PATH = "/admin/reports"

router = APIRouter()


@router.get("/reports")
async def show_reports(visitor: AdminRequest, answered: bool = False, after: str = "", done: bool = False) -> Response:
    return await _reports_page(visitor, answered, after, done=done)


@router.post("/reports/{report_id}/reply")
async def reply(visitor: AdminRequest, report_id: str, text: FormText = "") -> Response:
    try:
        await moderation.reply(visitor.site, visitor.player, report_id, text)
    except Refusal as refusal:
        return await _reports_page(visitor, typed={report_id: text}, refusal=refusal)
    return visitor.redirect(f"{PATH}?done=1")


@router.post("/rooms/{room_id}/messages/{number}/{wish}")
async def hide_or_show(
    visitor: AdminRequest, room_id: str, number: int, wish: Literal["hide", "show"], then: FormText = ""
) -> Response:
    await moderation.set_hidden(visitor.site, visitor.player, room_id, number, wish == "hide")
    return visitor.redirect(back_to(then, f"/admin/games/{room_id}"))


@router.post("/rooms/{room_id}/rename")
async def rename_room(visitor: AdminRequest, room_id: str, name: FormText = "", then: FormText = "") -> Response:
    await moderation.rename_room(visitor.site, visitor.player, room_id, name)
    return visitor.redirect(back_to(then, f"/admin/games/{room_id}"))


async def _reports_page(
    visitor: RequestContext,
    answered: bool = False,
    after: str = "",
    typed: dict[str, str] | None = None,
    refusal: Refusal | None = None,
    done: bool = False,
) -> Response:
    found, has_more = await moderation.list_reports(visitor.site, not answered, after)
    which = {"answered": int(answered)}
    return page_with(
        visitor,
        refusal,
        "admin/reports.html",
        reports=found,
        answered=answered,
        typed=typed or {},
        done=done,
        longest=MAX_TEXT_LENGTH,
        this_page=url_with_query(PATH, which, after=after),
        first=url_with_query(PATH, which) if after else None,
        following=url_with_query(PATH, which, after=found[-1].id) if has_more else None,
    )
