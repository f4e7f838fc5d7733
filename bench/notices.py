"""How long it takes to deliver 1,000 due notifications.

Each is for a different player at a different four-seat table, 200 moves into its game and in no process's cache, so
every one costs a replay. They all fall due at one moment, while one `murano serve` runs. The time is from then until
the last has reached a receiver in this process: an SMTP server with STARTTLS and a password, or an HTTPS server.
Meanwhile another table plays a move ten times a second, to show what the rush costs those who are playing.
"""

import asyncio
import json
import logging
import random
import time
from collections.abc import Sized
from typing import Any

import httpx
from sqlalchemy import insert, select

from app.bootstrap import build_context
from app.services.gameplay import moves
from app.services.notifications import preferences
from app.services.ops import lifecycle
from app.services.rooms import joining, room_setup, viewing
from app.services.rooms.room_setup import RoomChoices
from app.services.runtime.context import AppContext
from app.services.runtime.room_view import RoomView
from app.services.tokens import new_id, new_token
from app.services.users import guests
from app.settings import Settings
from app.storage.notifications import outbox, receivers
from app.storage.notifications.kinds import Channel, NotificationKind
from app.storage.notifications.outbox import NotificationEvent
from app.storage.tables import gameplay, rooms, users
from bench.harness import parser_for, percentile, scratch_database
from bench.rooms import Game
from tests.support.receivers import HOST, Hook, Inbox, PushKeys, trusted_by_servers
from tests.support.server import Server

MOVES = 200
GIVE_UP_SECONDS = 150


async def played_game(ctx: AppContext) -> RoomView:
    """Plays `MOVES` moves and returns the view of the seat to move."""
    users = [await guests.create_guest(ctx, name, new_token(), "") for name in ("Ada", "Ben", "Cy", "Di")]
    room_id = (await room_setup.create(ctx, users[0], RoomChoices("murano", len(users)))).room.id
    for user in users[1:]:
        await joining.join(ctx, user, room_id)
    view, rng = await room_setup.start(ctx, users[0], room_id), random.Random(0)
    while True:
        mover = view.room.seats[view.to_move[0]].user
        view = await viewing.get_view(ctx, mover, room_id)
        position = view.position()
        if position is None or view.seq > MOVES:
            return view
        actions = [move for move in position.legal_moves if not move.startswith(("sail", "pass"))]
        move = rng.choice(actions or (["pass"] if "pass" in position.legal_moves else position.legal_moves))
        view = await moves.play(ctx, mover, room_id, view.seq, [move])


async def seed(ctx: AppContext, count: int, channel: Channel, hook_url: str) -> list[NotificationEvent]:
    """Copies of one game, each with a player of its own in the seat to move."""
    view, keys = await played_game(ctx), PushKeys()
    room_id, seat = view.room.id, view.to_move[0]
    mover, data = view.room.seats[seat].user, {"seat": seat, "turn": view.clock.seats[seat].turn}
    details = {"form": "discord", "p256dh": keys.p256dh, "auth": keys.auth}
    events = []
    async with ctx.database.write() as connection:
        originals = {
            table: (await connection.execute(select(table).where(table.c[column] == value))).mappings().all()
            for table, column, value in (
                (users.users, "id", mover.id),
                (rooms.rooms, "id", room_id),
                (rooms.members, "room_id", room_id),
                (gameplay.log, "room_id", room_id),
            )
        }
        for number in range(count):
            ids = {room_id: new_id(), mover.id: new_id()}
            for table, rows in originals.items():
                copies = [{name: _renamed(value, ids) for name, value in row.items()} for row in rows]
                await connection.execute(insert(table), copies)
            target = f"player{number}@example.org" if channel is Channel.MAIL else f"{hook_url}/{number}"
            await receivers.add(
                connection, preferences.new_receiver(ctx, ids[mover.id], channel, target, [], **details)
            )
            await preferences.create_defaults(ctx, connection, ids[mover.id], "de" if number % 2 else "en")
            events.append(
                NotificationEvent(ids[mover.id], ids[room_id], NotificationKind.TURN, "", data, ctx.now(), ctx.now())
            )
    await ctx.close()
    return events


def _renamed(value: Any, ids: dict[str, str]) -> Any:
    return ids.get(value, value) if isinstance(value, str) else value


async def make_due(ctx: AppContext, events: list[NotificationEvent]) -> None:
    async with ctx.database.write() as connection:
        await outbox.enqueue(ctx.database, connection, events)
    await ctx.close()


def main() -> None:
    parser = parser_for(__doc__)
    parser.add_argument("--notices", type=int, default=1000)
    parser.add_argument("--channel", type=Channel, choices=list(Channel), default=Channel.MAIL)
    args = parser.parse_args()
    logging.getLogger("mail.log").setLevel(logging.ERROR)
    with scratch_database(args.database) as (folder, stored), Inbox("smtp+starttls") as inbox, Hook(HOST) as hook:
        settings = Settings.model_validate(stored | {"rate_limits": False})
        asyncio.run(lifecycle.migrate(settings))
        events = asyncio.run(seed(build_context(settings), args.notices, args.channel, hook.url))
        arrived: Sized = inbox.mails if args.channel is Channel.MAIL else hook.posts
        with (
            trusted_by_servers(),
            Server(folder, smtp_url=inbox.url, allow_private_receivers="on", **stored) as server,
            httpx.Client(base_url=server.url, trust_env=False, timeout=GIVE_UP_SECONDS) as api,
        ):
            game, moves = Game(api, 0), list[float]()
            started_at = time.monotonic()
            asyncio.run(make_due(build_context(settings), events))
            while len(arrived) < args.notices and time.monotonic() < started_at + GIVE_UP_SECONDS:
                game = Game(api, len(moves)) if game.room["finished"] else game
                moves.append(game.move())
                time.sleep(0.1)
            seconds = time.monotonic() - started_at
        addresses = {mail.recipients[0] for mail in inbox.mails} | {post.path for post in hook.posts}
    figures = {
        "channel": args.channel,
        "due": args.notices,
        "arrived": len(addresses),
        "twice": len(arrived) - len(addresses),
    }
    latencies = {f"move_p{share}_ms": round(1000 * percentile(moves, share / 100), 1) for share in (50, 99)}
    print(json.dumps(figures | {"seconds": round(seconds, 1)} | latencies))


if __name__ == "__main__":
    main()
