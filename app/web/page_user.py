"""A page acts only for the user to whom it was shown, though another tab may have signed in or out since.

A page names its user in every form, in its socket's URL, and by `page_user.js` in a header. Programs name none, and are
not checked.
"""

import re

from starlette.requests import HTTPConnection, Request

from app.domain.errors import Conflict
from app.domain.room import User
from app.services.errors import CommonReason, Unauthorized
from app.services.users.errors import AccountReason

PAGE_USER_FIELD = "page_user"
_HEADER = "page-user"
_NOBODY = "nobody"
_SEAT_SEPARATOR = "-seat-"
# These act by a password or by the token in their link, whoever the browser's user is.
_EXEMPT = re.compile(r"/(signin|welcome|reset|notices/(confirm|unsubscribe)|rooms/\w+/return)(/.*)?")
_FOR_A_SEAT = re.compile(r"/rooms/\w+/(?!curtain$).+")
_POST_FORM = re.compile(r'<form\b[^>]*\bmethod="post".*?(?=</form>)', re.DOTALL)
_SOCKET_URL = re.compile(r'(?<= ws-connect=")[^"]+')


def page_user_of(user: User | None) -> str:
    """On a shared device it names the seat too, since another tab may lift the curtain for another."""
    if user is None:
        return _NOBODY
    return user.id if user.lift is None else f"{user.id}{_SEAT_SEPARATOR}{user.lift.seat}"


def name_page_user(page: str, user: User | None) -> str:
    """Works on the finished page, because its regions are rendered once for all users."""
    value = page_user_of(user)
    field = f'<input type="hidden" name="{PAGE_USER_FIELD}" value="{value}">'
    page = _SOCKET_URL.sub(lambda url: f"{url[0]}{'&amp;' if '?' in url[0] else '?'}{PAGE_USER_FIELD}={value}", page, 1)
    return _POST_FORM.sub(lambda form: form[0] + field, page)


async def require_page_user(request: Request, user: User | None) -> None:
    named = request.headers.get(_HEADER)
    if named is None and request.headers.get("content-type", "").startswith("application/x-www-form-urlencoded"):
        named = str((await request.form()).get(PAGE_USER_FIELD, ""))
    if _EXEMPT.fullmatch(request.scope["path"]):
        return
    if not _fits(named, user):
        if user is None:
            raise Unauthorized(AccountReason.SESSION_ENDED)
        raise Conflict(AccountReason.USER_CHANGED, name=user.name)
    if not _fits_seat(request, named, user):
        raise Conflict(CommonReason.CURTAIN_MOVED)


def is_for_other_user(socket: HTTPConnection, user: User | None) -> bool:
    named = socket.query_params.get(PAGE_USER_FIELD)
    return not (_fits(named, user) and _fits_seat(socket, named, user))


def _fits(named: str | None, user: User | None) -> bool:
    named = named and named.partition(_SEAT_SEPARATOR)[0]
    # A visitor who has given a name since is still the same person.
    return not named or named == (user.id if user else _NOBODY) or (named == _NOBODY and not (user and user.account))


def _fits_seat(connection: HTTPConnection, named: str | None, user: User | None) -> bool:
    if not named or not _FOR_A_SEAT.fullmatch(connection.scope["path"]):
        return True
    return named.partition(_SEAT_SEPARATOR)[2] == page_user_of(user).partition(_SEAT_SEPARATOR)[2]
