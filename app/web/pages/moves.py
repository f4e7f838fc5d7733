"""Taking a page's orders: from its socket, or as a form post while that is down."""

from collections.abc import Callable
from typing import Annotated, Literal

from fastapi import APIRouter, Form, Request
from pydantic import BaseModel, ValidationError
from starlette.responses import HTMLResponse, Response

from app.domain.errors import Refusal
from app.domain.game_session import SessionReason
from app.services.errors import StorageDown
from app.services.gameplay import moves
from app.services.rooms import viewing
from app.web.errors import Why, as_refusal, status_of
from app.web.pages.room import attempt
from app.web.presenter import MOVE_SEPARATOR
from app.web.sockets import heartbeat
from app.web.table.painter import Painter
from app.web.visitor import CurrentVisitor, Visitor, wants_fragment

UNDO = "undo"

router = APIRouter(prefix="/rooms/{room_id}")


class Order(BaseModel):
    do: Literal["move", "ping"] = "move"
    seq: int = 0
    # "undo", or moves separated by semicolons.
    move: str = ""


async def answer_frame(visitor: Visitor, room_id: str, resend_table: Callable[[], None], frame: str) -> str | None:
    """A move that is played needs no answer, since the new table is pushed."""
    try:
        order = Order.model_validate_json(frame)
        if order.do == "ping":
            return await heartbeat(frame)
        with visitor.site.limits.moves:
            await _obey(visitor, room_id, order)
    except ValidationError:
        return _notice(visitor, Refusal(Why.UNREADABLE_FRAME))
    except (Refusal, StorageDown) as error:
        refusal = as_refusal(error)
        if refusal.reason is SessionReason.STALE:
            # The page evidently does not show what it was sent.
            resend_table()
        return _notice(visitor, refusal)
    return None


@router.post("/moves")
async def post_move(
    request: Request, visitor: CurrentVisitor, room_id: str, order: Annotated[Order, Form()]
) -> Response:
    if not wants_fragment(request):
        return await attempt(visitor, room_id, lambda: _obey(visitor, room_id, order))
    notice, status = "", 200
    try:
        await _obey(visitor, room_id, order)
    except Refusal as refusal:
        notice, status = _notice(visitor, refusal), status_of(refusal)
    view = await viewing.get_view(visitor.site, visitor.user, room_id)
    return HTMLResponse("".join([*Painter(visitor.voice).paint(view).values(), notice]), status)


async def _obey(visitor: Visitor, room_id: str, order: Order) -> None:
    if order.move == UNDO:
        await moves.undo(visitor.site, visitor.user, room_id, order.seq)
    else:
        await moves.play(visitor.site, visitor.user, room_id, order.seq, order.move.split(MOVE_SEPARATOR))


def _notice(visitor: Visitor, refusal: Refusal) -> str:
    return visitor.voice.draw("macros.html", "toast", visitor.voice.refusal(refusal))
