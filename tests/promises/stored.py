"""Writes a small site as this version stores it: both databases, a backup and game records."""

import gzip
import json
import logging
import random
import sqlite3
import subprocess
import tempfile
from contextlib import closing
from datetime import UTC, datetime
from pathlib import Path

from app.bootstrap import build_context
from app.commands.admin import with_context
from app.commands.backup import back_up, restore
from app.services.admin import cli_accounts
from app.services.gameplay.records import FORMAT, RecordFile
from app.settings import Settings
from tests.promises.club import ADMIN, Club, play_until
from tests.promises.issued import PASSWORD
from tests.support.clients import Person, ok, open_room
from tests.support.embedded import serving
from tests.support.postgres import find_postgres, temporary_postgres
from tests.support.receivers import Inbox

ADDRESS = "ada@example.org"
# Long enough that every notice is still waiting when the server stops.
NOTICE_DELAY = 3600
_LASTING = ("status", "seq", "seats", "my_seat", "to_move", "scores", "money", "winners", "legal_moves", "view")


def account(http, name):
    person = Person(http)
    token = ok(person.api("POST", "/accounts", name=name, password=PASSWORD), 201)["token"]
    person.bearer = {"authorization": f"Bearer {token}"}
    return person


def _offers(*starts):
    return lambda seen: seen["seq"] > 30 and any(move.startswith(starts) for move in seen["legal_moves"])


def _live_a_little(http, inbox, folder):
    rng, people = random.Random(1), {"Ada": account(http, "Ada"), "Ben": account(http, "Ben"), "Cy": Person(http, "Cy")}
    ada, ben, cy = people.values()

    def game(name, reached, *others, **choices):
        room = open_room(ada, *others, game=name, auto_start=True, **choices)
        play_until(room, [ada, *others], reached, rng)
        return room

    rooms = {}
    for name in ("murano", "serenissima"):
        rooms[f"finished {name}"] = room = game(name, lambda _: False, ben, rated=True)
        (folder / f"{name}.json").write_text(json.dumps(ok(ada.api("GET", f"{room}/record"))) + "\n")
    ok(ada.api("PATCH", "/me", email=ADDRESS, password=PASSWORD))
    assert ada.submit(inbox.wait(ADDRESS).path("/confirm")).status_code < 400
    # Cards that await a choice; and one sealed bid of three.
    keeping = _offers("keep ")
    rooms["running murano"] = game("murano", lambda seen: keeping(seen) and _is_ada(seen), ben, cy, turn_seconds=86_400)
    rooms["running serenissima"] = room = game("serenissima", _offers("bid 100"), ben, cy)
    ok(ben.move(room, ben.look(room)["legal_moves"][-1]))
    rooms["paused"] = room = game("murano", _offers("end"), ben, turn_seconds=3 * 86_400)
    for person, call, body in ((ben, "holiday", {"days": 2}), (ada, "pause", {}), (ben, "pause", {})):
        ok(person.api("POST", f"{room}/{call}", **body))
    rooms["open"] = open_room(cy, seats=3, name="Søndag", public=True)
    seen = {
        room: {name: {key: person.look(room)[key] for key in _LASTING} for name, person in people.items()}
        for room in rooms.values()
    }
    tokens = {name: person.bearer["authorization"].split()[1] for name, person in people.items()}
    return {"tokens": tokens, "rooms": rooms, "seen": seen}


def _is_ada(seen):
    return seen["seats"][seen["my_seat"]]["name"] == "Ada"


def _leave_faults(ctx, http):
    """An error for the dashboard, and a wrong password for the throttle."""
    logging.getLogger("app").error("This error is logged on purpose, to be pinned.")
    ctx.limits.enabled = True
    ok(Person(http).api("POST", "/sessions", name="Ben", password="not his password"), 401)


def _require_every_kind_of_record(records):
    assert {each["format"] for each in records} == set(range(1, FORMAT + 1))
    assert {key for each in records for key, value in each.items() if value is not None} == set(RecordFile.model_fields)


def _pack(path, data):
    path.write_bytes(gzip.compress(data, mtime=0))


def pin(folder):
    programs = find_postgres()
    with (
        temporary_postgres(programs, fsync=False) as postgres,
        Inbox() as inbox,
        tempfile.TemporaryDirectory() as scratch,
    ):
        url, mail = postgres.new_database(), {"smtp_url": inbox.url, "mail_from": "murano@example.org"}
        settings = Settings(database_url=url, rate_limits=False, notice_delay_seconds=NOTICE_DELAY, **mail)
        with_context(settings, lambda ctx: cli_accounts.create_admin(ctx, ADMIN, PASSWORD))
        with serving(ctx := build_context(settings, chance=random.Random(1))) as http:
            expected = _live_a_little(http, inbox, folder) | {"club": Club(http).tell()}
            _leave_faults(ctx, http)
        _require_every_kind_of_record(expected["club"]["records"].values())
        expected["written_at"] = datetime.now(UTC).isoformat()
        _pack(folder / "expected.json.gz", json.dumps(expected).encode())
        dump = subprocess.check_output([programs / "pg_dump", "--inserts", "--no-owner", "--no-privileges", url])
        # Lines with a backslash are for psql.
        _pack(
            folder / "postgres.sql.gz", b"".join(line for line in dump.splitlines(True) if not line.startswith(b"\\"))
        )
        back_up(settings, folder / "site.backup")
        restore(Settings(data_dir=scratch), folder / "site.backup")
        with closing(sqlite3.connect(Path(scratch) / "murano.sqlite3")) as database:
            database.execute("VACUUM")
        _pack(folder / "murano.sqlite3.gz", (Path(scratch) / "murano.sqlite3").read_bytes())
