"""What users stored with a release opens, whole, in every later one, and their games go on."""

import asyncio
import gzip
import json
import random
import tomllib
from datetime import UTC, datetime, timedelta

import asyncpg
import pytest

from app.bootstrap import build_context
from app.commands.backup import restore
from app.domain.editions.reading import read_edition
from app.domain.record import replay
from app.services.gameplay.records import file_of, read_record
from app.settings import Settings
from tests.promises.club import ADMIN, draft_version, eventually, play_until, resign_one, running_rooms
from tests.promises.issued import PASSWORD, RELEASES, Browser, fields_on
from tests.promises.stored import ADDRESS, NOTICE_DELAY
from tests.promises.tables import empty_tables
from tests.support.clients import Person, ok
from tests.support.embedded import serving
from tests.support.receivers import Inbox

PINS = sorted(RELEASES.iterdir(), key=lambda folder: [int(part) for part in folder.name.split(".")])
# The first pin was made before every table had to have rows.
EMPTY_IN_THE_FIRST = {
    "attempts",
    "banner",
    "errors",
    "invitation_blocks",
    "messages",
    "mutes",
    "notes",
    "orders",
    "reports",
    "uploads",
}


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


def ways_back():
    """The quick run restores only the first release's backup."""
    for release in PINS:
        yield pytest.param(release, from_its_database, id=f"{release.name}-database")
        marks = () if release == PINS[0] else pytest.mark.slow
        yield pytest.param(release, from_its_backup, id=f"{release.name}-backup", marks=marks)


@pytest.mark.parametrize(("release", "bring_back"), list(ways_back()))
def test_a_released_site_opens_whole_and_plays_on(release, bring_back, database_environment, tmp_path, slow):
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
            if release != PINS[0]:
                assert_the_clubs_files_open(expected["club"])
                assert_the_club_is_whole(http, expected["club"])
                if slow:
                    assert_the_club_goes_on(http, expected["club"])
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


def assert_the_clubs_files_open(club):
    answers = {path: answer for _, path, answer in club["calls"]}
    for room, then in club["records"].items():
        record = read_record(json.dumps(then).encode())
        *_, match = replay(record)
        position = match.position(left_to_bot=record.left_to_bot)
        assert [[*position.scores], [*position.winners]] == [answers[room]["scores"], answers[room]["winners"]]
        assert holds(file_of(record).model_dump(), then)
    # A file with the id of an edition that ships is refused if that edition has changed.
    for edition, text in club["editions"].items():
        assert read_edition(text.encode()).id == edition


def assert_the_club_is_whole(http, club):
    people = {name: Browser(http, cookies).with_token() for name, cookies in club["cookies"].items()}
    for name, path, then in club["calls"]:
        now = ok(people[name].api("GET", path))
        if path == "/editions":
            # Later versions may ship more.
            now["items"] = [each for each in now["items"] if each["id"] in club["editions"]]
        assert holds(now, then), path
    for name, path, words in club["pages"]:
        page = people[name].page(path)
        assert (page.status_code, words in page.text) == (200, True), path
    for room, then in club["records"].items():
        assert holds(ok(people["Dora"].api("GET", f"{room}/record")), then), room
    for path, then in club["downloads"].items():
        assert holds(tomllib.loads(people[ADMIN].page(path).text), then), path
    for path, then in club["fields"].items():
        assert set(then) - fields_on(people["Dora"], path) == set(), path
    # The hour for which the site was down is charged to nobody.
    time_left = people["Dora"].look(club["rooms"]["running on a game clock"])["time_left"]
    assert time_left == pytest.approx(club["time left"], abs=600)


def assert_the_club_goes_on(http, club):
    people = {name: Browser(http, cookies).with_token() for name, cookies in club["cookies"].items()}
    admin, rooms = people[ADMIN], club["rooms"]
    for room in (room for label, room in rooms.items() if label.startswith("running")):
        before = admin.look(room)
        players, goal = [people[seat["name"]] for seat in before["seats"]], before["seq"] + 3
        assert play_until(room, players, lambda seen, goal=goal: seen["seq"] >= goal, random.Random(1))["seq"] >= goal

    device, room = club["device"], rooms["on one device"]
    seq = admin.look(room)["seq"]
    for cookies, after in (("lowered", seq), ("lifted", seq + 1)):
        Browser(http, device[cookies]).submit(f"{room}/moves", seq=seq, move=device["move"])
        assert admin.look(room)["seq"] == after, cookies

    assert ok(people["Fay"].api("POST", f"{rooms['challenge']}/join"))["status"] == "playing"
    assert ok(people["Emil"].api("POST", f"{rooms['changed terms']}/agree"))["consent_needed"] == []
    assert people["Fay"].api("POST", f"{rooms['changed terms']}/join").status_code == 403

    draft = club["drafts"]["in forms"]
    admin.post(f"{draft}/publish", version=draft_version(admin, draft))
    assert "next-box" in [each["id"] for each in ok(admin.api("GET", "/editions"))["items"]]

    def have_ended():
        tournaments = [ok(admin.api("GET", path)) for path in club["tournaments"].values()]
        for room in (room for each in tournaments for room in running_rooms(each)):
            resign_one(room, people)
        return all(each["status"] == "finished" for each in tournaments)

    eventually(have_ended)
    assert ok(people["Hal"].api("POST", f"{club['tournaments']['second season']}/seasons"))["season"] == 3


def test_the_newest_pin_has_rows_in_every_table():
    assert empty_tables(PINS[-1]) == (EMPTY_IN_THE_FIRST if len(PINS) == 1 else set())


@pytest.mark.parametrize("release", PINS, ids=lambda folder: folder.name)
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
    return eventually(
        lambda: [each for each in ok(person.api("GET", path))["items"] if room.endswith(each["room_id"])]
    )[0]
