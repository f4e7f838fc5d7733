"""Every kind of page, with awkward names: axe-core finds nothing, and nothing sticks out of the screen."""

import pytest
from axe_playwright_python.sync_playwright import Axe
from playwright.sync_api import expect

from tests.browser.seats import connected, excuse
from tests.support.accounts import PASSWORD, unique

AWKWARD_NAMES = ("W" * 40, "عبد الرحمن بن محمد بن خلدون الحضرمي", "<b>李</b> 🎭", "Z" + "\u0301\u0316" * 15)
WCAG = {"runOnly": ["wcag2a", "wcag2aa", "wcag21a", "wcag21aa", "wcag22aa"], "resultTypes": ["violations"]}
# The whole report takes longer to hand over than to make.
_VIOLATIONS = """async (options) => (await axe.run({ exclude: [".sprite"] }, options)).violations
    .flatMap((each) => each.nodes.map((node) => `${each.id}: ${node.html.slice(0, 150)}`))"""
_STICKING_OUT = """() => [...document.querySelectorAll("main, main :is(.panel, .sheet, .button, h1)")]
    .filter((each) => each.checkVisibility())
    .filter((each) => each.getBoundingClientRect().left < -1 || each.getBoundingClientRect().right > screen.width + 1)
    .map((each) => each.outerHTML.slice(0, 80))"""

LOOKS = pytest.mark.parametrize(
    "look",
    [
        pytest.param({"color_scheme": "light"}, id="light desktop in English"),
        pytest.param({"color_scheme": "dark", "phone": True, "locale": "de"}, id="dark phone in German"),
    ],
)


def faults_of(page):
    if not page.evaluate("'axe' in window"):
        page.evaluate(Axe().axe_script)
    faults = page.evaluate(_VIOLATIONS, WCAG)
    if page.evaluate("document.documentElement.scrollWidth") > page.viewport_size["width"]:
        faults.append("it scrolls sideways")
    return faults + page.evaluate(_STICKING_OUT)


@LOOKS
@pytest.mark.slow
def test_the_pages_around_the_table(server, new_page, new_game, complaints, look):
    page = new_page(**look)
    for path in ("/rules", "/records", "/nowhere", "/signin", "/"):
        page.goto(server.url + path)
        assert faults_of(page) == [], path
    page.locator(".new-room [name=name]").fill(AWKWARD_NAMES[0])
    page.locator(".new-room > details > summary").click()
    assert faults_of(page) == []
    page.locator(".new-room .button").click()
    connected(page).locator('[name="level"]').first.click()
    expect(page.locator(".pill.bot")).to_be_visible()
    assert faults_of(page) == []

    friend = new_page(**look)
    friend.goto(page.url)
    assert faults_of(friend) == []
    page.goto(page.url + "/seat")
    assert faults_of(page) == []
    page.locator("form .primary").click()
    assert faults_of(page) == []
    friend.goto(page.locator("#private-link").input_value())
    assert faults_of(friend) == []
    page.goto(f"{server.url}/signup?then=/account")
    assert faults_of(page) == []
    page.locator("[name=name]").fill(unique("W" * 33))
    page.locator("[name=password]").fill(PASSWORD)
    page.locator("form .primary").click()
    page.locator(".account summary").click()
    assert faults_of(page) == []
    for path in ("/games", "/"):
        page.goto(server.url + path)
        assert faults_of(page) == [], path
    page.locator(".solo .primary").click()
    expect(page.locator("#guide")).to_be_visible()
    assert faults_of(page) == []
    excuse(complaints, "404")


@LOOKS
@pytest.mark.slow
def test_the_table_from_its_opening_to_its_score_sheet(new_game, look):
    game = new_game(*AWKWARD_NAMES)
    page = game.page(0, **look)
    assert faults_of(page) == []

    for verb in ("keep", "lay", "moor", "build"):
        game.leave(page)
        room = game.play_until(lambda room, verb=verb: any(move.startswith(verb) for move in room["legal_moves"]))
        assert faults_of(game.seat(page, room["my_seat"])) == [], verb

    game.leave(page)
    game.play_until(lambda room: False)
    assert faults_of(game.seat(page, 0)) == []
    if "phone" not in look:
        assert page.evaluate("document.documentElement.scrollHeight") == 900
    page.locator('[aria-controls="chat-panel"]').click()
    page.locator('#chat-form [name="text"]').fill("W" * 500)
    page.keyboard.press("Enter")
    expect(page.locator(".words")).to_be_visible()
    assert faults_of(page) == []
    page.goto(f"{game.url}/history/200")
    assert faults_of(page) == []
