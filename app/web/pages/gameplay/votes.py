"""Pausing, abandoning, holidays, and seats that a bot holds."""

from typing import Annotated

from fastapi import APIRouter, Form, Request
from starlette.responses import PlainTextResponse, Response

from app.domain.log_entries import Motion
from app.services.gameplay import stand_ins, votes
from app.web.deferred_route import DeferredRoute
from app.web.pages.rooms.room import act_in_room
from app.web.request_context import AdmittedRequest, app_context_of

router = APIRouter(route_class=DeferredRoute)


@router.get("/time")
async def site_time(request: Request) -> Response:
    """The time that pages count down by, because a device's own clock may be wrong."""
    return PlainTextResponse(f"{app_context_of(request).time.now():.2f}")


@router.post("/rooms/{room_id}/vote")
async def vote(request_ctx: AdmittedRequest, room_id: str, motion: Annotated[Motion, Form()]) -> Response:
    return await act_in_room(
        request_ctx, room_id, lambda: votes.vote(request_ctx.app, request_ctx.player, room_id, motion)
    )


@router.post("/rooms/{room_id}/decline")
async def decline(request_ctx: AdmittedRequest, room_id: str) -> Response:
    return await act_in_room(request_ctx, room_id, lambda: votes.decline(request_ctx.app, request_ctx.player, room_id))


@router.post("/rooms/{room_id}/resume")
async def resume(request_ctx: AdmittedRequest, room_id: str) -> Response:
    return await act_in_room(request_ctx, room_id, lambda: votes.resume(request_ctx.app, request_ctx.player, room_id))


@router.post("/rooms/{room_id}/holiday")
async def take_holiday(request_ctx: AdmittedRequest, room_id: str, days: Annotated[int, Form()]) -> Response:
    return await act_in_room(
        request_ctx, room_id, lambda: votes.take_holiday(request_ctx.app, request_ctx.player, room_id, days)
    )


@router.post("/rooms/{room_id}/holiday/end")
async def end_holiday(request_ctx: AdmittedRequest, room_id: str) -> Response:
    return await act_in_room(
        request_ctx, room_id, lambda: votes.end_holiday(request_ctx.app, request_ctx.player, room_id)
    )


@router.post("/rooms/{room_id}/return")
async def reclaim_seat(
    request_ctx: AdmittedRequest, room_id: str, seat: Annotated[int | None, Form()] = None
) -> Response:
    return await act_in_room(
        request_ctx, room_id, lambda: stand_ins.reclaim_seat(request_ctx.app, request_ctx.player, room_id, seat)
    )


@router.post("/rooms/{room_id}/replace")
async def replace_inactive_player(request_ctx: AdmittedRequest, room_id: str, seat: Annotated[int, Form()]) -> Response:
    return await act_in_room(
        request_ctx, room_id, lambda: stand_ins.replace_inactive(request_ctx.app, request_ctx.player, room_id, seat)
    )
