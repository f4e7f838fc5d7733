"""Authenticates API requests by bearer token, never by cookie."""

from typing import Annotated

from fastapi import Depends, Request
from fastapi.security import HTTPBearer
from starlette.requests import HTTPConnection

from app.domain.room import User
from app.services.errors import Unauthorized
from app.services.users import access_policy, sessions
from app.web.errors import HttpReason
from app.web.request_context import app_context_of

# Only documents the scheme in OpenAPI. `HTTPBearer` cannot handle sockets, so `session_of` does the check.
_DOCUMENTED = Depends(HTTPBearer(auto_error=False))


async def session_of(connection: HTTPConnection) -> sessions.UserSession | None:
    """Returns None without a token. A wrong token is refused, so that its sender is not taken for a spectator."""
    if "authorization" not in connection.headers:
        return None
    session = await sessions.find(app_context_of(connection), token_of(connection))
    if session is None:
        raise Unauthorized(HttpReason.TOKEN_NEEDED)
    return session


def token_of(connection: HTTPConnection) -> str:
    scheme, _, token = connection.headers.get("authorization", "").partition(" ")
    return token.strip() if scheme.lower() == "bearer" else ""


async def admitted_user(connection: HTTPConnection) -> User | None:
    session = await session_of(connection)
    await access_policy.admit(app_context_of(connection), session)
    return session.user if session else None


async def _unless_banned(request: Request, _: Annotated[object, _DOCUMENTED]) -> User | None:
    session = await session_of(request)
    access_policy.refuse_banned(session)
    return session.user if session else None


# For signing up, which must work before the access policy admits the user.
UnbannedUser = Annotated[User | None, Depends(_unless_banned)]


async def _optional_user(request: Request, _: Annotated[object, _DOCUMENTED]) -> User | None:
    return await admitted_user(request)


OptionalUser = Annotated[User | None, Depends(_optional_user)]


async def _current_user(user: OptionalUser) -> User:
    if user is None:
        raise Unauthorized(HttpReason.TOKEN_NEEDED)
    return user


CurrentUser = Annotated[User, Depends(_current_user)]
