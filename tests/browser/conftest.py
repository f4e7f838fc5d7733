import pytest
from playwright.sync_api import expect

from tests.browser.page_pool import PagePool
from tests.browser.seats import Game
from tests.support.chromium import launched
from tests.support.forked_server import ForkedServer

PATIENCE_MS = 30_000
DESKTOP = {"viewport": {"width": 1440, "height": 900}}
PHONE = {"viewport": {"width": 390, "height": 844}, "has_touch": True, "is_mobile": True}

expect.set_options(timeout=PATIENCE_MS)


# Playwright runs an event loop of its own, which must be gone before any async test starts.
@pytest.fixture(scope="package")
def browser(chromium_program):
    with launched(chromium_program) as browser:
        yield browser


@pytest.fixture(scope="package")
def server(tmp_path_factory, browser):
    with ForkedServer(tmp_path_factory.mktemp("browser"), bot_pause_seconds="0") as server:
        yield server
    assert "Traceback" not in server.output


@pytest.fixture(scope="package")
def page_pool(browser, server):
    with pytest.MonkeyPatch.context() as patch:
        yield PagePool(browser, server.url, PATIENCE_MS, patch)


@pytest.fixture
def complaints(page_pool):
    """Console errors, script errors and policy violations. A test that expects some takes them out."""
    page_pool.complaints = found = []
    yield found
    assert found == []


@pytest.fixture
def new_page(page_pool, complaints, slow):
    """Opens a page in a browser context of its own: another person, or another device."""

    def open_page(phone=False, **options):
        return page_pool.take({"reduced_motion": "reduce", **(PHONE if phone else DESKTOP), **options})

    yield open_page
    # What a page logs while it is being reset is no part of the test.
    page_pool.complaints = []
    # The slow run gives every test new contexts, to catch a test that passes only with a warm cache.
    page_pool.release_all(reuse=not slow)


@pytest.fixture
def open_as(server, new_page):
    """Opens a path in a new page, as this person or, for None, as a visitor."""

    def open_page(person, path, **options):
        page = new_page(**options)
        if person:
            page.context.add_cookies([{"name": "murano_session", "value": person.token, "url": server.url}])
        page.goto(server.url + path)
        return page

    return open_page


@pytest.fixture
def new_game(server, new_page):
    games = []

    def start(*names):
        games.append(Game(server, new_page, names or ("Ada", "Bruno")))
        return games[-1]

    yield start
    for game in games:
        game.api.close()
