"""Pausing, abandoning, holidays, and seats that a bot holds."""

from fastapi import APIRouter, Request

from app.domain.log_entries import Motion
from app.services.gameplay import stand_ins, votes
from app.web.api.caller import Caller
from app.web.api.describe import describe_room
from app.web.api.schemas import AtSeat, Holiday, Room
from app.web.visitor import site_of

router = APIRouter(prefix="/rooms/{room_id}", tags=["conduct"])


@router.post("/pause")
async def pause(request: Request, caller: Caller, room_id: str) -> Room:
    """Proposes a pause, or agrees to one."""
    return describe_room(request, await votes.vote(site_of(request), caller, room_id, Motion.PAUSE))


@router.post("/abandon")
async def abandon(request: Request, caller: Caller, room_id: str) -> Room:
    """Proposes to end the game without a result, or agrees to it."""
    return describe_room(request, await votes.vote(site_of(request), caller, room_id, Motion.ABANDON))


@router.post("/decline")
async def decline(request: Request, caller: Caller, room_id: str) -> Room:
    """Turns the proposal down, or withdraws it."""
    return describe_room(request, await votes.decline(site_of(request), caller, room_id))


@router.post("/resume")
async def resume(request: Request, caller: Caller, room_id: str) -> Room:
    return describe_room(request, await votes.resume(site_of(request), caller, room_id))


@router.post("/holiday")
async def take_holiday(request: Request, caller: Caller, room_id: str, body: Holiday) -> Room:
    return describe_room(request, await votes.take_holiday(site_of(request), caller, room_id, body.days))


@router.post("/return")
async def come_back(request: Request, caller: Caller, room_id: str) -> Room:
    """Takes the caller's seat back from the bot that holds it."""
    return describe_room(request, await stand_ins.reclaim_seat(site_of(request), caller, room_id))


@router.post("/replace")
async def replace_silent_player(request: Request, caller: Caller, room_id: str, body: AtSeat) -> Room:
    """In a game without deadlines, lets a bot hold a seat that has kept the others waiting for 14 days."""
    return describe_room(request, await stand_ins.replace_inactive(site_of(request), caller, room_id, body.seat))
