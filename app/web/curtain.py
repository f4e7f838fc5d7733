"""The cookie that says which seat has lifted a shared device's curtain. Each room has its own, under its path.

It grants nothing: it only picks one of the seats that the session plays anyway.
"""

import re
from dataclasses import replace

from starlette.requests import HTTPConnection
from starlette.responses import Response

from app.domain.room import Lift, User

_COOKIE = "murano_curtain"
_VALUE = re.compile(r"([0-9]{1,2})\.([0-9]{1,9})")


def with_lift(connection: HTTPConnection, user: User) -> User:
    found = "room_id" in connection.path_params and _VALUE.fullmatch(connection.cookies.get(_COOKIE, ""))
    return replace(user, lift=Lift(int(found[1]), int(found[2]))) if found else user


def remember_lift(connection: HTTPConnection, response: Response, room_id: str, lift: Lift | None) -> Response:
    """The cookie has no expiry date, so closing the browser lowers the curtain."""
    value, seconds = ("", 0) if lift is None else (f"{lift.seat}.{lift.seq}", None)
    path, secure = f"/rooms/{room_id}", connection.url.is_secure
    response.set_cookie(_COOKIE, value, seconds, path=path, httponly=True, samesite="lax", secure=secure)
    return response
