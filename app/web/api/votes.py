"""Pausing, abandoning, holidays, and seats that a bot holds."""

from fastapi import APIRouter, Request

from app.domain.log_entries import Motion
from app.services.gameplay import stand_ins, votes
from app.web.api.auth import CurrentUser
from app.web.api.schemas import AtSeat, Holiday, Room
from app.web.api.serializers import serialize_room
from app.web.request_context import app_context_of

router = APIRouter(prefix="/rooms/{room_id}", tags=["conduct"])


@router.post("/pause")
async def pause(request: Request, user: CurrentUser, room_id: str) -> Room:
    """Proposes a pause, or agrees to one."""
    return serialize_room(request, await votes.vote(app_context_of(request), user, room_id, Motion.PAUSE))


@router.post("/abandon")
async def abandon(request: Request, user: CurrentUser, room_id: str) -> Room:
    """Proposes to end the game without a result, or agrees to it."""
    return serialize_room(request, await votes.vote(app_context_of(request), user, room_id, Motion.ABANDON))


@router.post("/decline")
async def decline(request: Request, user: CurrentUser, room_id: str) -> Room:
    """Turns the proposal down, or withdraws it."""
    return serialize_room(request, await votes.decline(app_context_of(request), user, room_id))


@router.post("/resume")
async def resume(request: Request, user: CurrentUser, room_id: str) -> Room:
    return serialize_room(request, await votes.resume(app_context_of(request), user, room_id))


@router.post("/holiday")
async def take_holiday(request: Request, user: CurrentUser, room_id: str, body: Holiday) -> Room:
    return serialize_room(request, await votes.take_holiday(app_context_of(request), user, room_id, body.days))


@router.post("/holiday/end")
async def end_holiday(request: Request, user: CurrentUser, room_id: str) -> Room:
    """Ends the caller's holiday early, and refunds the days that have not begun."""
    return serialize_room(request, await votes.end_holiday(app_context_of(request), user, room_id))


@router.post("/return")
async def come_back(request: Request, user: CurrentUser, room_id: str) -> Room:
    """Takes the caller's seat back from the bot that holds it."""
    return serialize_room(request, await stand_ins.reclaim_seat(app_context_of(request), user, room_id))


@router.post("/replace")
async def replace_silent_player(request: Request, user: CurrentUser, room_id: str, body: AtSeat) -> Room:
    """In a game without deadlines, lets a bot hold a seat that has kept the others waiting for 14 days."""
    return serialize_room(request, await stand_ins.replace_inactive(app_context_of(request), user, room_id, body.seat))
