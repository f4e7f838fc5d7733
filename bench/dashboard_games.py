"""Fills Postgres with many games for `bench.dashboard`: a few are played through the services, the rest are copies."""

import base64
import json
import random
from collections.abc import Iterator
from datetime import datetime, timedelta
from itertools import product
from typing import Any, NamedTuple

import asyncpg

from app.domain.catalogue import DEFAULT_GAME
from app.domain.room import User
from app.services.gameplay import moves
from app.services.rooms import joining, room_setup, viewing
from app.services.rooms.room_setup import RoomChoices
from app.services.runtime.context import AppContext
from app.services.tokens import new_token
from app.services.users import guests
from app.storage.rooms.search_index import words_in
from app.storage.tables import metadata
from app.storage.users.name_keys import name_key

FIRST_NAMES = (
    *("Anna", "Ben", "Clara", "David", "Elena", "Felix", "Giulia", "Hugo", "Ines", "Jonas", "Kenji", "Lena"),
    *("Marco", "Marietta", "Nora", "Omar", "Paula", "Rosa", "Sven", "Tommaso", "Ulla", "Vera", "Yusuf", "Zoe"),
)
ROOM_NAMES = ("", "", "", "Friday night", "Family game", "Office league", "Rematch", "Beginners welcome")
_SYLLABLES = ["".join(pair) for pair in product("bcdfglmnprstvz", "aeiou")]
# Percent of games by kind. Most finished games end by resignation, which keeps the log to a few million rows.
_MIX = {"full": 3, "resigned": 87, "playing": 4, "open": 1, "abandoned": 5}
_RESIGNED_AFTER, _PLAYING_AFTER = 24, 60
# One player sits in this share of all games.
REGULAR, _REGULARS_SHARE = "Regular", 0.02

Connection = asyncpg.Connection


class Original(NamedTuple):
    id: str
    kind: str
    seats: int


class Seeded(NamedTuple):
    regular_id: str
    # The name of someone with few games.
    rare_name: str
    # The ids of finished, full-length games.
    long_games: list[str]


async def play_originals(ctx: AppContext) -> list[Original]:
    rng = random.Random(1)
    return [Original(await _play(ctx, rng, kind, seats), kind, seats) for kind, seats in product(_MIX, (2, 3, 4))]


async def _play(ctx: AppContext, rng: random.Random, kind: str, seats: int) -> str:
    users = [await guests.create_guest(ctx, name, new_token(), "") for name in FIRST_NAMES[:seats]]
    room_id = (await room_setup.create(ctx, users[0], RoomChoices(DEFAULT_GAME, seats))).room.id
    if kind == "abandoned":
        await joining.leave(ctx, users[0], room_id)
    if kind in ("open", "abandoned"):
        return room_id
    for user in users[1:]:
        await joining.join(ctx, user, room_id)
    view = await room_setup.start(ctx, users[0], room_id)
    seated = [seat.user for seat in view.room.seats]
    while view.to_move and view.seq < {"resigned": _RESIGNED_AFTER, "playing": _PLAYING_AFTER}.get(kind, 10_000):
        mover = seated[view.to_move[0]]
        position = (await viewing.get_view(ctx, mover, room_id)).position()
        assert position is not None
        # Prefer an action to sailing or passing, which gives games of a realistic length.
        legal = position.legal_moves
        actions = [move for move in legal if not move.startswith(("sail", "pass"))]
        move = rng.choice(actions or (["pass"] if "pass" in legal else legal))
        view = await moves.play(ctx, mover, room_id, view.seq, [move])
    for user in seated[1:] if kind == "resigned" else ():
        await moves.resign(ctx, user, room_id)
    return room_id


async def copy_games(connection: "Connection[Any]", originals: list[Original], games: int, now: datetime) -> Seeded:
    """Copies games, spread over the last year. Ten times the games also means ten times the daily and running ones."""
    rng = random.Random(games)
    all_users = [User(_id(rng), REGULAR, account=True), *_random_users(rng, games)]
    copies, members, words, long_games = [], [], [], []
    # The inspector's pages need two long games, however small the site is.
    longest = [each for each in originals if (each.kind, each.seats) == ("full", 4)] * 2
    for original in longest + rng.choices(originals, [_MIX[each.kind] for each in originals], k=games - len(longest)):
        room_id, name = _id(rng), rng.choice(ROOM_NAMES)
        players = rng.sample(all_users, original.seats)
        if rng.random() < _REGULARS_SHARE and all_users[0] not in players:
            players[0] = all_users[0]
        seated = players[: {"open": 1, "abandoned": 0}.get(original.kind)]
        age = timedelta(days=rng.uniform(0, 6 if original.kind in ("open", "playing") else 365))
        last_turn = now - age * rng.uniform(0.95, 1)
        copies.append((room_id, original.id, name, rng.random() < 0.3, players[0].id, now - age, last_turn))
        members += [(room_id, user.id, seat, False, False) for seat, user in enumerate(seated)]
        words += [(room_id, word) for word in words_in(room_id, name, *(user.name for user in seated))]
        long_games += [room_id] if original in longest else []
    keyed = ((user, name_key(user.name), now - timedelta(days=rng.uniform(0, 365))) for user in all_users)
    users = [(user.id, user.name, key, key if user.account else None, False, at) for user, key, at in keyed]
    await _copy(connection, "users", "id name name_key account_key admin created_at", users)
    await _copy_rooms(connection, copies)
    await _copy(connection, "members", "room_id user_id seat by_link link_reissued", members)
    await _copy(connection, "room_words", "room_id word", sorted(words))
    await connection.execute(_NOTIFICATIONS, now)
    await connection.execute(_AUDIT, all_users[0].id, json.dumps({}))
    seated_ids = {member[1] for member in members}
    rare = next(user for user in all_users[1:] if user.account and user.id in seated_ids)
    return Seeded(all_users[0].id, rare.name, long_games)


async def _copy_rooms(connection: "Connection[Any]", copies: list[Any]) -> None:
    await connection.execute(_COPIES)
    await connection.copy_records_to_table("copies", records=copies)
    await connection.execute("ANALYZE copies, rooms, log")
    changed = {name: f"copies.{name}" for name in ("id", "name", "public", "host_id", "created_at", "waiting_since")}
    changed |= {"touched_at": "copies.created_at"}
    await connection.execute(_copying("rooms", changed, "id", "created_at"))
    changed = {"room_id": "copies.id", "created_at": "copies.created_at + seq * interval '1 second'"}
    # In the order of the primary key, whose index then grows only at its end.
    await connection.execute(_copying("log", changed, "room_id", "id"))


def _copying(table: str, changed: dict[str, str], key: str, order: str) -> str:
    names = metadata.tables[table].c.keys()
    values = ", ".join(changed.get(name, f"own.{name}") for name in names)
    own_order = ", ".join(metadata.tables[table].primary_key.columns.keys())
    own = f"SELECT * FROM {table} WHERE {key} = copies.original ORDER BY {own_order}"
    source = f"(SELECT * FROM copies ORDER BY {order}) copies, LATERAL ({own}) own"
    return f"INSERT INTO {table} ({', '.join(names)}) SELECT {values} FROM {source}"


async def _copy(connection: "Connection[Any]", table: str, columns: str, records: list[Any]) -> None:
    await connection.copy_records_to_table(table, columns=columns.split(), records=records, timeout=600)


def _random_users(rng: random.Random, count: int) -> Iterator[User]:
    """Guests share a few first names, the first of them most often; each account has a name of its own."""
    taken = set()
    weights = [1 / (rank + 3) for rank in range(len(FIRST_NAMES))]
    for first_name in rng.choices(FIRST_NAMES, weights, k=count):
        name = "".join(rng.choices(_SYLLABLES, k=4)).title()
        if rng.random() < 0.6 and (key := name_key(name)) not in taken:
            taken.add(key)
            yield User(_id(rng), name, account=True)
        else:
            yield User(_id(rng), first_name)


def _id(rng: random.Random) -> str:
    return base64.b32encode(rng.randbytes(10)).decode().lower()


_COPIES = """
CREATE TEMPORARY TABLE copies (
    id text, original text, name text, public bool, host_id text, created_at timestamptz, waiting_since timestamptz
)
"""
# Adds one notification per seat for the 30 days of retention. One in 200 has failed.
_NOTIFICATIONS = """
INSERT INTO outbox (id, route, channel, user_id, room_id, kind, data, state, attempts,
                    created_at, ready_at, due_at, leased_until, done_at)
SELECT id || seat, 'mail', 'mail', user_id, id, 'turn', '{}',
       CASE WHEN random() < 0.005 THEN 'failed' ELSE 'sent' END, 1,
       created_at, created_at, created_at, created_at, created_at
FROM copies JOIN members ON room_id = id WHERE created_at > $1::timestamptz - interval '29 days'
"""
_AUDIT = """
INSERT INTO audit (created_at, admin_id, admin_name, action, room_id, user_id, reason, facts)
SELECT created_at, $1, 'Regular', 'saw_all', id, host_id, '', $2::json FROM copies ORDER BY created_at
"""
