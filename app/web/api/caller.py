"""Who calls the API: a bearer token, never a cookie."""

from typing import Annotated

from fastapi import Depends, Request
from fastapi.security import HTTPBearer
from starlette.requests import HTTPConnection

from app.domain.room import User
from app.services import guests
from app.services.errors import Unauthorized
from app.web.errors import Why
from app.web.visitor import site_of

# It only puts the scheme in the schema: sockets need the same check, and it cannot serve them.
_DOCUMENTED = Depends(HTTPBearer(auto_error=False))


async def caller_of(connection: HTTPConnection) -> User | None:
    """None without a token; a wrong token is refused, so that it does not pass for a spectator's."""
    header = connection.headers.get("authorization")
    if header is None:
        return None
    scheme, _, token = header.partition(" ")
    user = await guests.user_for(site_of(connection), token.strip()) if scheme.lower() == "bearer" else None
    if user is None:
        raise Unauthorized(Why.TOKEN_NEEDED)
    return user


async def _anyone(request: Request, _: Annotated[object, _DOCUMENTED]) -> User | None:
    return await caller_of(request)


Anyone = Annotated[User | None, Depends(_anyone)]


async def _known(user: Anyone) -> User:
    if user is None:
        raise Unauthorized(Why.TOKEN_NEEDED)
    return user


Caller = Annotated[User, Depends(_known)]
