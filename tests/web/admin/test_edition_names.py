"""An edition's names stay text in hints, mails, CSV, the inspector and reviews. This has its own server, with mail."""

import csv
import re
from html import unescape

import pytest

from app.domain.editions.export import export_edition
from app.domain.editions.reading import check_edition, shipped_editions
from app.services.gameplay.records import file_of
from tests.support.accounts import PASSWORD, admin_of, signed_in
from tests.support.clients import Person, assert_calm, client_for, frames_until, ok, open_room
from tests.support.forked_server import ForkedServer
from tests.support.random_editions import random_game, random_setup
from tests.support.receivers import Inbox, trusted_by_servers

pytestmark = pytest.mark.slow

NAME = "=1+1 <b>{x}</b> {0} %s"
ESCAPED = "=1+1 &lt;b&gt;{x}&lt;/b&gt; {0} %s"


def hostile(edition):
    data = shipped_editions()[edition].data | {"id": f"odd-{edition}", "name": NAME}
    for table in ("islands", "characters", "specials"):
        for each in data.get(table, {}).values():
            each["name"] = NAME
    return check_edition(data)


@pytest.fixture(scope="module")
def inbox():
    with Inbox("smtp+starttls") as inbox:
        yield inbox


@pytest.fixture(scope="module")
def site(inbox, tmp_path_factory):
    settings = {"smtp_url": inbox.url, "notice_delay_seconds": "0"}
    with (
        trusted_by_servers(),
        ForkedServer(tmp_path_factory.mktemp("names"), **settings) as server,
        client_for(server.url) as http,
    ):
        admin = admin_of(http, server)
        for edition in ("lagoon", "mediterranean"):
            http.post("/admin/editions", files={"file": export_edition(hostile(edition))}, headers=admin.cookie)
        yield http, admin
    assert_calm(server.output)


def html(response):
    assert response.status_code == 200, response.text
    assert "<b>{x}" not in response.text
    return response.text


def with_address(http, inbox, person, address, **proof):
    ok(person.api("PATCH", "/me", email=address, **proof))
    assert http.post(inbox.wait(address).path("/confirm/")).status_code == 200
    return person


def assert_names_it(mail):
    assert NAME in mail.text
    assert ESCAPED in mail.html
    assert "<b>{x}" not in mail.html


def test_a_hint_names_the_island_and_the_card(site):
    ada = Person(site[0], "Ada")
    room = open_room(ada, edition="odd-lagoon")
    ok(ada.api("POST", f"{room}/bots", level="easy"))
    ok(ada.api("POST", f"{room}/start"))
    for _ in range(30):
        with ada.live(room) as live:
            frames_until(live, lambda frame: '"legal_moves":["' in frame)
        hint = html(ada.submit(f"{room}/hint"))
        if ESCAPED in hint:
            break
        moves = unescape(re.search(r'name="move" value="([^"]+)"', hint)[1])
        assert ada.submit(f"{room}/moves", seq=ada.look(room)["seq"], move=moves).status_code == 303
    assert ESCAPED in hint


def test_an_invitations_mail_names_the_edition_and_its_house_rules(site, inbox):
    http, _ = site
    host, rival = signed_in(http), with_address(http, inbox, signed_in(http), "rival@example.org", password=PASSWORD)
    terms = {"game": "murano", "seats": 2, "edition": "odd-lagoon", "options": {"leave_out": ["poet"]}}
    ok(host.api("POST", "/challenges", players=[rival.id], terms=terms), 201)
    mail = inbox.wait("rival@example.org")
    assert_names_it(mail)
    assert f"Left out: {NAME}" in mail.text


def test_a_turns_mail_and_the_inspector_name_the_island(site, inbox):
    http, admin = site
    people = {name: Person(http, name) for name in ("Ada", "Ben")}
    room = open_room(*people.values(), edition="odd-lagoon")
    first, second = (people[seat["name"]] for seat in ok(people["Ada"].api("POST", f"{room}/start"))["seats"])
    with_address(http, inbox, second, "second@example.org")
    ok(first.move(room, "sail 7 8", "pave"))
    ok(first.move(room, "lay donato-b2", "end"))
    mail = inbox.wait("second@example.org")
    assert_names_it(mail if NAME in mail.text else inbox.wait("second@example.org"))

    ok(second.move(room, "sail 2 3", "recruit"))
    inspector = room.replace("/rooms", "/admin/games")
    for query in ("", "?eyes=1", "?eyes=all", "?eyes=all&move=3"):
        assert ESCAPED in html(admin.page(inspector + query))
    assert admin.submit(f"{inspector}/verify").status_code == 200
    assert admin.page(f"{inspector}/record").json()["edition_file"]["name"] == NAME


@pytest.mark.parametrize("edition", ["odd-lagoon", "odd-mediterranean"])
def test_a_trial_has_the_drafts_name_in_the_csv_and_the_inspector(site, edition):
    _, admin = site
    draft = admin.submit("/admin/drafts", edition=edition, same_id=True).headers["location"]
    version = re.search(r'name="version" value="(\w+)"', html(admin.page(draft)))[1]
    room = admin.submit(f"{draft}/try", version=version, seats=2, level="easy").headers["location"]

    rows = csv.DictReader(admin.page("/admin/games.csv").content.decode("utf-8-sig").splitlines())
    assert [row["name"] for row in rows if room.endswith(row["id"])] == [f"'{NAME}"]
    for path in (room, room.replace("/rooms", "/admin/games"), "/admin/games", "/admin/audit"):
        html(admin.page(path))


def test_only_an_admin_can_play_on_from_a_record_in_an_edition_that_the_site_lacks(site):
    http, admin = site
    ada, record = Person(http, "Ada"), random_game(random_setup(0, "serenissima"))[0]
    content = file_of(record).model_dump_json(exclude_none=True)
    upload = http.post("/records", files={"record": content}, headers=ada.cookie).headers["location"]

    def play_on(person):
        return person.submit(f"{upload.removesuffix('/0')}/review/play", move=5, seat=0, level="easy")

    refused = play_on(ada)
    assert (refused.status_code, "only an admin can play on" in refused.text) == (409, True)
    # The admin's game brings the edition to the site.
    for person in (admin, ada):
        room = play_on(person).headers["location"]
        assert person.look(room)["edition"] == "random-0"
