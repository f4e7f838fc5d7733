"""The audit log's page."""

from collections.abc import Mapping
from string import Formatter

from fastapi import APIRouter, Request
from starlette.responses import Response

from app.domain.errors import Refusal
from app.services.admin import audit
from app.web.admin.auth import AdminRequest
from app.web.admin.formatting import url_with_query
from app.web.errors import page_with_error
from app.web.rendering.templates import Renderer

PATH = "/admin/audit"

router = APIRouter()


@router.get("/audit")
async def show_audit_log(request: Request, request_ctx: AdminRequest, cursor: str = "") -> Response:
    values = {field: request.query_params.get(field, "") for field in audit.FIELDS}
    page, refusal = audit.AuditPage([], None), None
    try:
        page = await audit.page(request_ctx.app, values, cursor)
    except Refusal as error:
        refusal = error
    renderer, known = request_ctx.renderer, audit.actions()
    return page_with_error(
        request_ctx,
        refusal,
        "admin/audit.html",
        values=values,
        rows=[(each, _action_text(renderer, known, each.entry.action, each.entry.facts)) for each in page.items],
        choices=sorted(((code, _action_text(renderer, known, code, {})) for code in known), key=lambda pair: pair[1]),
        first=url_with_query(PATH, values) if cursor else None,
        next_page=url_with_query(PATH, values, cursor=page.next) if page.next else None,
    )


def _action_text(
    renderer: Renderer, known: Mapping[str, audit.AuditAction], code: str, facts: Mapping[str, object]
) -> str:
    """Translates an audit action. An old row may lack a placeholder's value, or name an action that was removed."""
    if code not in known:
        return code
    blanks = {name: "…" for _, name, _, _ in Formatter().parse(known[code].value) if name}
    return renderer.gettext(known[code].value, **{**blanks, **facts})
