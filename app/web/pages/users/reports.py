"""Reporting a player or a game, and reading the replies."""

from functools import partial
from typing import Annotated

from babel.dates import format_date
from fastapi import APIRouter, Form
from pydantic import BaseModel
from starlette.responses import Response

from app.domain.errors import Refusal
from app.domain.room import User
from app.services.errors import CommonReason, Forbidden
from app.services.rooms import viewing
from app.services.users import profiles, reports
from app.web.errors import status_of
from app.web.rendering.waiting_room import room_title
from app.web.request_context import AdmittedRequest, RequestContext

_SENT = "/reports?sent=1"

router = APIRouter()


class ReportForm(BaseModel):
    # Empty for the game itself.
    player: str = ""
    move: int | None = None
    text: str = ""


@router.get("/reports")
async def show_own_reports(visitor: AdmittedRequest, sent: bool = False) -> Response:
    own = await reports.read_own(visitor.site, visitor.user) if visitor.user else []
    day = partial(format_date, locale=visitor.voice.language)
    return visitor.page("users/my_reports.html", reports=own, sent=sent, day=day)


@router.get("/rooms/{room_id}/report")
async def show_room_form(visitor: AdmittedRequest, room_id: str, move: int | None = None) -> Response:
    return await _room_form(visitor, room_id, ReportForm(move=move))


@router.post("/rooms/{room_id}/report")
async def report_in_room(visitor: AdmittedRequest, room_id: str, form: Annotated[ReportForm, Form()]) -> Response:
    try:
        if form.player:
            await reports.report_player(visitor.site, _reporter(visitor), form.player, form.text, room_id)
        else:
            move = await reports.last_move(visitor.site, room_id) if form.move is None else form.move
            await reports.report_game(visitor.site, _reporter(visitor), room_id, move, form.text)
    except Refusal as refusal:
        return await _room_form(visitor, room_id, form, refusal)
    return visitor.redirect(_SENT)


@router.get("/players/{user_id}/report")
async def show_player_form(visitor: AdmittedRequest, user_id: str) -> Response:
    return await _player_form(visitor, ReportForm(player=user_id))


@router.post("/players/{user_id}/report")
async def report_player(visitor: AdmittedRequest, user_id: str, text: Annotated[str, Form()] = "") -> Response:
    try:
        await reports.report_player(visitor.site, _reporter(visitor), user_id, text)
    except Refusal as refusal:
        return await _player_form(visitor, ReportForm(player=user_id, text=text), refusal)
    return visitor.redirect(_SENT)


def _reporter(visitor: RequestContext) -> User:
    if visitor.user is None:
        raise Forbidden(CommonReason.NAME_NEEDED)
    return visitor.user


async def _room_form(
    visitor: RequestContext, room_id: str, form: ReportForm, refusal: Refusal | None = None
) -> Response:
    view = await viewing.get_view(visitor.site, visitor.user, room_id)
    others = [each.user for seat, each in enumerate(view.room.seats) if seat != view.my_seat and not each.user.bot]
    last = await reports.last_move(visitor.site, room_id) if view.started else None
    return _form(visitor, form, refusal, f"/rooms/{room_id}", room_title(visitor.voice, view.room), others, last)


async def _player_form(visitor: RequestContext, form: ReportForm, refusal: Refusal | None = None) -> Response:
    person = await profiles.get_public(visitor.site, form.player)
    return _form(visitor, form, refusal, f"/players/{person.id}", person.name, [person.user], None)


def _form(
    visitor: RequestContext,
    form: ReportForm,
    refusal: Refusal | None,
    path: str,
    title: str,
    players: list[User],
    last_move: int | None,
) -> Response:
    return visitor.page(
        "users/report_form.html",
        status_of(refusal) if refusal else 200,
        problem=refusal and visitor.voice.refusal(refusal),
        form=form,
        path=path,
        subject=title,
        players=players,
        last_move=last_move,
        longest=reports.MAX_TEXT_LENGTH,
    )
