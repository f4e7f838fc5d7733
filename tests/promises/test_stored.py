"""What users stored with a release opens, whole, in every later one, and their games go on."""

import asyncio
import gzip
import json
import random
import time
from datetime import UTC, datetime, timedelta

import asyncpg
import pytest

from app.bootstrap import build_context
from app.commands.backup import restore
from app.domain.record import replay
from app.services.gameplay.records import read_record
from app.settings import Settings
from tests.promises.pin import ADDRESS, NOTICE_DELAY, PASSWORD, RELEASES, play_until
from tests.support.clients import Person, ok
from tests.support.embedded import serving
from tests.support.receivers import Inbox

pytestmark = pytest.mark.parametrize("release", sorted(RELEASES.iterdir()), ids=lambda folder: folder.name)


def unpacked(path):
    return gzip.decompress(path.read_bytes())


def from_its_database(release, settings):
    async def load():
        connection = await asyncpg.connect(settings.database_url)
        await connection.execute(unpacked(release / "postgres.sql.gz").decode())
        await connection.close()

    if settings.uses_postgres:
        asyncio.run(load())
    else:
        (settings.data_dir / "murano.sqlite3").write_bytes(unpacked(release / "murano.sqlite3.gz"))


def from_its_backup(release, settings):
    restore(settings, release / "site.backup")


def holds(now, then):
    """Later versions may add keys."""
    if isinstance(then, dict):
        return isinstance(now, dict) and all(key in now and holds(now[key], each) for key, each in then.items())
    if isinstance(then, list):
        return isinstance(now, list) and len(now) == len(then) and all(map(holds, now, then))
    return now == then


@pytest.mark.parametrize("bring_back", [from_its_database, from_its_backup])
def test_a_released_site_opens_whole_and_plays_on(release, bring_back, database_environment, tmp_path):
    expected = json.loads(unpacked(release / "expected.json.gz"))
    # Just after its waiting notices fell due, whatever today's date is.
    behind = datetime.now(UTC) - datetime.fromisoformat(expected["written_at"]) - timedelta(seconds=NOTICE_DELAY + 1)
    with Inbox() as inbox:
        mail = {"smtp_url": inbox.url, "mail_from": "murano@example.org"}
        settings = Settings(data_dir=tmp_path, rate_limits=False, **mail, **database_environment)
        bring_back(release, settings)
        with serving(build_context(settings, now=lambda: datetime.now(UTC) - behind)) as http:
            people, rooms = {name: Person(http) for name in expected["tokens"]}, expected["rooms"]
            for name, token in expected["tokens"].items():
                people[name].bearer = {"authorization": f"Bearer {token}"}
            for room, by_reader in expected["seen"].items():
                assert [name for name, then in by_reader.items() if not holds(people[name].look(room), then)] == []
                assert Person(http).page(room).status_code == 200
            ok(Person(http).api("POST", "/sessions", name="ada", password=PASSWORD), 201)
            assert "Ben" in Person(http).page("/leaderboard").text
            for game in ("murano", "serenissima"):
                room = rooms[f"finished {game}"]
                seats, then = archived(people["Ada"], room)["seats"], expected["seen"][room]["Ada"]
                assert [each["score"] for each in seats] == then["scores"]
                assert [seat for seat, each in enumerate(seats) if each["place"] == 1] == then["winners"]

            mails = [inbox.wait(ADDRESS), inbox.wait(ADDRESS)]
            for game in ("murano", "serenissima"):
                room = rooms[f"running {game}"]
                assert any(room in mail.text for mail in mails)
                goal = expected["seen"][room]["Ada"]["seq"] + 10
                seen = play_until(
                    room, [*people.values()], lambda seen, goal=goal: seen["seq"] >= goal, random.Random(1)
                )
                assert seen["seq"] >= goal
                record = ok(people["Ada"].api("GET", f"{rooms[f'finished {game}']}/record"))
                assert holds(record, json.loads((release / f"{game}.json").read_bytes()))
            assert ok(people["Ben"].api("POST", f"{rooms['paused']}/resume"))["holidays_left"] == 5
            assert ok(people["Ada"].api("POST", f"{rooms['open']}/join"))["name"] == "Søndag"


@pytest.mark.parametrize("game", ["murano", "serenissima"])
def test_a_released_record_replays_to_the_same_scores(release, game):
    expected = json.loads(unpacked(release / "expected.json.gz"))
    then = expected["seen"][expected["rooms"][f"finished {game}"]]["Ada"]
    *_, match = replay(read_record((release / f"{game}.json").read_bytes()))
    position = match.position()
    assert (position.finished, [*position.scores], [*position.winners]) == (True, then["scores"], then["winners"])


def archived(person, room):
    """Waits until the background job has counted the game."""
    path = f"/players/{ok(person.api('GET', '/me'))['id']}/games"
    for _ in range(600):
        for each in ok(person.api("GET", path))["items"]:
            if room.endswith(each["room_id"]):
                return each
        time.sleep(0.05)
    raise AssertionError(f"{room} is not in the archive")
