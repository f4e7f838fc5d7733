"""Pages and cookies when a browser changes its user, borrows a seat, or visits two sites."""

import re

import httpx
import pytest
from websockets.exceptions import ConnectionClosed

from app.bootstrap import build_context
from app.settings import Settings
from app.web.cookies import SESSION_COOKIE
from tests.support.accounts import PASSWORD, admin_of, signed_in, unique
from tests.support.clients import PATIENCE, Person, ok, open_room
from tests.support.embedded import serving


@pytest.fixture
def browser(http):
    with httpx.Client(base_url=http.base_url, trust_env=False, timeout=PATIENCE, follow_redirects=True) as client:
        yield client


def post_forms(page):
    """Each form's action and hidden fields."""
    forms = re.findall(r'<form([^>]*method="post"[^>]*)>(.*?)</form>', page.text, re.DOTALL)
    return [
        (
            action[1] if (action := re.search(r' action="([^"]+)"', attributes)) else page.url.path,
            dict(re.findall(r'<input type="hidden" name="(\w+)" value="([^"]*)"', body)),
        )
        for attributes, body in forms
    ]


def test_no_form_or_socket_of_an_old_page_acts_for_the_next_user(http):
    ada, ben = signed_in(http), signed_in(http)
    room = open_room(ada, ben)
    pages = [ada.page(path) for path in ("/", room, "/account", "/notices")]
    ok(ada.api("POST", f"{room}/start"))
    pages += [table := ada.page(room), ada.page(f"{room}/seat")]
    forms = [form for page in pages for form in post_forms(page) if form[0] != room]
    assert {f"{room}/resign", f"{room}/chat", "/account/delete", "/signout"} <= {action for action, _ in forms}
    for action, fields in forms:
        answer = ben.submit(action, **fields)
        assert (answer.status_code, "opened for someone else" in answer.text) == (409, True), action

    assert ben.submit(f"{room}/resign", {"hx-request": "true", "page-user": ada.id}).status_code == 409
    assert Person(http).submit("/solo", page_user=ada.id).status_code == 401
    url = re.search(r'ws-connect="([^"]+)"', table.text)[1].replace("&amp;", "&")
    with ben.socket(url) as socket, pytest.raises(ConnectionClosed, match="4001"):
        socket.recv(PATIENCE)
    assert not ben.look(room)["finished"]
    assert ada.submit(f"{room}/resign", **dict(forms)[f"{room}/resign"]).status_code == 303


def test_a_visitors_page_acts_for_the_guest_that_they_became_but_for_no_account(http, ada, stranger):
    fields = {"page_user": dict(post_forms(stranger.page("/")))["/rooms"]["page_user"], "name": "Ada"}
    assert [each.submit("/rooms", **fields).status_code for each in (ada, signed_in(http))] == [303, 409]


def test_a_kept_guest_is_back_when_the_account_is_signed_out_from_elsewhere(http, browser):
    ada, room = signed_in(http), browser.post("/rooms", data={"name": "Kid"}).url.path
    browser.post("/signin", data={"name": ada.name, "password": PASSWORD, "leave_games": True})
    assert room not in browser.get("/games").text
    ada.submit("/account/everywhere")
    assert room in browser.get("/games").text


def test_my_games_asks_to_sign_in_once_the_session_has_ended(http):
    ada = signed_in(http)
    ada.api("DELETE", "/sessions/current")
    page = ada.page("/games").text
    assert ("You are not signed in" in page, "You have no games yet" in page) == (True, False)


def test_sites_on_two_ports_keep_their_own_cookies_and_one_that_was_given_before(http, ada, browser, tmp_path):
    room = open_room(ada)
    browser.cookies.set(SESSION_COOKIE, ada.cookie["cookie"].partition("=")[2], "127.0.0.1")
    with serving(build_context(Settings(data_dir=tmp_path))) as other:
        there = other.base_url
        browser.get(there.join("/"))
        other_room = browser.post(there.join("/rooms"), data={"name": "Ben"}).url.path
        browser.post(there.join("/signup"), data={"name": "Ben", "password": PASSWORD})
        assert room in browser.get("/games").text
        browser.post("/signup", data={"name": unique("Ada"), "password": PASSWORD})
        browser.post("/signout")
        assert other_room in browser.get(there.join("/games")).text


def test_a_device_that_borrows_a_seat_says_so_on_every_page_about_the_player(http, ada, browser, shared_server):
    room = open_room(ada)
    browser.post(re.search(r"/rooms/\w+/seat/\w+", ada.submit(f"{room}/link").text)[0])
    for path in ("/account", "/signup", "/notices"):
        assert "a seat of <bdi>Ada</bdi>" in browser.get(path).text, path
    for path, form in (("/account/name", {"name": "Eve"}), ("/account/delete", {"sure": "true"})):
        answer = browser.post(path, data=form)
        assert (answer.status_code, "cannot do that for them" in answer.text) == (409, True)
    device_id = dict(post_forms(browser.get("/account")))["/account/forget"]["page_user"]
    assert admin_of(http, shared_server).page(f"/admin/people/{device_id}").headers["location"].endswith(ada.id)
    assert "no longer opens that seat" in browser.post("/account/forget").text
    assert (browser.get(f"{room}/seat").status_code, ada.look(room)["my_seat"]) == (403, 0)


def test_a_renamed_account_is_told_on_its_way_in(http, browser, shared_server):
    ada, name = signed_in(http), unique("Adele")
    admin_of(http, shared_server).submit(f"/admin/people/{ada.id}/rename", name=name, reason="Taken")
    told = browser.post("/signin", data={"name": ada.name, "password": PASSWORD, "then": "/games"})
    assert f"You now sign in as <bdi>{name}</bdi>" in told.text
    ((action, fields),) = post_forms(told)
    games = browser.post(action, data=fields)
    assert (games.url.path, "You now sign in" in games.text) == ("/games", False)


def test_a_deleted_opponent_is_not_a_link(http):
    ada, ben = signed_in(http), signed_in(http)
    room = open_room(ada, ben, rated=True)
    ok(ada.api("POST", f"{room}/start"))
    ada.submit("/account/delete", password=PASSWORD, sure="true")
    page = ben.page(f"/players/{ben.id}").text
    assert ("[deleted]" in page, f"/players/{ada.id}" in page) == (True, False)
    french = http.get(f"/players/{ben.id}", headers=ben.cookie | {"accept-language": "fr"}).text
    assert "<bdi>[supprimé]</bdi>" in french
