"""Responses to the dashboard's forms: the page again with an error, or a redirect."""

from starlette.responses import Response

from app.domain.errors import Refusal
from app.web.errors import status_of
from app.web.request_context import RequestContext


def page_with_error(
    request_ctx: RequestContext, refusal: Refusal | None, template: str, /, **context: object
) -> Response:
    if refusal is None:
        return request_ctx.page(template, problem=None, **context)
    return request_ctx.page(template, status_of(refusal), problem=request_ctx.renderer.refusal(refusal), **context)


def safe_redirect_path(then: str, otherwise: str) -> str:
    """Returns the redirect target. Only paths inside the dashboard are accepted, to prevent an open redirect."""
    return then if then.startswith("/admin") and then.isprintable() else otherwise
