"""The checks that follow a run. Each yields a message for every violation."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping
from typing import Any, NamedTuple

from sqlalchemy import select

from app.domain.catalogue import game_for
from app.domain.errors import Refusal
from app.domain.game_session import GameSession
from app.domain.log_replay import replay_log
from app.domain.room import Room, Status
from app.storage.database import Database
from app.storage.gameplay import log
from app.storage.rooms import rooms
from app.storage.tables import gameplay
from app.storage.tables import rooms as room_store
from bench.faults.observations import UNDO, Move, Observations, SeenPosition

_BAD_LOG = (Refusal, LookupError, TypeError, ValueError)


class Stored(NamedTuple):
    """The database, replayed without any server's memory."""

    moves: set[Move]
    bots_moves: set[Move]
    # The positions that clients observed and that the replay confirms.
    positions: set[SeenPosition]
    last_seqs: dict[str, int]
    finished: int
    broken_logs: list[str]


async def last_seqs(database: Database, room_ids: Iterable[str]) -> dict[str, int]:
    async with database.read() as connection:
        return {room_id: mark.seq for room_id, mark in (await rooms.revisions(connection, list(room_ids))).items()}


async def server_is_to_move(database: Database) -> bool:
    async with database.read() as connection:
        return (
            await connection.scalar(select(room_store.rooms.c.id).where(room_store.rooms.c.server_to_move)) is not None
        )


async def read_back(database: Database, observed: Observations) -> Stored:
    stored, finished = Stored(set(), set(), set(), {}, 0, []), 0
    viewers: defaultdict[tuple[str, int], set[int | None]] = defaultdict(set)
    for seen in observed.positions:
        viewers[seen.room, seen.seq].add(seen.seat)
    async with database.read() as connection:
        for listed in await rooms.load_all(
            connection, select(room_store.rooms.c.id).where(room_store.rooms.c.status != "open")
        ):
            room = listed.room
            for row in await connection.execute(select(gameplay.log).where(gameplay.log.c.room_id == room.id)):
                stored.last_seqs[room.id] = max(row.seq, stored.last_seqs.get(room.id, 0))
                (stored.bots_moves if row.seat in room.bot_seats else stored.moves).update(_moves_in(row))
            try:
                for session in replay_log(game_for(room.setup), room.setup, await log.since(connection, room.id, 0)):
                    stored.positions.update(
                        _seen_position(room, session, seat) for seat in viewers[room.id, session.seq]
                    )
                if (tuple(listed.to_move), room.status is Status.FINISHED) != (session.match.to_move, session.is_over):
                    raise ValueError("the room's row does not follow from it")
            except _BAD_LOG as error:
                stored.broken_logs.append(f"the log of room {room.id} does not replay: {error}")
            finished += room.status is Status.FINISHED
    return stored._replace(finished=finished)


def _moves_in(row: Any) -> list[Move]:
    texts = [UNDO] if row.kind == "undo" else [each["move"] for each in row.data.get("moves", ())]
    return [Move(row.room_id, row.seq, row.seat, text) for text in texts]


def _seen_position(room: Room, session: GameSession, seat: int | None) -> SeenPosition:
    position = session.match.position(*(() if seat is None else (seat,)))
    return SeenPosition(
        room.id, session.seq, seat, position.to_move, position.scores, position.money, (*position.legal_moves,)
    )


def stored_exactly_once(observed: Observations, stored: Stored) -> Iterator[str]:
    for move in sorted((observed.answered | observed.shown) - stored.moves - stored.bots_moves):
        yield f"{move} was answered or shown, and is not stored"
    # A retry that was stored twice shows up as a move at a `seq` for which no client sent it.
    for move in sorted(stored.moves - observed.sent):
        yield f"{move} is stored, and was not sent for that seq"
    for seen in observed.positions - stored.positions:
        yield f"room {seen.room} was shown at seq {seen.seq} otherwise than it replays"
    for room_id, seq in observed.highest.items():
        if seq > stored.last_seqs.get(room_id, 0):
            yield f"room {room_id} was shown at seq {seq}, which is not stored"


def behind(clients: Iterable[tuple[str, int]], last: Mapping[str, int]) -> Iterator[str]:
    for room_id, seq in clients:
        if seq != last[room_id]:
            yield f"a client of room {room_id} is at seq {seq} of {last[room_id]}"
