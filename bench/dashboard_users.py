"""Adds chat, reports, ratings, follows and statistics to the games that `bench.dashboard` has copied."""

from typing import Any

import asyncpg

Connection = asyncpg.Connection

_SEEDING = (
    # A message from each seat, and a report about one in 25, of which a tenth are still open.
    """INSERT INTO messages (room_id, number, user_id, text, created_at, hidden)
       SELECT id, seat + 1, user_id, 'Good luck, and have fun!', created_at, false
       FROM rooms JOIN members ON room_id = id""",
    """INSERT INTO reports (id, user_id, kind, room_id, accused_id, message, quote, text, digest, created_at,
                            open, reply, replied_at, reply_unread)
       SELECT id, host_id, 'message', id, user_id, 2, text, '', id, rooms.created_at, true, '', NULL, false
       FROM rooms JOIN messages ON room_id = id AND number = 2 WHERE random() < 0.1""",
    "UPDATE reports SET open = false, reply = 'Thank you.', replied_at = created_at WHERE random() < 0.9",
    "UPDATE users SET banned_at = created_at WHERE NOT admin AND name <> 'Regular' AND random() < 0.005",
    "UPDATE users SET muted_until = now() + interval '30 days' * (random() - 0.9) WHERE random() < 0.01",
    # As if every account's finished games were rated.
    """INSERT INTO rated_seats (room_id, seat, user_id, game, ended_at, place, forfeited, before, after)
       SELECT room_id, seat, user_id, game, waiting_since, seat + 1, false, '[25, 8, 0, 0]', '[26, 7, 1, 0]'
       FROM rooms JOIN members ON room_id = rooms.id JOIN users ON users.id = user_id
       WHERE status = 'finished' AND account_key IS NOT NULL""",
    """INSERT INTO ratings (user_id, game, rating, games, wins)
       SELECT user_id, game, 700 + 1200 * random(), count(*), 0 FROM rated_seats GROUP BY user_id, game""",
    # Each account follows its opponents and blocks a few, and the admin follows as many players as one may.
    "UPDATE users SET private = true WHERE NOT admin AND name <> 'Regular' AND random() < 0.05",
    """INSERT INTO follows SELECT DISTINCT one.user_id, other.user_id
       FROM rated_seats one JOIN rated_seats other ON one.room_id = other.room_id AND one.user_id <> other.user_id""",
    "INSERT INTO invitation_blocks SELECT user_id, followed_id FROM follows WHERE random() < 0.02",
    """INSERT INTO follows SELECT admin.id, other.id FROM users admin, users other
       WHERE admin.admin AND NOT other.admin AND other.account_key IS NOT NULL LIMIT 500""",
    # 2,000 players are online, in a process whose heartbeat never times out.
    "INSERT INTO processes VALUES ('elsewhere', now() + interval '1 day')",
    """INSERT INTO presence SELECT 'elsewhere', row_number() OVER (), id, NULL
       FROM users WHERE account_key IS NOT NULL LIMIT 2000""",
    # The `balance` table gains no rows once every card has been held; more games only raise its sums.
    """INSERT INTO balance SELECT DISTINCT ON (1, 2, 3, 4, 5, 6, 7, 8)
              game, edition, each_variant, each_count, each_forfeited, measure, each_players, item,
              times, total, scored, win_parts
       FROM balance, unnest(ARRAY['standard', 'preview']) each_variant, generate_series(2, 4) each_count,
            unnest(ARRAY[true, false]) each_forfeited, unnest(ARRAY['people', 'bots']) each_players
       ON CONFLICT DO NOTHING""",
)


async def seed(connection: "Connection[Any]") -> None:
    await connection.execute("SELECT setseed(0.5); ANALYZE rooms, members, users")
    for statement in _SEEDING:
        await connection.execute(statement, timeout=600)


async def paths(connection: "Connection[Any]") -> dict[str, str]:
    busiest = await connection.fetchval("SELECT user_id FROM members GROUP BY user_id ORDER BY count(*) DESC LIMIT 1")
    half_a_year_ago = "created_at < now() - interval '180 days' ORDER BY created_at DESC LIMIT 1"
    old_report = await connection.fetchval(f"SELECT id FROM reports WHERE NOT open AND {half_a_year_ago}")
    old_user = await connection.fetchval(f"SELECT id FROM users WHERE {half_a_year_ago}")
    rivals = await connection.fetch("SELECT id FROM users WHERE account_key IS NOT NULL AND NOT admin LIMIT 3")
    return {
        "players": "/members",
        "players, page 10": "/members?page=10",
        "players, by one letter": "/members?q=a",
        "players, by a name that nobody has": "/members?q=xylophone",
        **{f"players, {group}": f"/members?group={group}" for group in ("online", "following")},
        "players, API": "/api/v1/players?q=anna",
        "players, a challenge to three": "/challenge?" + "&".join(f"player={each['id']}" for each in rivals),
        "reports, open": "/admin/reports",
        "reports, answered, far back": f"/admin/reports?answered=1&after={old_report}",
        "people, newest": "/admin/people",
        "people, far back": f"/admin/people?after={old_user}",
        "people, by a common name": "/admin/people?q=anna",
        "people, by one letter": "/admin/people?q=m",
        "people, accounts by one letter": "/admin/people?q=m&group=accounts",
        **{f"people, {group}": f"/admin/people?group={group}" for group in ("admins", "muted", "banned")},
        "a person, the busiest": f"/admin/people/{busiest}",
        "balance": "/admin/balance",
        "site": "/admin/site",
    }
