"""The chat as one reader sees it, without what they have muted."""

from markupsafe import Markup

from app.services import chat
from app.services.views import RoomView
from app.web.visitor import Visitor


async def chat_region(visitor: Visitor, view: RoomView) -> Markup:
    room, reader_id = view.room, visitor.user.id if visitor.user else None
    lines = []
    for message in await chat.latest(visitor.site, visitor.user, room):
        seat = room.seat_of(message.author.id)
        mine = message.author.id == reader_id or (seat is not None and seat == view.my_seat)
        lines.append((message, seat, mine))
    return visitor.voice.draw("chat.html", "messages", room.id, lines, view.started)
