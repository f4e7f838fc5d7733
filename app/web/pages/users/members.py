"""The list of players, and following and blocking them."""

import asyncio
from typing import Literal
from urllib.parse import urlencode

from fastapi import APIRouter, WebSocket
from markupsafe import Markup
from starlette.responses import Response

from app.domain.errors import Refusal
from app.services.errors import StorageDown
from app.services.users import members, saved_terms
from app.services.users.members import Group, Member, MemberPage
from app.web.deferred_route import DeferredRoute
from app.web.errors import page_with_error
from app.web.forms import FormText
from app.web.rendering.regions import SentRegions
from app.web.request_context import AdmittedRequest, RequestContext, admitted_context_of, safe_path
from app.web.sockets import heartbeat, serve_socket

router = APIRouter(route_class=DeferredRoute)

_TEMPLATE = "users/member_macros.html"
_REFRESH_SECONDS = 10
_ACTIONS = {"follow": members.follow, "unfollow": members.unfollow, "block": members.block, "unblock": members.unblock}


@router.get("/members")
async def show_members(request_ctx: AdmittedRequest, q: str = "", group: Group = Group.ALL, page: int = 1) -> Response:
    ctx, user, refusal = request_ctx.app, request_ctx.user, None
    try:
        found = await members.find(ctx, user, q, group, page)
    except Refusal as caught:
        found, refusal = MemberPage([], False), caught
    return page_with_error(
        request_ctx,
        refusal,
        "users/members.html",
        found=found,
        q=q,
        group=group,
        page=page,
        query=urlencode({"q": q, "group": group}),
        regions=await _presence_regions(request_ctx, found.members),
        saved=await saved_terms.of_user(ctx, user) if user and user.account else [],
    )


@router.websocket("/members/socket")
async def follow_presence(socket: WebSocket, shown: str = "") -> None:
    """Keeps the page's viewer online, and tells them which of the `shown` players are."""
    request_ctx, changed, sent = await admitted_context_of(socket), asyncio.Event(), SentRegions()
    refresh: asyncio.TimerHandle | None = None

    async def render_update() -> str:
        nonlocal refresh
        if refresh is not None:
            refresh.cancel()
        refresh = asyncio.get_running_loop().call_later(_REFRESH_SECONDS, changed.set)
        try:
            listed = await members.get_several(request_ctx.app, request_ctx.user, shown.split("."))
            return sent.update(await _presence_regions(request_ctx, listed))
        except StorageDown:
            return ""

    await serve_socket(socket, changed, render_update, heartbeat, request_ctx.user)


@router.post("/members/{user_id}/{action}")
async def act_on_member(
    request_ctx: AdmittedRequest,
    user_id: str,
    action: Literal["follow", "unfollow", "block", "unblock"],
    then: FormText = "",
) -> Response:
    await _ACTIONS[action](request_ctx.app, request_ctx.player, user_id)
    return request_ctx.redirect(safe_path(then, "/members"))


async def _presence_regions(request_ctx: RequestContext, listed: list[Member]) -> dict[str, Markup]:
    render = request_ctx.renderer.macro
    count = await members.count_online(request_ctx.app, request_ctx.user)
    dots = {each.user.id: render(_TEMPLATE, "presence", each) for each in listed}
    return dots | {"online-count": render(_TEMPLATE, "online_count", count)}
