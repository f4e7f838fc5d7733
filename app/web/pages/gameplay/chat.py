"""A room's chat and a seat's private notes."""

from typing import Literal

from fastapi import APIRouter, Request
from starlette.responses import HTMLResponse, Response

from app.domain.errors import Refusal
from app.services.errors import CommonReason, Forbidden
from app.services.gameplay import chat, notes
from app.services.rooms import viewing
from app.services.users import members, reports
from app.web.deferred_route import DeferredRoute
from app.web.errors import error_response, status_of
from app.web.forms import FormText
from app.web.pages.gameplay.chat_updates import render_new_messages
from app.web.request_context import AdmittedRequest, RequestContext, wants_fragment

router = APIRouter(prefix="/rooms/{room_id}", route_class=DeferredRoute)


@router.post("/chat")
async def send_message(
    request: Request, request_ctx: AdmittedRequest, room_id: str, text: FormText = "", name: FormText = ""
) -> Response:
    try:
        async with request_ctx.user_or_new_guest(name) as user:
            await chat.send(request_ctx.app, user, room_id, text)
    except Refusal as refusal:
        return _refused_text_response(request, request_ctx, refusal, "chat", text, name)
    if name and wants_fragment(request):
        # The user has just given a name, but the page's socket is still anonymous. Reload to reconnect it.
        return request_ctx.with_cookie(Response(headers={"hx-refresh": "true"}))
    return _success_response(request, request_ctx, room_id)


@router.post("/chat/{number}/{wish}")
async def act_on_message(
    request: Request,
    request_ctx: AdmittedRequest,
    room_id: str,
    number: int,
    wish: Literal["mute", "unmute", "block", "report"],
) -> Response:
    if request_ctx.user is None:
        raise Forbidden(CommonReason.NAME_NEEDED)
    if wish == "report":
        await reports.report_message(request_ctx.app, request_ctx.user, room_id, number)
    elif wish == "block":
        await members.block_author(request_ctx.app, request_ctx.user, room_id, number)
    else:
        await chat.set_muted(request_ctx.app, request_ctx.user, room_id, number, muted=wish == "mute")
    if not wants_fragment(request):
        return _success_response(request, request_ctx, room_id)
    view = await viewing.get_view(request_ctx.app, request_ctx.user, room_id)
    html = render_new_messages(request_ctx, view, await chat.latest(request_ctx.app, request_ctx.user, view.room))
    if wish == "report":
        thanks = request_ctx.renderer.gettext("Thank you. An admin will look at that message.")
        html = "".join([html, request_ctx.renderer.macro("macros.html", "toast", thanks)])
    return HTMLResponse(html)


@router.post("/notes")
async def save_notes(
    request: Request, request_ctx: AdmittedRequest, room_id: str, text: FormText = "", version: FormText = ""
) -> Response:
    renderer, versioned = request_ctx.renderer, bool(version) and wants_fragment(request)

    def fragment(stored: notes.Notes) -> str:
        return renderer.macro("gameplay/notes.html", "stored_notes", stored.text, stored.version)

    try:
        saved = await notes.write(request_ctx.app, request_ctx.player, room_id, text, version)
    except Refusal as refusal:
        if not versioned or refusal.reason is not notes.NotesReason.NOTES_CHANGED:
            return _refused_text_response(request, request_ctx, refusal, "notes", text)
        view = await viewing.get_view(request_ctx.app, request_ctx.user, room_id)
        toast = renderer.macro("macros.html", "toast", renderer.refusal(refusal))
        return HTMLResponse(fragment(notes.Notes(await notes.read(request_ctx.app, view))) + toast, status_of(refusal))
    return HTMLResponse(fragment(saved)) if versioned else _success_response(request, request_ctx, room_id)


def _refused_text_response(
    request: Request, request_ctx: RequestContext, refusal: Refusal, kind: str, text: str, name: str = ""
) -> Response:
    """With htmx the refused text stays in its field. Without scripts, the response has to show it again."""
    if wants_fragment(request):
        return error_response(request, refusal)
    problem = request_ctx.renderer.refusal(refusal)
    return request_ctx.page(
        "gameplay/unsent_text.html", status_of(refusal), problem=problem, kind=kind, text=text, name=name
    )


def _success_response(request: Request, request_ctx: RequestContext, room_id: str) -> Response:
    return Response(status_code=204) if wants_fragment(request) else request_ctx.redirect(f"/rooms/{room_id}")
