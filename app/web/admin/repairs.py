"""The form that previews a repair and applies it."""

from collections.abc import Mapping

from fastapi import APIRouter, Request
from starlette.responses import Response

from app.domain.clock import DAY, HOUR, MINUTE
from app.domain.errors import Refusal
from app.domain.log_entries import RepairKind
from app.services import params
from app.services.admin import audit, repairs
from app.services.admin.repair_preview import preview
from app.services.admin.repairs import RepairRequest
from app.services.bots import seating
from app.services.runtime.context import AppContext
from app.web.admin.auth import AdminRequest
from app.web.errors import page_with_error
from app.web.rendering.waiting_room import room_title
from app.web.request_context import RequestContext

_FIELDS = ("seq", "reason", "to", "seat", "holder", "level", "person", "amount", "unit")
_UNITS = {"minutes": MINUTE, "hours": HOUR, "days": DAY}

router = APIRouter(prefix="/games/{room_id}/repairs/{kind}")


@router.get("")
async def show_repair(request_ctx: AdminRequest, room_id: str, kind: RepairKind, to: str = "") -> Response:
    return await _page(request_ctx, room_id, kind, dict.fromkeys(_FIELDS, "") | {"to": to})


@router.post("")
async def make_repair(request: Request, request_ctx: AdminRequest, room_id: str, kind: RepairKind) -> Response:
    form = await request.form()
    values = {field: value if isinstance(value := form.get(field), str) else "" for field in _FIELDS}
    try:
        repair_request = RepairRequest(
            request_ctx.player, room_id, params.parse_int("seq", values["seq"]), values["reason"]
        )
        await _apply(request_ctx.app, kind, repair_request, values)
    except Refusal as refusal:
        return await _page(request_ctx, room_id, kind, values, refusal)
    return request_ctx.redirect(f"/admin/games/{room_id}")


async def _apply(ctx: AppContext, kind: RepairKind, repair_request: RepairRequest, values: Mapping[str, str]) -> None:
    match kind:
        case RepairKind.REWIND:
            await repairs.rewind(ctx, repair_request, params.parse_int("to", values["to"]))
        case RepairKind.RESEAT if params.parse_choice("holder", values["holder"], ("bot", "person")) == "person":
            await repairs.give_seat_to_user(
                ctx, repair_request, params.parse_int("seat", values["seat"]), values["person"]
            )
        case RepairKind.RESEAT:
            await repairs.give_seat_to_bot(
                ctx, repair_request, params.parse_int("seat", values["seat"]), values["level"]
            )
        case RepairKind.PAUSE | RepairKind.RESUME:
            await repairs.set_paused(ctx, repair_request, kind is RepairKind.PAUSE)
        case RepairKind.EXTEND:
            unit = _UNITS[params.parse_choice("unit", values["unit"], _UNITS) or "minutes"]
            await repairs.extend(ctx, repair_request, params.parse_int("amount", values["amount"]) * unit)
        case RepairKind.ABANDON:
            await repairs.abandon(ctx, repair_request)


async def _page(
    request_ctx: RequestContext,
    room_id: str,
    kind: RepairKind,
    values: Mapping[str, str],
    refusal: Refusal | None = None,
) -> Response:
    """Renders the form. After a refusal it keeps the input, and previews the repair on the game's current state."""
    ctx, admin = request_ctx.app, request_ctx.player
    try:
        repair_preview = await preview(
            ctx, admin, room_id, params.parse_int("to", values["to"]) if kind is RepairKind.REWIND else None
        )
    except Refusal as error:
        repair_preview, refusal = await preview(ctx, admin, room_id), error
    return page_with_error(
        request_ctx,
        refusal,
        "admin/repair.html",
        kind=kind,
        preview=repair_preview,
        values=values,
        game_id=repair_preview.room.setup.game,
        title=room_title(request_ctx.renderer, repair_preview.room),
        levels=seating.LISTED_LEVELS,
        longest_reason=audit.MAX_REASON_LENGTH,
    )
