"""The dependency that requires the admin role for every dashboard page and WebSocket."""

from typing import Annotated

from fastapi import Depends

from app.services.admin.roles import require_admin
from app.web.request_context import AdmittedRequest, RequestContext


async def require_admin_request(request_ctx: AdmittedRequest) -> RequestContext:
    await require_admin(request_ctx.app, request_ctx.user)
    return request_ctx


# The context of a request whose user is an admin.
AdminRequest = Annotated[RequestContext, Depends(require_admin_request)]
