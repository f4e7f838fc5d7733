"""Murano's board in a panel of a given size, and what other scripts draw on it."""

import pytest
from playwright.sync_api import expect

from app.web.games.murano.geometry import CELL_SIZE

_RESIZE = """([width, height]) => {
    const style = `position: fixed; inset: 0; z-index: 99; width: ${width}px; height: ${height}px; margin: 0`;
    document.getElementById("lagoon").style.cssText = style;
    return new Promise((done) => requestAnimationFrame(() => requestAnimationFrame(done)));
}"""
_MEASURE = """() => {
    const zoom = (element) => element.getScreenCTM().a;
    const labels = [...document.querySelectorAll("#board text")].filter((text) => text.getBoundingClientRect().width);
    const width = (element) => element.getBoundingClientRect().width;
    const isTooLong = (name) => width(name) > width(name.parentNode.firstChild);
    return {
        zoom: zoom(document.querySelector("[data-island]")),
        label: Math.min(...labels.map((text) => zoom(text) * parseFloat(getComputedStyle(text).fontSize))),
        tooLong: [...document.querySelectorAll(".quay-name")].filter(isTooLong).map((name) => name.textContent),
    };
}"""
_CALL = """async ([name, argument]) => {
    const entry = document.querySelector('script[src$="murano/table.js"]').src;
    (await import(new URL("board.js", entry)))[name](argument);
}"""


def put_in_panel(page, window, panel):
    page.set_viewport_size({"width": window[0], "height": window[1]})
    page.evaluate(_RESIZE, panel)
    return page.evaluate(_MEASURE)


def centre_of(page, selector):
    box = page.locator(selector).bounding_box()
    return box["x"] + box["width"] / 2, box["y"] + box["height"] / 2


def pixels_of(page, place):
    return page.screenshot(clip=page.locator(f'[data-place="{place}"]').bounding_box())


@pytest.mark.slow
def test_tiles_and_labels_are_large_enough_in_each_panel(new_game):
    page = new_game("Ada", "Bruno", "Carla", "Dario").page(0, locale="de")
    page.evaluate("document.fonts.ready")

    for window, panel, least_tile, least_label in [
        ((1366, 657), (950, 560), 34, 12),
        ((1280, 600), (880, 500), 30, 12),
        ((820, 1100), (820, 750), 34, 12),
        ((390, 664), (390, 430), 18, 10),
        ((375, 553), (375, 320), 11, 10),
        ((750, 340), (490, 340), 16, 10),
    ]:
        found = put_in_panel(page, window, panel)
        assert found["zoom"] * CELL_SIZE >= least_tile, window
        assert found["label"] >= least_label, window
        assert found["tooLong"] == [], window


@pytest.mark.slow
def test_a_piece_that_arrives_on_a_phone_stands_on_its_site(new_game):
    game = new_game()
    page = game.page(1, phone=True)

    game.play("sail 7 8", "pave", "lay mattia-b2")

    site = centre_of(page, '[data-place="site-mattia-b2"]')
    assert centre_of(page, "#mattia-b2") == pytest.approx(site, abs=1)


@pytest.mark.slow
def test_the_islands_stay_put_when_a_longer_prompt_takes_a_little_room(new_game):
    page = new_game().page(0)
    put_in_panel(page, (1366, 657), (1050, 640))
    before = page.locator("#board").get_attribute("data-arrangement")

    put_in_panel(page, (1366, 657), (1090, 550))
    expect(page.locator("#board")).to_have_attribute("data-arrangement", before)

    put_in_panel(page, (1376, 657), (1100, 550))
    expect(page.locator("#board")).not_to_have_attribute("data-arrangement", before)


@pytest.mark.slow
def test_lights_and_ghosts_show_outlast_an_update_and_can_be_cleared(new_game):
    game = new_game()
    page = game.page(1)
    put_in_panel(page, (1366, 657), (950, 560))
    places = ("site-donato-a1", "mooring-pietro-grey")
    plain = [pixels_of(page, place) for place in places]

    for name, argument in [
        ("light", ["donato-a1", "pietro-grey", "nowhere"]),
        ("showGhosts", [{"at": "donato-a1", "tile": "shop-red", "seat": 1}, {"at": "pietro-grey", "seat": 1}]),
    ]:
        page.evaluate(_CALL, [name, argument])
        game.play(game.room()["legal_moves"][0])
        expect(page.locator("#page-seq")).to_have_value(str(game.room()["seq"]))

        assert all(pixels_of(page, place) != before for place, before in zip(places, plain, strict=True))
        site = centre_of(page, '[data-place="site-donato-a1"]')
        assert centre_of(page, '[data-marks="donato-a1"] .line') == pytest.approx(site, abs=1)
        page.evaluate(_CALL, [name, []])
        expect(page.locator("[data-marks], .veil")).to_have_count(0)


@pytest.mark.slow
def test_a_recent_move_and_a_line_of_the_log_are_marked_without_a_filter(new_game):
    game = new_game()
    game.play("sail 7 8", "pave", "lay donato-b2", "end")
    page = game.page(1)
    expect(page.locator('[data-marks="donato-b2"] .mark-missed')).to_be_visible()
    before = pixels_of(page, "site-donato-b2")

    page.locator("#log").get_by_text("Laid a street").hover()

    expect(page.locator('[data-marks="donato-b2"] .mark-pointed')).to_be_visible()
    assert pixels_of(page, "site-donato-b2") != before
    expect(page.locator("#donato-b2")).to_have_css("filter", "none")
