"""The cookies that hold tokens. Browsers share a host's cookies among its ports, so each site names its own."""

from dataclasses import dataclass

from starlette.requests import HTTPConnection
from starlette.responses import Response

from app.services.tokens import is_token

SESSION_COOKIE = "murano_session"
# Keeps the token of a guest whose games were not merged at sign-in. That guest is back when the session ends.
GUEST_COOKIE = "murano_guest"
# Proves that the browser has entered the site's invitation code.
TICKET_COOKIE = "murano_ticket"
# Browsers keep a cookie for at most 400 days. The session cookie is renewed on each day of use.
COOKIE_SECONDS = 400 * 24 * 3600


def set_cookie(connection: HTTPConnection, response: Response, name: str, value: str) -> Response:
    response.set_cookie(name, value, COOKIE_SECONDS, httponly=True, samesite="lax", secure=connection.url.is_secure)
    return response


@dataclass(frozen=True)
class TokenCookies:
    """A cookie has this site's own name, with its id, and a shared name, which programs and older browsers send.

    A token under the shared name may belong to another site. A missing or malformed one reads as an empty string.
    """

    connection: HTTPConnection
    site_id: str

    def own(self, cookie: str) -> str:
        return self.shared(f"{cookie}_{self.site_id}")

    def shared(self, cookie: str) -> str:
        token = self.connection.cookies.get(self._prefixed(cookie), "")
        return token if is_token(token) else ""

    def read(self, cookie: str) -> str:
        return self.own(cookie) or self.shared(cookie)

    def set_own(self, response: Response, cookie: str, token: str) -> Response:
        return self.set_shared(response, f"{cookie}_{self.site_id}", token)

    def set_shared(self, response: Response, cookie: str, token: str) -> Response:
        return set_cookie(self.connection, response, self._prefixed(cookie), token)

    def _prefixed(self, name: str) -> str:
        # The `__Host-` prefix stops a sibling host or a plain HTTP response from planting a token.
        return f"__Host-{name}" if self.connection.url.is_secure else name
