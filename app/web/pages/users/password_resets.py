"""Asking for a reset link, and the page behind it."""

from fastapi import APIRouter
from starlette.background import BackgroundTask
from starlette.responses import Response

from app.domain.errors import Refusal
from app.services.users import password_resets
from app.web.errors import status_of
from app.web.forms import FormText
from app.web.pages.users.access_denied import UnbannedRequest
from app.web.pages.users.auth import complete_sign_in
from app.web.request_context import RequestContext

router = APIRouter(prefix="/reset")


@router.get("")
async def request_page(visitor: UnbannedRequest, sent: str = "") -> Response:
    return _request_page(visitor, sent=bool(sent))


@router.post("")
async def request_link(visitor: UnbannedRequest, who: FormText = "") -> Response:
    try:
        await password_resets.allow_request(visitor.site, visitor.address)
    except Refusal as refusal:
        return _request_page(visitor, refusal, who)
    response = visitor.redirect("/reset?sent=1")
    response.background = BackgroundTask(password_resets.send_links, visitor.site, who)
    return response


@router.get("/{token}")
async def open_link(visitor: UnbannedRequest, token: str) -> Response:
    """It only asks, because mail programs fetch the links that they see."""
    return await _password_page(visitor, token)


@router.post("/{token}")
async def set_password(visitor: UnbannedRequest, token: str, password: FormText = "") -> Response:
    try:
        signed_in = await password_resets.reset(visitor.site, token, password, visitor.address)
    except Refusal as refusal:
        return await _password_page(visitor, token, refusal)
    # A link may be opened on anybody's browser, so its guest's games stay the guest's.
    return await complete_sign_in(visitor, signed_in, "/account?done=password", bring_games=False)


async def _password_page(visitor: RequestContext, token: str, refusal: Refusal | None = None) -> Response:
    try:
        owner = await password_resets.owner_of(visitor.site, token)
    except Refusal as dead_link:
        return _request_page(visitor, dead_link)
    problem = refusal and visitor.voice.refusal(refusal)
    return visitor.page("users/new_password.html", status_of(refusal) if refusal else 200, problem=problem, owner=owner)


def _request_page(
    visitor: RequestContext, refusal: Refusal | None = None, who: str = "", sent: bool = False
) -> Response:
    return visitor.page(
        "users/reset_password.html",
        status_of(refusal) if refusal else 200,
        problem=refusal and visitor.voice.refusal(refusal),
        who=who,
        sent=sent,
        mail_on=visitor.site.post.mail_is_on,
    )
