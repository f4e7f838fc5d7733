"""Routes for finding users and for renaming, muting, banning and promoting them."""

from typing import Annotated, Literal

from fastapi import APIRouter, Form
from pydantic import BaseModel
from starlette.responses import Response

from app.domain.errors import Refusal
from app.services.admin import users
from app.services.admin.users import UserGroup
from app.services.statistics import player_stats
from app.web.admin.auth import AdminRequest
from app.web.admin.formatting import url_with_query
from app.web.errors import page_with_error
from app.web.games.registry import TITLES
from app.web.request_context import RequestContext

PATH = "/admin/people"

router = APIRouter(prefix="/people")

UserCommand = Literal["rename", "mute", "unmute", "ban", "unban", "grant", "revoke"]


class UserForm(BaseModel):
    reason: str = ""
    name: str = ""
    hours: int = 24


@router.get("")
async def find_users(request_ctx: AdminRequest, q: str = "", group: str = UserGroup.ALL, after: str = "") -> Response:
    found: list[users.Profile] = []
    has_more, refusal = False, None
    try:
        found, has_more = await users.find(request_ctx.app, q, group, after)
    except Refusal as error:
        refusal = error
    values = {"q": q, "group": group}
    return page_with_error(
        request_ctx,
        refusal,
        "admin/users.html",
        users=found,
        q=q,
        group=group,
        now=request_ctx.app.now(),
        first=url_with_query(PATH, values) if after else None,
        next_page=url_with_query(PATH, values, after=found[-1].id) if has_more else None,
    )


@router.get("/{user_id}")
async def show_user(request_ctx: AdminRequest, user_id: str, done: bool = False) -> Response:
    if (player_id := await users.player_id_of(request_ctx.app, user_id)) != user_id:
        return request_ctx.redirect(f"{PATH}/{player_id}{'?done=1' if done else ''}")
    return await _user_page(request_ctx, user_id, done=done)


@router.post("/{user_id}/{wish}")
async def act_on_user(
    request_ctx: AdminRequest, user_id: str, wish: UserCommand, form: Annotated[UserForm, Form()]
) -> Response:
    ctx, admin = request_ctx.app, request_ctx.player
    try:
        match wish:
            case "rename":
                await users.rename(ctx, admin, user_id, form.name, form.reason)
            case "mute":
                await users.mute(ctx, admin, user_id, form.hours, form.reason)
            case "unmute":
                await users.unmute(ctx, admin, user_id)
            case "ban":
                await users.ban(ctx, admin, user_id, form.reason)
            case "unban":
                await users.unban(ctx, admin, user_id)
            case "grant" | "revoke":
                await users.set_admin(ctx, admin, user_id, wish == "grant", form.reason)
    except Refusal as refusal:
        return await _user_page(request_ctx, user_id, values={wish: form}, refusal=refusal)
    return request_ctx.redirect("/" if (wish, user_id) == ("revoke", admin.id) else f"{PATH}/{user_id}?done=1")


async def _user_page(
    request_ctx: RequestContext,
    user_id: str,
    values: dict[UserCommand, UserForm] | None = None,
    refusal: Refusal | None = None,
    done: bool = False,
) -> Response:
    return page_with_error(
        request_ctx,
        refusal,
        "admin/user.html",
        details=await users.details(request_ctx.app, user_id),
        results=await player_stats.by_game(request_ctx.app, user_id),
        values=values or {},
        done=done,
        now=request_ctx.app.now(),
        titles=TITLES,
    )
