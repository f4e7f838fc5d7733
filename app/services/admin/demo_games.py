"""Generates the demo games: bots play them in memory, with timestamps spread over the last two weeks."""

import random
from collections.abc import Iterator, Sequence
from dataclasses import replace
from datetime import datetime, timedelta
from enum import Enum, auto
from typing import NamedTuple

from app.bots import situation_of, think
from app.domain.catalogue import GAMES, game_for
from app.domain.game_session import GameSession
from app.domain.log_entries import Closed, LogEntry
from app.domain.match import RESIGN
from app.domain.room import Room, Seat, Status, User
from app.services.bots.seating import new_bot
from app.services.rooms.room_setup import RoomChoices
from app.services.runtime.context import AppContext
from app.services.runtime.side_effects import prepare_append
from app.storage.gameplay.log import LogAppend

_LEVELS = ("normal", "easy")
# A game that the bots have not finished after this many log rows is abandoned.
_MAX_ROWS = 5000
_DAYS = 13


class Stage(Enum):
    OPEN = auto()
    RUNNING = auto()
    ABANDONED = auto()
    RESIGNED = auto()
    FINISHED = auto()


class DemoPlan(NamedTuple):
    name: str
    stage: Stage
    seats: int
    # The number of seats for demo users; bots take the rest. A game without bots is rated.
    players: int = 0
    # An unfinished game stops after this many log rows.
    rows: int = _MAX_ROWS
    # Whether to play the game's last variant instead of its first.
    last_variant: bool = False


class DemoGame(NamedTuple):
    room: Room
    rows: list[LogAppend]


_PLANS = (
    *(DemoPlan("Ladder game", Stage.FINISHED, seats, seats) for seats in (2, 4, 3, 2, 2)),
    DemoPlan("Cut short", Stage.RESIGNED, 2, 2, rows=70),
    *(DemoPlan("Bots only", Stage.FINISHED, seats) for seats in (2, 2, 3, 4)),
    DemoPlan("Another variant", Stage.FINISHED, 2, 1, last_variant=True),
    DemoPlan("Left behind", Stage.ABANDONED, 3, 1, rows=50),
    DemoPlan("Well under way", Stage.RUNNING, 3, 2, rows=220),
    DemoPlan("First moves", Stage.RUNNING, 2, 2, rows=20),
    DemoPlan("Watch the bots", Stage.RUNNING, 4, rows=100),
    DemoPlan("Join one bot", Stage.OPEN, 2),
    DemoPlan("Join three bots", Stage.OPEN, 4),
)
DEMO_GAME_COUNT = len(_PLANS) * len(GAMES)


def play_all(ctx: AppContext, players: Sequence[User], now: datetime, chance: random.Random) -> Iterator[DemoGame]:
    for number, plan in enumerate(_PLANS):
        days_ago = _DAYS - number if number < _DAYS - 1 else 0
        for game in GAMES:
            if plan.stage is Stage.OPEN:
                yield DemoGame(_room(plan, game, players, now, chance), [])
            else:
                room = _room(plan, game, players, now - timedelta(days=days_ago + chance.random()), chance)
                yield _play(ctx, room, plan, now, chance)


def _room(plan: DemoPlan, game: str, players: Sequence[User], opened: datetime, chance: random.Random) -> Room:
    counts, variants = GAMES[game].seat_counts, GAMES[game].variants
    size = min(counts, key=lambda count: abs(count - plan.seats))
    humans = chance.sample(players, min(plan.players, size))
    choices = RoomChoices(game, size, plan.name, variants[-plan.last_variant], public=True, auto_start=True)
    room = replace(choices.new_room((Seat(players[0]),), opened), seats=tuple(map(Seat, humans)))
    while len(room.seats) < size - (plan.stage is Stage.OPEN):
        room = replace(room, seats=(*room.seats, Seat(new_bot(room, chance.choice(_LEVELS)))))
    seats = tuple(chance.sample(room.seats, len(room.seats)))
    status = Status.OPEN if plan.stage is Stage.OPEN else Status.PLAYING
    return replace(room, seats=seats, host_id=room.seats[0].user.id, status=status, rated=len(humans) == size)


def _play(ctx: AppContext, room: Room, plan: DemoPlan, until: datetime, chance: random.Random) -> DemoGame:
    rows: list[LogAppend] = []
    moment, pace = room.created_at, chance.uniform(2, 20)
    # Only this context's clock and settings are used, so it never opens a connection.
    past = AppContext(ctx.settings, ctx.transports.composer, ctx.side_effect_sources, now=lambda: moment)

    def log(before: GameSession | None, changed: tuple[GameSession, LogEntry]) -> GameSession:
        nonlocal moment
        moment = min(until, moment + timedelta(seconds=chance.expovariate(1 / pace)))
        session, row = prepare_append(past, room, before, *changed)
        rows.append(row)
        return session

    session = log(None, GameSession.start(game_for(room.setup), room.setup, chance))
    while not session.is_over and len(rows) < plan.rows:
        seat = session.match.to_move[0]
        level = room.seats[seat].user.bot or _LEVELS[0]
        for move in think(level, situation_of(session.match, seat), chance.getrandbits(64)):
            if move not in session.match.legal_moves(seat):
                break
            session = log(session, session.play(seat, [move], chance))
    if not session.is_over and plan.stage is not Stage.RUNNING:
        resigns = plan.stage is Stage.RESIGNED
        log(session, session.play(0, [RESIGN], chance) if resigns else session.add_event(Closed()))
    return DemoGame(room, rows)
