"""Cookies and links that a release gave out still work, and the notifications that it queued are still sent.

These tests go through a real server process and SQL, so they hold however the package `app` is arranged.
"""

import asyncio
import gzip
import json
import re
import sqlite3
import time
from contextlib import closing
from datetime import UTC, datetime, timedelta
from types import SimpleNamespace

import asyncpg
import pytest

from tests.promises.issued import (
    HTTPS,
    PASSWORD,
    RELEASES,
    Browser,
    address_of,
    fields_on,
    metric_lines,
    server_for,
    server_key_of,
)
from tests.support.clients import PATIENCE, assert_calm, client_for, ok
from tests.support.receivers import Hook, Inbox, PushKeys

FIXTURES = sorted(RELEASES.glob("*/issued-*.json.gz"))
# Every queued notification is due by then, and no link has expired.
AGE = timedelta(minutes=20)


def aged(sql, written_at):
    """Moves every timestamp, so that the database is `AGE` old whatever today's date is."""
    shift = datetime.now(UTC) - AGE - datetime.fromisoformat(written_at)
    timestamp = r"(?<=')\d{4}-\d\d-\d\d \d\d:\d\d:\d\d[.\d]*(?:[+-]\d\d)?(?=')"
    return re.sub(timestamp, lambda old: (datetime.fromisoformat(old[0]) + shift).isoformat(" ", "microseconds"), sql)


async def load_postgres(url, sql):
    connection = await asyncpg.connect(url)
    await connection.execute(sql)
    await connection.close()


def as_parameter(path):
    """The quick run takes the first release, whose database has the most migrations to go through."""
    marks = () if path.parent == FIXTURES[0].parent else pytest.mark.slow
    return pytest.param(path, id=f"{path.parent.name}-{path.name.split('.')[0]}", marks=marks)


@pytest.fixture(scope="module", params=map(as_parameter, FIXTURES))
def site(request, tmp_path_factory):
    """Today's server on the release's database, in which the webhooks and browsers are this test's."""
    issued, folder = json.loads(gzip.decompress(request.param.read_bytes())), tmp_path_factory.mktemp("issued")
    with Inbox() as inbox, Hook() as hook:
        sql, keys, database = aged(issued["sql"], issued["written_at"]), PushKeys(), {}
        before = [issued["outbox"]["hook"], *issued["outbox"]["push keys"]]
        for old, new in zip(before, [hook.url, keys.p256dh, keys.auth], strict=True):
            assert old in sql
            sql = sql.replace(old, new)
        if "postgres" in request.param.name:
            database["database_url"] = request.getfixturevalue("postgres").new_database()
            asyncio.run(load_postgres(database["database_url"], sql))
        else:
            with closing(sqlite3.connect(folder / "murano.sqlite3")) as connection:
                connection.executescript(sql)
        with server_for(folder, inbox, **database) as server, client_for(server.url) as http:
            yield SimpleNamespace(http=http, inbox=inbox, hook=hook, push_keys=keys, **issued)
        assert_calm(server.output)


def new_device(site):
    """It has given the site's invitation code, and nothing else."""
    cookies = site.cookies["invitation code"]
    return Browser(site.http, {name: value for name, value in cookies.items() if "session" not in name})


def is_known_as(browser, name):
    page = browser.page("/account")
    return page.status_code == 200 and name in page.text


def posted_to(site, path):
    deadline = time.monotonic() + PATIENCE
    while not (posts := [post for post in site.hook.posts if post.path == path]):
        assert time.monotonic() < deadline, f"nothing was posted to {path}"
        time.sleep(0.02)
    return posts[0]


def assert_opens_a_seat(site, link):
    device, room = new_device(site), link.partition("/seat/")[0]
    assert device.page(f"{room}/seat").status_code == 403
    assert device.page(link).status_code == 200
    assert device.post(link).headers["location"] == room
    assert device.page(f"{room}/seat").status_code == 200


def assert_confirms(site, link, name):
    owner = Browser(site.http)
    token = ok(owner.api("POST", "/sessions", name=name, password=PASSWORD), 201)["token"]
    owner.bearer = {"authorization": f"Bearer {token}"}
    assert ok(owner.api("GET", "/me"))["email"] is None
    assert Browser(site.http).page(link).status_code == 200
    Browser(site.http).post(link)
    assert ok(owner.api("GET", "/me"))["email"] == address_of(name)


def assert_resets(site, link, name):
    browser = Browser(site.http)
    assert browser.page(link).status_code == 200
    browser.post(link, password="four galleys at dusk")
    ok(Browser(site.http).api("POST", "/sessions", name=name, password="four galleys at dusk"), 201)


def test_every_release_has_fixtures_for_both_databases():
    assert len(FIXTURES) == 2 * len([*RELEASES.iterdir()]) > 0


def test_session_cookies_still_name_their_owners(site):
    for cookies, name in (("account", "Ada"), ("guest", "Cyrus")):
        assert is_known_as(Browser(site.http, site.cookies[cookies]), name)
    for cookies, name in (("account over https", "Benno"), ("guest over https", "Dorit")):
        assert is_known_as(Browser(site.http, site.cookies[cookies], HTTPS), name)


def test_each_session_cookie_works_alone(site):
    """Another site on the same host may have overwritten the one whose name they share."""
    ticket = new_device(site).cookies
    for name, value in site.cookies["account"].items():
        assert is_known_as(Browser(site.http, ticket | {name: value}), "Ada"), name


def test_signing_out_brings_back_the_guest_whose_games_stayed_behind(site):
    browser = Browser(site.http, site.cookies["account and guest"])
    assert is_known_as(browser, "Leaver")
    browser.post("/signout")
    assert is_known_as(browser, "Stayer")


def test_the_language_and_the_invitation_code_are_remembered(site):
    assert '<html lang="de"' in Browser(site.http, site.cookies["language"]).page("/signin").text
    assert Browser(site.http).page("/").headers["location"].startswith("/welcome")
    assert new_device(site).page("/").status_code == 200


def test_private_links_open_their_seats(site):
    assert_opens_a_seat(site, site.links["seat"])
    assert_opens_a_seat(site, site.links["mailed seat"])


def test_a_confirmation_link_confirms(site):
    assert_confirms(site, site.links["confirm"], "Confirmer")


def test_reset_links_set_a_password(site):
    assert_resets(site, site.links["reset by mail"], "Forgetter")
    assert_resets(site, site.links["reset by command"], "Caller")


def test_unsubscribe_links_know_their_address(site):
    address, one_click = address_of("Quitter"), {"List-Unsubscribe": "One-Click"}
    assert address in Browser(site.http).page(site.links["unsubscribe"]).text
    assert address in Browser(site.http).post(site.links["list-unsubscribe"], **one_click).text


def test_a_return_link_has_the_private_link_mailed(site):
    assert "Returner" in Browser(site.http).page(site.links["return"]).text
    Browser(site.http).post(site.links["return"])
    assert_opens_a_seat(site, site.inbox.wait(address_of("Returner")).path("/seat/"))


def test_queued_notifications_go_out_by_mail_push_and_webhook(site):
    for kind, room in site.outbox["rooms"].items():
        assert room in site.inbox.wait(address_of(kind)).text, kind
        assert room in posted_to(site, f"/webhook/{kind}").json()["text"], kind
        push = posted_to(site, f"/push/{kind}")
        assert room in json.dumps(site.push_keys.read(push)), kind
        assert server_key_of(push) == site.outbox["server key"]
    # Only now, since accepting an invitation withdraws its notifications.
    invited, room = Browser(site.http, site.outbox["invited"]), site.outbox["rooms"]["invitation"]
    accept = f"/games/invitations/{room.rpartition('/')[2]}/accept"
    assert accept in invited.page("/games").text
    invited.post(accept)
    assert invited.page(f"{room}/seat").status_code == 200


def test_queued_mails_go_out_with_links_that_work(site):
    assert_confirms(site, site.inbox.wait(address_of("Newcomer")).path("/confirm/"), "Newcomer")
    assert_resets(site, site.inbox.wait(address_of("Resetter")).path("/reset/"), "Resetter")
    assert_opens_a_seat(site, site.inbox.wait(address_of("Traveller")).path("/seat/"))
    for address, words in site.outbox.get("mails", {}).items():
        assert words in site.inbox.wait(address).text


def test_forms_that_are_read_by_hand_keep_their_fields(site):
    for form in site.forms:
        now = fields_on(Browser(site.http, form["cookies"]), form["path"])
        assert sorted(set(form["fields"]) - now) == [], form["path"]


def test_a_page_left_open_finds_its_rooms_socket(site):
    """That route is in a middleware, so `forms.txt` does not list it."""
    with new_device(site).socket(f"{site.outbox['rooms']['end']}/socket") as socket:
        assert "<" in socket.recv(PATIENCE)


def test_metrics_keep_their_names_types_and_labels(site):
    assert sorted(set(site.metrics) - metric_lines(site.http)) == []
