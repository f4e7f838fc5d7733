"""Rooms, and playing in them."""

from fastapi import APIRouter, Request

from app.services.bots import seating
from app.services.gameplay import moves as move_service
from app.services.gameplay import records
from app.services.gameplay.records import RecordFile
from app.services.rooms import joining, lobby, room_setup, viewing
from app.web.api.auth import CurrentUser, OptionalUser
from app.web.api.schemas import AtSeq, Move, NewBot, NewRoom, Room, RoomList
from app.web.api.serializers import choices_of, serialize_page, serialize_room
from app.web.request_context import app_context_of

router = APIRouter(tags=["rooms"])


@router.post("/rooms", status_code=201)
async def create_room(request: Request, user: CurrentUser, body: NewRoom) -> Room:
    """The caller is seated as its host."""
    return serialize_room(request, await room_setup.create(app_context_of(request), user, choices_of(body)))


@router.get("/rooms")
async def list_public_rooms(request: Request, user: OptionalUser, cursor: str | None = None) -> RoomList:
    return serialize_page(request, await lobby.list_rooms(app_context_of(request), cursor=cursor), user)


@router.get("/me/rooms")
async def list_my_rooms(request: Request, user: CurrentUser, cursor: str | None = None) -> RoomList:
    return serialize_page(request, await lobby.list_rooms(app_context_of(request), of=user, cursor=cursor), user)


@router.get("/rooms/{room_id}")
async def get_room(request: Request, user: OptionalUser, room_id: str) -> Room:
    """As the caller may see it; without a seat, as a spectator."""
    return serialize_room(request, await viewing.get_view(app_context_of(request), user, room_id))


@router.post("/rooms/{room_id}/join")
async def join_room(request: Request, user: CurrentUser, room_id: str) -> Room:
    """Joining again changes nothing."""
    return serialize_room(request, await joining.join(app_context_of(request), user, room_id))


@router.post("/rooms/{room_id}/agree")
async def agree_to_settings(request: Request, user: CurrentUser, room_id: str) -> Room:
    """Agrees to the settings as they are now, after the host has changed them. Agreeing again changes nothing."""
    return serialize_room(request, await room_setup.agree(app_context_of(request), user, room_id))


@router.post("/rooms/{room_id}/leave")
async def leave_room(request: Request, user: CurrentUser, room_id: str) -> Room:
    return serialize_room(request, await joining.leave(app_context_of(request), user, room_id))


@router.post("/rooms/{room_id}/bots")
async def add_bot(request: Request, user: CurrentUser, room_id: str, body: NewBot) -> Room:
    """For the host. Puts a bot in a free seat."""
    return serialize_room(request, await seating.add(app_context_of(request), user, room_id, body.level))


@router.post("/rooms/{room_id}/start")
async def start_game(request: Request, user: CurrentUser, room_id: str) -> Room:
    """For the host. Starts with those who are seated, in a shuffled order."""
    return serialize_room(request, await room_setup.start(app_context_of(request), user, room_id))


@router.post("/rooms/{room_id}/resign")
async def resign(request: Request, user: CurrentUser, room_id: str) -> Room:
    return serialize_room(request, await move_service.resign(app_context_of(request), user, room_id))


@router.post("/rooms/{room_id}/moves")
async def play_move(request: Request, user: CurrentUser, room_id: str, body: Move) -> Room:
    """403 without a seat; 409 for a stale `seq` or out of turn; 422 for an illegal move."""
    moves = [body.move] if isinstance(body.move, str) else body.move
    return serialize_room(request, await move_service.play(app_context_of(request), user, room_id, body.seq, moves))


@router.post("/rooms/{room_id}/undo")
async def undo(request: Request, user: CurrentUser, room_id: str, body: AtSeq) -> Room:
    """Takes back what the caller last sent; 409 if nothing may be undone."""
    return serialize_room(request, await move_service.undo(app_context_of(request), user, room_id, body.seq))


@router.get("/rooms/{room_id}/record", response_model_exclude_none=True)
async def get_record(request: Request, _: OptionalUser, room_id: str) -> RecordFile:
    """409 until the game is over, since it holds secrets."""
    return await records.record_of(app_context_of(request), room_id)
