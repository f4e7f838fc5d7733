"""The form for challenging players, and for saving its terms."""

from typing import Annotated
from urllib.parse import urlencode

from fastapi import APIRouter, Form, Query
from pydantic import Field
from starlette.responses import Response

from app.domain.catalogue import DEFAULT_GAME, game_named
from app.domain.errors import Refusal
from app.domain.room import Seat
from app.services.rooms import room_setup
from app.services.users import challenges, members, saved_terms
from app.web.deferred_route import DeferredRoute
from app.web.errors import page_with_error
from app.web.forms import FormText
from app.web.games.registry import PRESENTERS, TITLES
from app.web.pages.rooms.room_form import RoomForm
from app.web.request_context import AdmittedRequest, RequestContext

router = APIRouter(prefix="/challenge", route_class=DeferredRoute)


class ChallengeForm(RoomForm):
    player: list[str] = Field(default_factory=list)
    # The name to save the terms under.
    save_as: str = ""


@router.get("")
async def show_challenge(
    request_ctx: AdmittedRequest,
    player: Annotated[list[str] | None, Query()] = None,
    terms: str = "",
    game: str = DEFAULT_GAME,
) -> Response:
    ctx, user = request_ctx.app, request_ctx.user
    if user is None or not user.account:
        return request_ctx.redirect("/signup?then=/members" if user else "/signin?then=/members")
    ids = [each.user.id for each in await members.get_several(ctx, user, player or []) if each.user.id != user.id]
    form = ChallengeForm(game=game if game in PRESENTERS else DEFAULT_GAME, auto_start=True, player=ids)
    try:
        if terms:
            saved = await saved_terms.get(ctx, user, terms)
            room = (await room_setup.with_site_edition(ctx, saved.choices)).new_room((Seat(user),), ctx.now())
            form = ChallengeForm(**dict(RoomForm.of(room)), player=ids)
        if ids:
            challenges.require_table_for(form.game, len(ids))
    except Refusal as refusal:
        return await _page(request_ctx, form, terms, refusal)
    return await _page(request_ctx, form, terms)


@router.post("")
async def send_challenge(request_ctx: AdmittedRequest, form: Annotated[ChallengeForm, Form()]) -> Response:
    ctx, user = request_ctx.app, request_ctx.player
    try:
        view = await challenges.challenge(ctx, user, await form.choices(request_ctx), form.player, form.save_as)
    except Refusal as refusal:
        return await _page(request_ctx, form, refusal=refusal)
    return request_ctx.redirect(f"/rooms/{view.room.id}")


@router.post("/terms")
async def save_terms(request_ctx: AdmittedRequest, form: Annotated[ChallengeForm, Form()]) -> Response:
    try:
        saved = await saved_terms.save(
            request_ctx.app, request_ctx.player, form.save_as, await form.choices(request_ctx)
        )
    except Refusal as refusal:
        return await _page(request_ctx, form, refusal=refusal)
    return request_ctx.redirect(_path(form.player, terms=saved.id))


@router.post("/terms/{terms_id}/delete")
async def delete_terms(request_ctx: AdmittedRequest, terms_id: str, players: FormText = "") -> Response:
    await saved_terms.delete(request_ctx.app, request_ctx.player, terms_id)
    return request_ctx.redirect(_path(players.split()))


async def _page(
    request_ctx: RequestContext, form: ChallengeForm, terms_id: str = "", refusal: Refusal | None = None
) -> Response:
    ctx, user = request_ctx.app, request_ctx.player
    opponents = await members.get_several(ctx, user, form.player)
    ids = [each.user.id for each in opponents]
    if len(ids) + 1 in game_named(form.game).seat_counts:
        form = form.model_copy(update={"seats": len(ids) + 1})
    return page_with_error(
        request_ctx,
        refusal,
        "users/challenge.html",
        here="/members",
        opponents=opponents,
        saved=await saved_terms.of_user(ctx, user),
        terms_id=terms_id,
        titles=TITLES,
        path=_path,
        ids=ids,
        **await form.context(request_ctx),
    )


def _path(player_ids: list[str], **more: str) -> str:
    return f"/challenge?{urlencode({'player': player_ids, **more}, doseq=True)}"
