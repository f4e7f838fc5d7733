"""The role check that stands before every admin page and socket."""

from typing import Annotated

from fastapi import Depends

from app.services.admin.roles import require_admin
from app.web.request_context import AdmittedRequest, RequestContext


async def require_admin_request(request_ctx: AdmittedRequest) -> RequestContext:
    await require_admin(request_ctx.app, request_ctx.user)
    return request_ctx


# Its `player` is the admin.
AdminRequest = Annotated[RequestContext, Depends(require_admin_request)]
