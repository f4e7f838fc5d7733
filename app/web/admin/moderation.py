"""Routes for answering reports, hiding chat messages and renaming rooms."""

from typing import Literal

from fastapi import APIRouter
from starlette.responses import Response

from app.domain.errors import Refusal
from app.services.admin import moderation
from app.services.users.reports import MAX_TEXT_LENGTH
from app.web.admin.auth import AdminRequest
from app.web.admin.formatting import url_with_query
from app.web.admin.redirects import safe_redirect_path
from app.web.errors import page_with_error
from app.web.forms import FormText
from app.web.request_context import RequestContext

PATH = "/admin/reports"

router = APIRouter()


@router.get("/reports")
async def show_reports(
    request_ctx: AdminRequest, answered: bool = False, after: str = "", done: bool = False
) -> Response:
    return await _reports_page(request_ctx, answered, after, done=done)


@router.post("/reports/{report_id}/reply")
async def reply(request_ctx: AdminRequest, report_id: str, text: FormText = "") -> Response:
    try:
        await moderation.reply(request_ctx.app, request_ctx.player, report_id, text)
    except Refusal as refusal:
        return await _reports_page(request_ctx, values={report_id: text}, refusal=refusal)
    return request_ctx.redirect(f"{PATH}?done=1")


@router.post("/rooms/{room_id}/messages/{number}/{wish}")
async def hide_or_show(
    request_ctx: AdminRequest, room_id: str, number: int, wish: Literal["hide", "show"], then: FormText = ""
) -> Response:
    await moderation.set_hidden(request_ctx.app, request_ctx.player, room_id, number, wish == "hide")
    return request_ctx.redirect(safe_redirect_path(then, f"/admin/games/{room_id}"))


@router.post("/rooms/{room_id}/rename")
async def rename_room(request_ctx: AdminRequest, room_id: str, name: FormText = "", then: FormText = "") -> Response:
    await moderation.rename_room(request_ctx.app, request_ctx.player, room_id, name)
    return request_ctx.redirect(safe_redirect_path(then, f"/admin/games/{room_id}"))


async def _reports_page(
    request_ctx: RequestContext,
    answered: bool = False,
    after: str = "",
    values: dict[str, str] | None = None,
    refusal: Refusal | None = None,
    done: bool = False,
) -> Response:
    found, has_more = await moderation.list_reports(request_ctx.app, not answered, after)
    which = {"answered": int(answered)}
    return page_with_error(
        request_ctx,
        refusal,
        "admin/reports.html",
        reports=found,
        answered=answered,
        values=values or {},
        done=done,
        longest=MAX_TEXT_LENGTH,
        this_page=url_with_query(PATH, which, after=after),
        first=url_with_query(PATH, which) if after else None,
        next_page=url_with_query(PATH, which, after=found[-1].id) if has_more else None,
    )
