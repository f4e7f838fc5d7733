"""Repeated clicks, slow and broken networks, and an upgrade under an open page."""

import re

import pytest
from playwright.sync_api import expect

from tests.browser.players import seq_of
from tests.browser.seats import Game, connected, excuse
from tests.support.accounts import PASSWORD, unique

SOCKET = re.compile("socket")
# Serenissima's first round, up to the first player's turn to land, with wine and three sailors at Ragusa.
TO_RAGUSA = [
    *("bid 100", "bid 0", "place 1", ["load 1", *["shift sailor garrison 1"] * 2, "end"], "end"),
    *("sail 1 ragusa", "end", "end"),
]


@pytest.fixture
def at_ragusa(server, new_page):
    game = Game(server, new_page, ("Ada", "Bruno"), "serenissima")
    game.play(*TO_RAGUSA)
    yield game
    game.api.close()


def moves_of(game):
    return [entry["move"] for entry in game.room()["log"]]


def centre(target):
    box = target.bounding_box()
    return box["x"] + box["width"] / 2, box["y"] + box["height"] / 2


def without_websockets(page):
    page.route_web_socket(SOCKET, lambda socket: socket.close())
    page.reload()
    return connected(page)


def with_shields_held(page):
    """The click guard's shield then stays until the next one, so that no test has to be quicker than it."""
    page.evaluate("() => { Element.prototype.animate = () => ({}); }")
    return page


def test_the_table_works_where_websockets_are_blocked(new_game):
    game = new_game()
    page = without_websockets(game.page(1))

    game.play("sail 0 1", "pass", "end")
    expect(page.locator("#prompt.mine")).to_be_visible()
    with page.expect_response(re.compile("/moves$")):
        page.locator("#to-4").click()

    expect(page.get_by_role("button", name="End turn")).to_be_visible()
    expect(page.get_by_text("Connection lost")).to_be_hidden()
    assert game.room()["seq"] == seq_of(page) == 5


@pytest.mark.slow
def test_the_table_polls_behind_a_proxy_that_also_holds_streams_back(new_game):
    game = new_game()
    page = game.page(1)
    page.route(lambda url: "/socket" in url and "poll" not in url, lambda route: None)
    without_websockets(page)

    game.play("sail 0 1", "pass", "end")

    expect(page.locator("#prompt.mine")).to_be_visible()


@pytest.mark.slow
def test_a_move_made_offline_is_promised_and_played_once(new_game, complaints):
    game = new_game()
    page = game.page(0)
    page.context.set_offline(True)

    page.locator("#to-4").click()
    expect(page.locator("#toast")).to_contain_text("your move is sent when the connection is back")
    page.context.set_offline(False)

    expect(page.get_by_role("button", name="End turn")).to_be_visible()
    expect(page.locator("#toast")).to_be_empty()
    assert game.room()["seq"] == 2
    excuse(complaints, "ERR_INTERNET_DISCONNECTED", "WebSocket", "[object Event]")


@pytest.mark.slow
def test_undo_pressed_twice_before_the_answer_goes_back_two_steps(new_game):
    game = new_game()
    game.play("sail 0 1", "sail 2 3", "pass")
    page = game.page(0)

    page.locator(".undo").evaluate("undo => { undo.click(); undo.click(); }")

    expect(page.locator("#page-seq")).to_have_value("6")
    assert moves_of(game) == ["sail 0 1"]


@pytest.mark.slow
def test_a_second_click_does_not_hit_the_button_that_the_first_brought_up(at_ragusa):
    page = with_shields_held(at_ragusa.page(0))
    before = moves_of(at_ragusa)

    for label, next_label in (("Take Ragusa with 1 sailor", "Put 1 sailor ashore"), ("Done landing", "Done selling")):
        spot = centre(page.get_by_role("button", name=label))
        page.mouse.click(*spot)
        expect(page.get_by_role("button", name=next_label)).to_be_visible()
        page.mouse.click(*spot)

    expect(page.locator("#toast")).to_be_empty()
    assert moves_of(at_ragusa) == [*before, "land 1", "end"]


@pytest.mark.slow
def test_leaving_a_possible_sale_asks_first(at_ragusa):
    at_ragusa.play("end")
    page = at_ragusa.page(0)
    seq = seq_of(page)

    page.get_by_role("button", name="Done selling").dblclick()
    expect(page.locator("#toast")).to_contain_text("You can still sell cargo")
    assert at_ragusa.room()["seq"] == seq
    page.get_by_role("button", name="Done selling").click()

    expect(page.locator("#page-seq")).to_have_value(str(seq + 1))


@pytest.mark.slow
def test_sign_up_works_when_the_browser_drops_the_first_answer(server, new_page):
    page, name = new_page(), unique("Ada")
    page.goto(f"{server.url}/signup")
    page.locator('[name="name"]').fill(name)
    page.locator('[name="password"]').fill(PASSWORD)
    first_click = """form => fetch(form.action, {
        method: "POST", body: new URLSearchParams(new FormData(form)), credentials: "omit", redirect: "manual",
    }).then((response) => response.type)"""

    assert page.locator("main form").evaluate(first_click) == "opaqueredirect"
    page.get_by_role("button", name="Create my account").click()

    expect(page.locator(".my-name")).to_contain_text(name)


@pytest.mark.slow
def test_a_page_from_before_an_upgrade_reloads(new_game):
    game = new_game()
    page = game.page(0)
    page.add_init_script("""document.addEventListener("readystatechange", () => {
        sessionStorage.loads = Number(sessionStorage.loads ?? 0) + 1;
        if (sessionStorage.loads === "1") document.documentElement.dataset.version = "old";
    }, { once: true })""")

    page.goto(game.url, wait_until="commit")

    expect(page.locator('html:not([data-version="old"]) body[data-connected]')).to_be_attached()
    assert page.evaluate("sessionStorage.loads") == "2"


@pytest.mark.slow
def test_a_page_goes_back_to_a_websocket_once_one_gets_through(new_game):
    game = new_game()
    page = game.page(0)
    streams, working = [], []
    page.on("request", lambda request: "/socket" in request.url and streams.append(request))

    def block_until_the_page_has_fallen_back(socket):
        if streams:
            working.append(socket.connect_to_server())
        else:
            socket.close()

    page.route_web_socket(SOCKET, block_until_the_page_has_fallen_back)
    with page.expect_event("requestfailed", lambda request: request in streams):
        page.reload()
    game.play("sail 0 1")

    expect(page.locator("#page-seq")).to_have_value("2")
    # The first only tried the way.
    assert (len(streams), len(working)) == (1, 2)


@pytest.mark.slow
def test_a_second_click_does_not_hit_the_page_that_a_form_leads_to(server, new_page):
    page = new_page()
    page.add_init_script("Date.now = () => 1; Element.prototype.animate = () => ({});")
    page.goto(server.url)
    page.get_by_label("Your name").fill("Ada")
    button = page.get_by_role("button", name="Create a room")
    button.scroll_into_view_if_needed()
    spot = centre(button)

    page.mouse.click(*spot)

    page.wait_for_url(re.compile("/rooms/"))
    assert page.evaluate("([x, y]) => document.elementFromPoint(x, y).className", spot) == "click-shield"
