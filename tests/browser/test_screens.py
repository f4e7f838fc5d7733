"""The table and its history on real screens, late in a game of four with a full hand and long names."""

import random
from contextlib import closing, contextmanager

import pytest
from playwright.sync_api import expect

from app.web.i18n.languages import LANGUAGES
from tests.browser.late_game import HAND, play_until_late
from tests.browser.players import final_scores
from tests.browser.screens import LONG_NAMES, SCREENS, Screen, faults_on, show_on, size_of
from tests.browser.seats import Game
from tests.support.forked_server import SeededServer

LAPTOP, PHONE = SCREENS[2], SCREENS[6]
TALL_PHONE, NARROWEST_PHONE = Screen("phone", 390, 844), Screen("phone", 320, 568)
PHONES = [screen for screen in SCREENS if screen.is_phone]
# One of each layout, for the moments that pass.
LAYOUTS = [SCREENS[3], SCREENS[4], SCREENS[5], SCREENS[7], SCREENS[9]]
ALWAYS = ["#lagoon", ".action-bar > .prompt"]
BESIDE_THE_BOARD = ["#hand .card", "#forecast", ".player", "#piles", "#log-latest p:first-of-type"]


FAULTY = """<body style="margin: 0; height: 2000px">
<p style="font-size: 11px">Small</p>
<p style="overflow: hidden; width: 20px; text-overflow: ellipsis">Massimiliano</p>
<p>Under</p><p style="margin-top: -34px">Over</p>
<p style="display: flex"><span>16</span><svg class="icon" width="20" height="20"></svg></p>
<button style="width: 60px; height: 20px">Low</button>
<p><button style="height: 30px">Covered</button></p><div style="position: relative; top: -50px; height: 40px"></div>
<p id="far" style="margin-top: 900px">Far</p>"""


@pytest.mark.slow
def test_each_kind_of_fault_is_found(new_page):
    page = new_page()
    page.goto("about:blank")
    page.set_content("<!doctype html>" + FAULTY)

    assert [fault.partition(": ")[2] for fault in faults_on(page, SCREENS[2], whole=["#far", "#none"])] == [
        "text of 11.0 px in <p > Small",
        "cut off: <p > Massimiliano",
        "<p > Under overlaps <p > Over",
        "<span > 16 touches <svg icon> ",
        "target of 60x20 px: <button > Low",
        "<button > Covered lies under <div > ",
        "#far needs scrolling",
        "#none is not shown",
        "the page scrolls",
    ]


@contextmanager
def seeded_game(folder, new_page=None):
    """On a server of its own, so that every run measures the same cards."""
    with SeededServer(folder) as server:
        game = Game(server, new_page, LONG_NAMES)
        with closing(game.api):
            yield game
    assert "Traceback" not in server.output


@pytest.fixture(scope="module")
def late_game(tmp_path_factory, browser):
    with seeded_game(tmp_path_factory.mktemp("late")) as game:
        play_until_late(game, random.Random(1))
        yield game


@pytest.fixture
def game(tmp_path, new_page):
    with seeded_game(tmp_path, new_page) as game:
        yield game


def faults_everywhere(page):
    return [
        fault
        for screen in SCREENS
        for fault in faults_on(page, screen, ALWAYS + (["#show-cards"] if screen.is_phone else BESIDE_THE_BOARD))
    ]


@pytest.mark.slow
@pytest.mark.parametrize("language", LANGUAGES)
def test_the_table_and_its_history_fit_every_screen(late_game, new_page, language):
    page = late_game.seat(new_page(locale=language), 0)
    expect(page.locator("html")).to_have_attribute("lang", language)
    expect(page.locator("#hand .card")).to_have_count(HAND)
    assert faults_everywhere(page) == []

    page.goto(f"{late_game.url}/history")
    assert faults_everywhere(page) == []


@pytest.mark.slow
def test_the_board_gets_the_room_and_a_phone_keeps_it_in_view_beside_the_cards(late_game, new_page):
    page = late_game.seat(new_page(), 0)
    show_on(page, LAPTOP)
    width, height = size_of(page, "#lagoon")
    assert (width >= 950, height >= 560, min(size_of(page, ".land > g")) >= 34) == (True, True, True)
    show_on(page, PHONE)
    width, height = size_of(page, "#lagoon")
    assert (width, height >= 425) == (390, True)

    page.locator("#show-cards").click()
    for screen in PHONES:
        assert faults_on(page, screen, ["#lagoon", "#hand .card:first-child"]) == []
        assert size_of(page, "#lagoon")[1] >= 320


@pytest.mark.slow
def test_a_tall_phone_shows_the_hand_at_once_and_fills_the_rest_with_the_board(late_game, new_page):
    page = late_game.seat(new_page(phone=True), 0)

    assert faults_on(page, TALL_PHONE, [*ALWAYS, ".table-head", ".player", "#hand .card:first-child"]) == []
    assert size_of(page, "#lagoon")[1] - size_of(page, '[data-for][display="inline"] .basin')[1] < 100


@pytest.mark.slow
@pytest.mark.parametrize("language", LANGUAGES)
def test_the_sites_links_take_one_line_on_the_narrowest_phone(late_game, new_page, language):
    page = late_game.seat(new_page(locale=language), 0)
    page.goto(late_game.url.partition("/rooms")[0])
    show_on(page, NARROWEST_PHONE)

    boxes = [link.bounding_box() for link in page.locator(".site-header nav:not(.mine) a").all()]
    assert (len(boxes), len({box["y"] for box in boxes})) == (5, 1)
    assert boxes[-1]["x"] + boxes[-1]["width"] <= NARROWEST_PHONE.width


@pytest.mark.slow
@pytest.mark.parametrize("language", LANGUAGES)
def test_waiting_and_planning_fit_too(late_game, new_page, language):
    def faults(*whole):
        return [fault for screen in LAYOUTS for fault in faults_on(page, screen, ["#lagoon", *whole])]

    page = late_game.seat(new_page(locale=language), 1)
    assert faults("#prompt") == []

    late_game.seat(page, 0).locator("#plan").click()
    expect(page.locator("#plan-hand .card")).to_have_count(HAND)
    assert faults("#prompt", "#planner") == []


@pytest.mark.slow
@pytest.mark.parametrize("language", LANGUAGES)
def test_buying_building_recruiting_and_the_score_sheet_hide_nothing(game, language):
    page = game.page(0, locale=language)

    def faults_after(*moves):
        game.play(*moves)
        expect(page.locator("#page-seq")).to_have_value(str(game.room()["seq"]))
        expect(page.locator("#prompt.mine")).to_be_attached()
        whole = ["#lagoon", "#prompt"]
        return [fault for screen in LAYOUTS for fault in faults_on(page, screen, whole)]

    def passes(*sailings):
        return [move for sailing in sailings for move in (f"sail {sailing}", "pass", "end")]

    assert faults_after("sail 0 1") == []
    assert faults_after("buy shop", "end", *passes("9 10", "11 12", "14 15"), "sail 7 8", "pave") == []
    assert faults_after("lay donato-b2") == []
    assert faults_after("end", *passes("12 13", "16 17", "5 6"), "sail 2 3", "recruit") == []
    show_on(page, PHONE)
    page.locator("#show-cards").click()
    assert [fault for screen in (PHONE, SCREENS[7]) for fault in faults_on(page, screen, ["#lagoon", "#prompt"])] == []
    page.locator("#show-cards").click()

    for seat in (1, 2, 3):
        game.call(seat, "/resign")
    final_scores(page)
    assert [fault for screen in LAYOUTS for fault in faults_on(page, screen, [".score-sheet"], ignore=".board")] == []
    game.leave(page)


@pytest.mark.slow
def test_each_player_sees_the_same_income_while_waiting_as_on_their_turn(game):
    play_until_late(game, random.Random(1))
    incomes = []
    for seat in range(len(LONG_NAMES)):
        page = game.page(seat)
        incomes.append(page.locator("#voyages .cost").all_text_contents())
        game.play(game.call(seat)["legal_moves"][0], "pass", "end")
        expect(page.locator("#waiting-fares > *").first).to_be_attached()
        assert set(page.locator("#waiting-fares .cost").all_text_contents()) == set(incomes[-1])
    assert any(incomes)
