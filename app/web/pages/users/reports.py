"""Reporting a player or a game, and reading the replies."""

from functools import partial
from typing import Annotated

from babel.dates import format_date
from fastapi import APIRouter, Form
from pydantic import BaseModel
from starlette.responses import Response

from app.domain.errors import Refusal
from app.domain.news import NewsKind
from app.domain.room import User
from app.services.errors import CommonReason, Forbidden
from app.services.rooms import viewing
from app.services.users import profiles, reports
from app.web.deferred_route import DeferredRoute
from app.web.errors import page_with_error
from app.web.rendering.waiting_room import room_title
from app.web.request_context import AdmittedRequest, RequestContext

_SENT = "/reports?sent=1"

router = APIRouter(route_class=DeferredRoute)


class ReportForm(BaseModel):
    # Empty for the game itself.
    player: str = ""
    move: int | None = None
    text: str = ""


@router.get("/reports")
async def show_own_reports(request_ctx: AdmittedRequest, sent: bool = False) -> Response:
    own = await reports.read_own(request_ctx.app, request_ctx.user) if request_ctx.user else []
    request_ctx.news = [each for each in request_ctx.news if each.item.kind is not NewsKind.REPORT_ANSWERED]
    day = partial(format_date, locale=request_ctx.renderer.language)
    return request_ctx.page("users/my_reports.html", reports=own, sent=sent, day=day)


@router.get("/rooms/{room_id}/report")
async def show_room_form(request_ctx: AdmittedRequest, room_id: str, move: int | None = None) -> Response:
    return await _room_form(request_ctx, room_id, ReportForm(move=move))


@router.post("/rooms/{room_id}/report")
async def report_in_room(request_ctx: AdmittedRequest, room_id: str, form: Annotated[ReportForm, Form()]) -> Response:
    try:
        if form.player:
            await reports.report_player(request_ctx.app, _reporter(request_ctx), form.player, form.text, room_id)
        else:
            move = await reports.last_move(request_ctx.app, room_id) if form.move is None else form.move
            await reports.report_game(request_ctx.app, _reporter(request_ctx), room_id, move, form.text)
    except Refusal as refusal:
        return await _room_form(request_ctx, room_id, form, refusal)
    return request_ctx.redirect(_SENT)


@router.get("/players/{user_id}/report")
async def show_player_form(request_ctx: AdmittedRequest, user_id: str) -> Response:
    return await _player_form(request_ctx, ReportForm(player=user_id))


@router.post("/players/{user_id}/report")
async def report_player(request_ctx: AdmittedRequest, user_id: str, text: Annotated[str, Form()] = "") -> Response:
    try:
        await reports.report_player(request_ctx.app, _reporter(request_ctx), user_id, text)
    except Refusal as refusal:
        return await _player_form(request_ctx, ReportForm(player=user_id, text=text), refusal)
    return request_ctx.redirect(_SENT)


def _reporter(request_ctx: RequestContext) -> User:
    if request_ctx.user is None:
        raise Forbidden(CommonReason.NAME_NEEDED)
    return request_ctx.user


async def _room_form(
    request_ctx: RequestContext, room_id: str, form: ReportForm, refusal: Refusal | None = None
) -> Response:
    view = await viewing.get_view(request_ctx.app, request_ctx.user, room_id)
    others = [each.user for seat, each in enumerate(view.room.seats) if seat != view.my_seat and not each.user.bot]
    last = await reports.last_move(request_ctx.app, room_id) if view.started else None
    return _form(
        request_ctx, form, refusal, f"/rooms/{room_id}", room_title(request_ctx.renderer, view.room), others, last
    )


async def _player_form(request_ctx: RequestContext, form: ReportForm, refusal: Refusal | None = None) -> Response:
    profile = await profiles.get_public(request_ctx.app, form.player)
    return _form(request_ctx, form, refusal, f"/players/{profile.id}", profile.name, [profile.user], None)


def _form(
    request_ctx: RequestContext,
    form: ReportForm,
    refusal: Refusal | None,
    path: str,
    title: str,
    players: list[User],
    last_move: int | None,
) -> Response:
    return page_with_error(
        request_ctx,
        refusal,
        "users/report_form.html",
        form=form,
        path=path,
        subject=title,
        players=players,
        last_move=last_move,
        longest=reports.MAX_TEXT_LENGTH,
    )
