"""Writes what this version stores, for every later one to open: `python -m tests.promises.pin NAME`.

Run it once for each release that changes the schema or a format. What it wrote before is never touched.
"""

import gzip
import json
import random
import sqlite3
import subprocess
import sys
import tempfile
from contextlib import closing
from datetime import UTC, datetime
from pathlib import Path

from app.bootstrap import build_context
from app.commands.backup import back_up, restore
from app.settings import Settings
from tests.support.clients import Person, ok, open_room
from tests.support.embedded import serving
from tests.support.postgres import find_postgres, temporary_postgres
from tests.support.receivers import Inbox

RELEASES = Path(__file__).with_name("releases")
PASSWORD = "three ships at dawn"
ADDRESS = "ada@example.org"
# Long enough that every notice is still waiting when the server stops.
NOTICE_DELAY = 3600
_LASTING = ("status", "seq", "seats", "my_seat", "to_move", "scores", "money", "winners", "legal_moves", "view")
# How gladly a kind of move is picked, so that random games get somewhere; any other has the weight 2.
_TASTES = {"sail": 0.01, "pass": 0.01, "end": 0.3, "dismiss": 0.2, "hire": 0.1}


def account(http, name):
    person = Person(http)
    token = ok(person.api("POST", "/accounts", name=name, password=PASSWORD), 201)["token"]
    person.bearer = {"authorization": f"Bearer {token}"}
    return person


def play_until(room, people, reached, rng):
    """Gives the room as the seat to move sees it."""
    seen = people[0].look(room)
    by_seat = {person.look(room)["my_seat"]: person for person in people}
    while not seen["finished"]:
        mover = by_seat[seen["to_move"][0]]
        seen = seen if seen["legal_moves"] and seen["my_seat"] == seen["to_move"][0] else mover.look(room)
        if reached(seen):
            break
        kinds = {}
        for move in seen["legal_moves"]:
            kinds.setdefault(move.split()[0], []).append(move)
        (moves,) = rng.choices(list(kinds.values()), [_TASTES.get(kind, 2) for kind in kinds])
        seen = ok(mover.move(room, rng.choice(moves), seq=seen["seq"]))
    return seen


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
    return {"written_at": datetime.now(UTC).isoformat(), "tokens": tokens, "rooms": rooms, "seen": seen}


def _is_ada(seen):
    return seen["seats"][seen["my_seat"]]["name"] == "Ada"


def _pack(path, data):
    path.write_bytes(gzip.compress(data, mtime=0))


def pin(folder):
    folder.mkdir(parents=True)
    programs = find_postgres()
    with temporary_postgres(programs) as postgres, Inbox() as inbox, tempfile.TemporaryDirectory() as scratch:
        url, mail = postgres.new_database(), {"smtp_url": inbox.url, "mail_from": "murano@example.org"}
        settings = Settings(database_url=url, rate_limits=False, notice_delay_seconds=NOTICE_DELAY, **mail)
        with serving(build_context(settings, chance=random.Random(1))) as http:
            _pack(folder / "expected.json.gz", json.dumps(_live_a_little(http, inbox, folder)).encode())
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


if __name__ == "__main__":
    pin(RELEASES / sys.argv[1])
