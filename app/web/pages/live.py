"""A room's socket, which pushes what its page lacks."""

from functools import partial

from fastapi import APIRouter
from starlette.routing import WebSocketRoute
from starlette.websockets import WebSocket

from app.services.rooms import viewing
from app.web.pages.moves import answer_frame
from app.web.regions import Screen
from app.web.sockets import converse
from app.web.table.chat import ChatScreen
from app.web.table.painter import layout_of, shared_painter
from app.web.visitor import visitor_of


async def follow_room(socket: WebSocket) -> None:
    room_id, layout = socket.path_params["room_id"], socket.query_params.get("layout", "")
    visitor = await visitor_of(socket)
    painter, screen, chat = shared_painter(room_id, visitor.voice), Screen(), ChatScreen(visitor)

    async def latest() -> str:
        said, view = "", watch.view()
        if chat.is_behind(view.room):
            said = await chat.update(view)
            view = watch.view()
        if layout_of(view) != layout:
            return visitor.voice.draw("macros.html", "reload")
        return "".join([said, painter.news(view, screen)])

    def resend_table() -> None:
        nonlocal screen
        screen = Screen()
        watch.changed.set()

    async with viewing.subscribe(visitor.site, visitor.user, room_id) as watch:
        answer = partial(answer_frame, visitor, room_id, resend_table)
        await converse(socket, watch.changed, latest, answer, visitor.user, room_id)


route = WebSocketRoute("/rooms/{room_id}/socket", follow_room)
router = APIRouter(routes=[route])
