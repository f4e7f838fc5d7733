import pytest
from playwright.sync_api import expect

from tests.browser.seats import Game
from tests.support.chromium import launched
from tests.support.server import Server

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
    with Server(tmp_path_factory.mktemp("browser"), bot_pause_seconds="0") as server:
        yield server
    assert "Traceback" not in server.output


@pytest.fixture
def complaints():
    """Console errors, script errors and policy violations. A test that expects some takes them out."""
    found = []
    yield found
    assert found == []


@pytest.fixture
def new_page(browser, complaints):
    """Opens a page in a browser context of its own: another person, or another device."""
    contexts = []

    def open_page(phone=False, **options):
        contexts.append(browser.new_context(**{"reduced_motion": "reduce", **(PHONE if phone else DESKTOP), **options}))
        contexts[-1].set_default_timeout(PATIENCE_MS)
        page = contexts[-1].new_page()
        page.on("console", lambda line: line.type in ("error", "warning") and complaints.append(line.text))
        page.on("pageerror", lambda error: complaints.append(str(error)))
        return page

    yield open_page
    for context in contexts:
        context.close()


@pytest.fixture
def new_game(server, new_page):
    games = []

    def start(*names):
        games.append(Game(server, new_page, names or ("Ada", "Bruno")))
        return games[-1]

    yield start
    for game in games:
        game.api.close()
