"""The account's pages, as a browser that keeps its cookies uses them."""

import re
from contextlib import ExitStack

import httpx
import pytest

from app.services.admin import cli_accounts
from tests.support.accounts import PASSWORD, admin_of, another_device, beside, signed_in, unique
from tests.support.clients import PATIENCE, Person, ok, open_room, start_game, without_keys

NEW_PASSWORD = "a lantern on the quay"
A_TURN = ("sail 2 4", "buy factory", "end")


@pytest.fixture
def new_browser(http):
    with ExitStack() as browsers:

        def open_browser(account=None):
            options = {"trust_env": False, "timeout": PATIENCE, "verify": False, "follow_redirects": True}
            browser = browsers.enter_context(httpx.Client(base_url=http.base_url, **options))
            if account is not None:
                assert browser.post("/signin", data={"name": account.name, "password": PASSWORD}).url.path == "/"
            return browser

        yield open_browser


@pytest.fixture
def switch(http, shared_server):
    admin = admin_of(http, shared_server)

    def set_switches(**form):
        # Closing the site closes every socket. From another process that would happen seconds later, in a later test.
        assert admin.submit("/admin/site/admission", **form).status_code == 303

    yield set_switches
    set_switches()


def is_known(browser):
    return browser.get("/account").url.path == "/account"


def rooms_in(page, section):
    part = re.search(rf'<section id="{section}".*?</section>', page, re.DOTALL)
    return re.findall(r'href="(/rooms/\w+)"', part[0]) if part else []


def game_awaiting(person, rival, **choices):
    room = open_room(person, rival, **choices)
    if ok(person.api("POST", f"{room}/start"))["my_seat"] == 1:
        ok(rival.move(room, *A_TURN))
    return room


def test_a_guest_who_signs_up_keeps_their_games_and_opens_them_on_another_device(new_browser):
    phone, laptop, name = new_browser(), new_browser(), unique("Ada")
    room = phone.post("/rooms", data={"name": "Ada"}).url.path
    assert "guest-mark" in phone.get("/account").text

    refused = phone.post("/signup", data={"name": name, "password": "password"})
    assert (refused.status_code, "among the first" in refused.text) == (422, True)
    assert f'value="{name}"' in refused.text
    games = phone.post("/signup", data={"name": name, "password": PASSWORD, "then": "/games"}).text
    assert (rooms_in(games, "not-started"), "guest-mark" in games) == ([room], False)

    assert laptop.post("/signup", data={"name": name.upper(), "password": PASSWORD}).status_code == 409
    games = laptop.post("/signin", data={"name": name.lower(), "password": PASSWORD, "then": "/games"}).text
    assert rooms_in(games, "not-started") == [room]


@pytest.mark.parametrize("someone_elses", [False, True])
def test_signing_in_brings_the_browsers_games_unless_they_are_someone_elses(http, new_browser, someone_elses):
    ada, browser = signed_in(http), new_browser()
    room = browser.post("/rooms", data={"name": "Guest"}).url.path
    browser.post("/signin", data={"name": ada.name, "password": PASSWORD, "leave_games": someone_elses})
    assert (room in browser.get("/games").text) != someone_elses
    browser.post("/signout")
    assert (room in browser.get("/games").text) == someone_elses


def test_signing_in_leads_on_only_within_the_site(http, stranger):
    ada = signed_in(http)
    for then, target in (("/notices", "/notices"), ("//example.org", "/"), ("https://example.org/", "/")):
        assert stranger.submit("/signin", name=ada.name, password=PASSWORD, then=then).headers["location"] == target


def test_signing_out_ends_one_device_a_new_password_the_others_and_everywhere_all(http, new_browser):
    ada = signed_in(http)
    first, second, third = (new_browser(ada) for _ in range(3))
    first.post("/signout")
    assert [is_known(each) for each in (first, second, third)] == [False, True, True]

    assert second.post("/account/password", data={"present": "wrong", "password": NEW_PASSWORD}).status_code == 403
    second.post("/account/password", data={"present": PASSWORD, "password": NEW_PASSWORD})
    assert [is_known(each) for each in (second, third)] == [True, False]

    program = another_device(http, ada.name, NEW_PASSWORD)
    assert "signed out on all your devices" in second.post("/account/everywhere").text
    assert (is_known(second), program.api("GET", "/me").status_code) == (False, 401)


def test_a_wrong_password_and_an_unknown_name_get_the_same_answer(http, stranger):
    names = (signed_in(http).name, unique("Nobody"))
    answers = [stranger.submit("/signin", name=name, password="not the password") for name in names]
    assert [answer.status_code for answer in answers] == [401, 401]
    known, unknown = (without_keys(answer.text).replace(name, "") for answer, name in zip(answers, names, strict=True))
    assert known == unknown
    assert "not the password" not in answers[0].text


def test_without_mail_the_operators_link_resets_a_password_once(http, new_browser, shared_server):
    ada, browser = signed_in(http), new_browser()
    assert "Email is off on this server." in browser.get("/reset").text
    link = beside(shared_server, lambda ctx: cli_accounts.reset_link(ctx, ada.name))

    assert ada.name in browser.get(link).text
    assert browser.post(link, data={"password": "short"}).status_code == 422
    assert "Your password has been changed" in browser.post(link, data={"password": NEW_PASSWORD}).text
    assert ada.api("GET", "/me").status_code == 401
    assert new_browser().post(link, data={"password": PASSWORD}).status_code == 404
    assert another_device(http, ada.name, NEW_PASSWORD).id == ada.id


def test_the_export_is_a_file_of_ones_own_data_and_deleting_leaves_the_rivals_game_whole(http):
    ada, ben = signed_in(http), Person(http, "Ben")
    room = game_awaiting(ada, ben)
    ada.submit(f"{room}/notes", text="my plan")
    ben.submit(f"{room}/notes", text="his plan")
    export = ada.page("/account/export")
    assert (ok(export)["format"], export.headers["content-disposition"].startswith("attachment")) == (1, True)
    assert [each in export.text for each in ("my plan", "his plan", "argon2", ada.token)] == [True, False, False, False]

    assert ada.submit("/account/delete", password=PASSWORD).status_code == 422
    assert ada.submit("/account/delete", password="wrong", sure="true").status_code == 403
    assert ada.submit("/account/delete", password=PASSWORD, sure="true").headers["location"] == "/signin?done=deleted"
    assert ada.api("GET", "/me").status_code == 401
    table = ben.page(room).text
    assert re.search(r"\[deleted\]</bdi>(?! <span)", ben.page("/games").text)
    assert (ben.look(room)["finished"], "[deleted]" in table, ada.name in table) == (True, True, False)


def test_my_games_puts_the_most_pressing_first_counts_them_and_leads_to_the_next(http, ada):
    ben = Person(http, "Ben")
    untimed, slow, pressing = (game_awaiting(ada, ben, turn_seconds=each) for each in (None, 86_400, 43_200))
    page = ada.page("/games").text
    assert rooms_in(page, "waiting-for-you") == [pressing, slow, untimed]
    assert re.findall(r"\d+ \w+ left", page) == ["11 hours left", "2 days left"]
    assert set(rooms_in(ben.page("/games").text, "waiting-for-others")) == {pressing, slow, untimed}
    assert "data-count>3<" in ada.page("/rules").text
    assert re.findall(r'id="(next-\w+)".*\s.*data-count>(\d)', ada.page(slow).text) == [
        ("next-game", "2"),
        ("next-turn", "2"),
    ]

    assert ada.page(f"/games/next?after={pressing.rpartition('/')[2]}").headers["location"] == slow
    for room in (pressing, slow, untimed):
        assert ada.page("/games/next").headers["location"] == room
        ok(ada.api("POST", f"{room}/resign"))
    assert (ada.page("/games/next").headers["location"], ok(ada.page("/games/waiting"))) == ("/games", [])


def test_a_past_opponent_is_invited_by_name_and_can_accept_or_block(http):
    _, host, friend = start_game(http)
    name = ok(friend.api("GET", "/me"))["name"]
    first, second = open_room(host), open_room(host)
    refused = host.submit(f"{first}/invitations", {"hx-request": "true"}, name="Zed").text
    assert ("You have not played with anyone named" in refused, 'value="Zed"' in refused) == (True, True)
    for room in (first, second):
        assert host.submit(f"{room}/invitations", name=name).headers["location"] == room
    assert sorted(rooms_in(friend.page("/games").text, "invited")) == sorted([first, second])

    assert friend.submit(first.replace("/rooms", "/games/invitations") + "/accept").headers["location"] == first
    friend.submit(second.replace("/rooms", "/games/invitations") + "/decline", block="true")
    assert (friend.look(first)["my_seat"], rooms_in(friend.page("/games").text, "invited")) == (1, [])
    assert "Declined" in host.page(second).text
    assert "Blocked players" in friend.page("/account").text
    friend.submit("/account/unblock", player=host.id)
    assert "Blocked players" not in friend.page("/account").text


def test_only_guests_are_marked_at_the_table_and_in_the_chat(http, ada):
    ben = signed_in(http)
    room = game_awaiting(ada, ben)
    for person in (ada, ben):
        person.submit(f"{room}/chat", text="hello")
    assert re.findall(r'<bdi>([^<]*)</bdi> <span class="guest-mark">', ben.page(room).text) == ["Ada", "Ada"]


def test_a_site_for_accounts_leads_a_stranger_and_a_guest_in_and_back_to_their_room(ada, new_browser, switch):
    room, browser = open_room(ada), new_browser()
    switch(accounts_required=True)
    assert ada.page(room).headers["location"].startswith("/signup?then=")
    assert ada.page("/account/export").status_code == 200
    door = browser.get(room).url
    assert (door.path, door.params["then"]) == ("/signin", room)
    assert browser.post("/signup", data={"name": unique("Ben"), "password": PASSWORD, "then": room}).url.path == room


def test_a_site_with_a_code_asks_only_newcomers_for_it(ada, new_browser, switch):
    room, browser = open_room(ada), new_browser()
    switch(code="Blue Glass")
    assert (ada.page(room).status_code, browser.get(room).url.path) == (200, "/welcome")
    assert browser.post("/signup", data={"name": unique("Ben"), "password": PASSWORD}).status_code == 401
    assert browser.post("/welcome", data={"code": "red glass", "then": room}).status_code == 403
    assert browser.post("/welcome", data={"code": " blue  glass", "then": room}).url.path == room
