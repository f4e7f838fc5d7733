"""Both games in WebKit and Firefox: some turns are played, also on a shared device, and marks show in pixels."""

import time

import httpx
import pytest
from PIL import ImageChops, ImageStat
from selenium.webdriver.common.actions.action_builder import ActionBuilder
from selenium.webdriver.support.wait import WebDriverWait

from app.web.cookies import SESSION_COOKIE
from tests.browser.test_pass_and_play import GOLD, RECRUIT
from tests.support import webdrivers
from tests.support.clients import PATIENCE
from tests.support.forked_server import SeededServer

pytestmark = pytest.mark.slow

MOST_HINTS = 120
DOUBLE_CLICK_SECONDS = 0.55
PAINT_SECONDS, MOST_PICTURES = 0.4, 30
# A mark changes at least this many pixels, each by a clear step of brightness.
LEAST_PIXELS, LEAST_STEP = 80, 24
# What a player clicks on the board to sail.
SAILING = {"murano": '.voyage.free[role="button"]:not(.idle)', "serenissima": '#reach [role="button"]'}
_NO_MOTION = """const sheet = document.styleSheets[0];
    const rule = "*, ::before, ::after { animation: none !important; transition: none !important }";
    sheet.insertRule(rule, sheet.cssRules.length)"""
_STILL = """document.getAnimations().forEach((each) => each.finish());
    requestAnimationFrame(() => requestAnimationFrame(arguments[0]));"""
_UNMARK = "for (const each of document.querySelectorAll(`#board .${arguments[0]}`)) each.classList.remove(arguments[0])"
_CENTRE = """const element = document.querySelector(arguments[0]);
    element.scrollIntoView({ block: "nearest" });
    const box = element.getBoundingClientRect();
    return [box.x + box.width / 2, box.y + box.height / 2].map(Math.round);"""
_BOX = (
    "const box = document.getElementById('board').getBoundingClientRect(); return [box.x, box.y, box.right, box.bottom]"
)


@pytest.fixture(scope="module", params=["webkit", "firefox"])
def engine(request):
    programs = request.getfixturevalue(f"{request.param}_programs")
    with getattr(webdrivers, request.param)(*programs) as (session, picture):
        session.set_window_size(1366, 760)
        yield session, picture


@pytest.fixture
def site(tmp_path):
    with SeededServer(tmp_path, bot_pause_seconds="0") as server:
        yield server
    assert "Traceback" not in server.output


class Page:
    def __init__(self, driver, url):
        self.driver = driver
        driver.get(f"{url}/healthz")
        driver.delete_all_cookies()

    def has(self, selector):
        return self.driver.execute_script("return !!document.querySelector(arguments[0])", selector)

    def wait_for(self, selector):
        WebDriverWait(self.driver, PATIENCE, 0.1).until(lambda _: self.has(selector), f"No {selector}")

    def point_at(self, selector):
        """By coordinates, because WebKit's driver takes no SVG element as a target."""
        actions = ActionBuilder(self.driver, duration=0)
        actions.pointer_action.move_to_location(*self.driver.execute_script(_CENTRE, selector))
        return actions

    def click(self, selector):
        # The table ignores the second half of a double click.
        time.sleep(DOUBLE_CLICK_SECONDS)
        self.wait_for("body:not(:has(.click-shield))")
        actions = self.point_at(selector)
        actions.pointer_action.click()
        actions.perform()

    def text(self, selector):
        return self.driver.execute_script("return document.querySelector(arguments[0]).textContent", selector)


class SharedDevice(Page):
    """A new game of two, started from the front page."""

    def __init__(self, driver, url, game):
        super().__init__(driver, url)
        driver.get(f"{url}/?game={game}")
        self.press(".pass-and-play .primary")

    def press(self, *selectors):
        for selector in selectors:
            self.wait_for(selector)
            self.click(selector)

    def wait_for_curtain(self):
        self.wait_for("body[data-connected]:not(.leaving) #curtain.mine")

    def lift(self):
        """Gives the name of the player who lifts the curtain."""
        self.wait_for_curtain()
        name = self.text("#curtain-text bdi")
        self.press("#curtain .primary")
        self.wait_for("body[data-connected] #prompt.mine")
        assert self.text(".player.me bdi") == name
        return name


class Table(Page):
    """One player's page, in a new game against a bot."""

    def __init__(self, driver, picture, url, game):
        super().__init__(driver, url)
        self._picture = picture
        with httpx.Client(base_url=f"{url}/api/v1", trust_env=False, timeout=PATIENCE) as api:
            token = api.post("/guests", json={"name": "Ada"}).json()["token"]
            api.headers["authorization"] = f"Bearer {token}"
            room = api.post("/rooms", json={"game": game, "seats": 2}).json()["id"]
            api.post(f"/rooms/{room}/bots", json={"level": "normal"}).raise_for_status()
            api.post(f"/rooms/{room}/start").raise_for_status()
        driver.add_cookie({"name": SESSION_COOKIE, "value": token})
        driver.get(f"{url}/rooms/{room}")
        self.wait_for("body[data-connected] #prompt.mine")
        driver.execute_script(_NO_MOTION)

    def play(self, selector):
        seq = self.driver.execute_script("return document.getElementById('page-seq').value")
        self.click(selector)
        self.wait_for(f'#page-seq:not([value="{seq}"])')
        self.wait_for("body:has(#hint[hidden]) #prompt.mine")

    def ask_for_hint(self):
        self.click("#ask-hint")
        self.wait_for("#hint:not([hidden])")

    def follow_hints_until(self, selector):
        for _ in range(MOST_HINTS):
            if self.has(selector):
                return
            self.ask_for_hint()
            if self.has(selector):
                return
            self.play('#hint [name="move"]')
        pytest.fail(f"The game never came to {selector}")

    def board(self):
        """In shades of grey, once it has stopped changing."""
        self.driver.execute_async_script(_STILL)
        box, earlier = self.driver.execute_script(_BOX), None
        for _ in range(MOST_PICTURES):
            time.sleep(PAINT_SECONDS)
            if (picture := self._picture().crop(box).convert("L")) == earlier:
                return picture
            earlier = picture
        pytest.fail("The board keeps changing.")

    def shows(self, mark):
        """Whether the board's pixels change when the mark is taken off."""

        def has_changed(_):
            return sum(ImageChops.difference(marked, self.board()).histogram()[LEAST_STEP:]) >= LEAST_PIXELS

        marked = self.board()
        self.driver.execute_script(_UNMARK, mark)
        # A slow machine may paint late, so look a few times.
        return any(map(has_changed, range(3)))


@pytest.mark.parametrize("game", SAILING)
def test_turns_can_be_played_and_each_mark_shows(engine, site, game):
    table = Table(*engine, site.url, game)
    assert ImageStat.Stat(table.board()).mean[0] > 120, "The board is dark."

    table.follow_hints_until(SAILING[game])
    table.play(SAILING[game])

    table.follow_hints_until("#board .advised")
    assert not table.shows("no-such-mark")
    assert table.shows("advised")
    table.play('#hint [name="move"]')

    table.follow_hints_until("#board .missed")
    assert table.shows("missed")

    table.point_at("#log .missed [data-at]:not([data-minor])").perform()
    table.wait_for("#board .pointed")
    assert table.shows("pointed")


def test_a_shared_device_shows_a_card_only_to_its_player(engine, site):
    device = SharedDevice(engine[0], site.url, "murano")
    first = device.lift()
    entries = device.driver.execute_script("return history.length")
    device.press(RECRUIT, '#prompt [value="recruit"]', ".offer .card")
    device.wait_for("#hand .card")
    card = device.text("#hand .card-text")
    device.press('#prompt [value="end"]')

    device.wait_for_curtain()
    assert card not in device.text("body")
    assert device.lift() != first
    assert card not in device.text("body")
    device.press(GOLD, '#prompt [value="end"]')

    assert device.lift() == first
    assert device.text("#hand .card-text") == card
    assert device.driver.execute_script("return history.length") == entries


def test_a_shared_device_keeps_a_bid_sealed(engine, site):
    device = SharedDevice(engine[0], site.url, "serenissima")
    first = device.lift()
    device.press('[data-raise="100"]', '#bid [value="bid 100"]')

    second = device.lift()
    assert (second != first, device.text("#bid output span")) == (True, "0")
    assert "You bid" not in device.driver.page_source
    device.press('#bid [value="bid 0"]')

    assert device.lift() == first
    device.press('#prompt [value="place 2"]')
    assert device.lift() == second
    device.press('#prompt [value="end"]')
    assert device.lift() == first
