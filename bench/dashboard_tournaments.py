"""Adds a tournament for every 200 games that `bench.dashboard` has copied, with some of those games as its tables."""

import random
from dataclasses import replace
from datetime import timedelta
from itertools import islice
from typing import Any

import asyncpg

from app.domain.catalogue import DEFAULT_GAME
from app.domain.room import Seat, User
from app.domain.tournaments import progress
from app.domain.tournaments.tournament import MAX_PLAYERS, Format, Outcome, Participant, Tournament, TournamentStatus
from app.services.rooms.room_setup import RoomChoices
from app.services.runtime.context import AppContext
from app.services.tokens import new_id
from app.services.tournaments import terms
from app.storage.tournaments import tournaments

_SEASONS = 10
_ACCOUNTS = (
    "SELECT id, name FROM users WHERE account_key IS NOT NULL AND banned_at IS NULL ORDER BY admin DESC LIMIT 5000"
)
_ROOMS = "SELECT id FROM rooms WHERE status = $1 AND seat_count = 4"


async def seed(ctx: AppContext, connection: "asyncpg.Connection[Any]", games: int) -> dict[str, str]:
    """Returns the paths of the pages to measure. The admin, who asks for them, organises every tournament."""
    rng, now = random.Random(games), ctx.now()
    admin, *users = [User(row[0], row[1], account=True) for row in await connection.fetch(_ACCOUNTS)]
    finished, playing = [
        iter([row[0] for row in await connection.fetch(_ROOMS, each)]) for each in ("finished", "playing")
    ]
    stored = terms.stored(RoomChoices(DEFAULT_GAME, 4).new_room((Seat(admin),), now))
    blank = Tournament("", "Club league", DEFAULT_GAME, Format.LEAGUE, 4, 4, True, admin, now, stored, "")

    async def add(count: int, running_from: int, **changes: Any) -> str:
        players = tuple(Participant(number, user) for number, user in enumerate(rng.sample(users, count)))
        tournament = replace(blank, id=new_id(), players=players, status=TournamentStatus.PLAYING, **changes)
        tables = [
            table._replace(room_id=next(playing, None))
            if table.round >= running_from
            else table._replace(
                room_id=next(finished, None), outcome=Outcome((1, 2, 3, 4), (*rng.sample(range(80), 4),))
            )
            for table in progress.next_tables(tournament, True)
        ]
        async with ctx.database.write() as writing:
            # It is never due, since the copied rooms have other players than its tables.
            await tournaments.add(writing, tournament, now + timedelta(days=1))
            await tournaments.save(writing, tournament, progress.with_due_changes(tournament.with_tables(tables), now))
        return tournament.id

    club = await add(16, 4, series_id=new_id())
    largest = await add(min(MAX_PLAYERS, len(users)), 10, series_id=new_id(), rounds=10)
    series = (series_id for series_id in iter(new_id, "") for _ in range(_SEASONS))
    past = [
        await add(
            16, 5, series_id=series_id, season=number % _SEASONS + 1, created_at=now - timedelta(hours=number + 1)
        )
        for number, series_id in enumerate(islice(series, games // 200))
    ]
    return {
        "tournaments": "/tournaments",
        "tournaments, far back": f"/tournaments?only=finished&cursor={past[len(past) // 2]}",
        "tournaments, API": "/api/v1/tournaments",
        "tournaments, dashboard": "/admin/tournaments",
        "tournament of 16": f"/tournaments/{club}",
        "tournament of 200": f"/tournaments/{largest}",
        "tournament of 200, API": f"/api/v1/tournaments/{largest}",
        "tournament of 200, CSV": f"/tournaments/{largest}/standings.csv",
        "tournament's past winners": f"/tournaments/{past[0]}/seasons",
    }
