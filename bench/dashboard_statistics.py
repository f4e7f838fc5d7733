"""Adds seat results and accuracies to the games that `bench.dashboard` has copied."""

from typing import Any

import asyncpg

from app.services.statistics.archive import GAMES_PER_PAGE
from bench.dashboard_games import Seeded

Connection = asyncpg.Connection

# Ends the labels of the pages that the regular requests.
OWN = ", own"

_SEEDING = (
    # As if every finished game had been played out like the full-length one with as many seats, with other scores.
    """INSERT INTO seat_results (room_id, seat, user_id, game, edition, seats, public, rated, ended_at, place,
                                 forfeited, score, played_out, ranked, margin, best_character, sheet)
       SELECT id, members.seat, members.user_id, rooms.game, rooms.edition, seat_count, rooms.public,
              ascii(id) % 2 = 0, waiting_since, 1 + (members.seat + ascii(id)) % seat_count, false,
              60 + 30 * (random() + random() - random() - random()), true, true,
              CASE WHEN (members.seat + ascii(id)) % seat_count = 0 THEN -10 * ln(1 - random()) ELSE 0 END,
              -4 * ln(1 - random()), original.sheet
       FROM rooms JOIN members ON room_id = id
       JOIN seat_results original ON original.ranked AND original.seats = seat_count AND original.seat = members.seat
       WHERE status = 'finished' ORDER BY waiting_since, id ON CONFLICT DO NOTHING""",
    """INSERT INTO accuracies (room_id, seat, accuracy, luck)
       SELECT room_id, seat, 50 + 50 * random(), 0 FROM seat_results WHERE ascii(room_id) % 4 = 0
       ON CONFLICT DO NOTHING""",
    "UPDATE ratings SET wins = games * random()",
)


async def seed(connection: "Connection[Any]") -> None:
    for statement in _SEEDING:
        await connection.execute(statement, timeout=600)


async def paths(connection: "Connection[Any]", seeded: Seeded) -> dict[str, str]:
    listed = "SELECT count(*) FROM seat_results WHERE user_id = $1 AND (rated OR public)"
    last_page = max(1, await connection.fetchval(listed, seeded.regular_id) // GAMES_PER_PAGE)
    player = f"/players/{seeded.regular_id}"
    by_label = {
        "a regular's profile": player,
        f"a regular's profile{OWN}": player,
        f"the archive, by opponent{OWN}": f"{player}/games?opponent=Anna",
        f"hall of fame{OWN}": "/hall-of-fame",
        "a regular's statistics, API": f"/api/v1{player}/statistics",
        "a regular's archive": f"{player}/games",
        "the archive, far back": f"{player}/games?page={last_page}",
        "the archive, by opponent": f"{player}/games?opponent=Anna",
        "the archive, against bots": f"{player}/games?opponent=bot:easy",
        "the archive, by result and date": f"{player}/games?game=murano&edition=lagoon&result=won&from=2020-01-01",
        "the archive, API": f"/api/v1{player}/games",
        "leaderboard": "/leaderboard",
        "hall of fame": "/hall-of-fame",
    }
    return {f"statistics: {label}": path for label, path in by_label.items()}
