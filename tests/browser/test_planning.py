"""Reading cards, waiting, trying pieces and zooming at Murano's table."""

import pytest
from playwright.sync_api import expect

from tests.browser.players import by_keyboard
from tests.browser.screens import size_of


def with_a_character(game):
    """The first seat has one, and waits for the second."""
    game.play("sail 2 3", "recruit")
    game.play(game.room()["legal_moves"][0], "end")
    return game.page(0)


def test_a_waiting_player_sees_the_fares_and_tries_pieces_that_no_rival_sees(new_game):
    game = new_game()
    page, rival = with_a_character(game), game.page(1)
    fares = [each.text_content() for each in rival.locator("#voyages text:not(.cost)").all()]
    expect(page.locator("#waiting-fares text")).to_have_text(fares)
    rivals_board, seq = rival.locator("#board").inner_html(), game.room()["seq"]

    page.get_by_role("button", name="Plan").click()
    page.locator("#try-donato-white").click()
    expect(page.locator("#ghost-pieces .piece")).to_have_count(1)
    page.get_by_role("radio", name="Red shop").check()
    page.locator("#try-pietro-a1").click()

    expect(page.locator("#ghost-pieces .piece")).to_have_count(2)
    expect(page.locator("#plan-result b").first).to_be_visible()
    expect(page.locator("#plan-hand .card")).to_be_visible()
    assert (rival.locator("#board").inner_html(), game.room()["seq"]) == (rivals_board, seq)

    game.play("sail 5 6", "moor donato white")
    expect(page.locator("#ghost-pieces .piece")).to_have_count(1)
    game.play("end")
    expect(page.locator("#planner")).to_be_hidden()
    expect(page.locator("#ghost-pieces .piece, #waiting-fares > *")).to_have_count(0)


@pytest.mark.slow
def test_a_plan_can_be_made_and_taken_back_by_keyboard(new_game):
    page = with_a_character(new_game())
    by_keyboard(page, page.locator("#plan"))
    page.keyboard.press("ArrowRight")
    plot = page.get_by_role("button", name="San Donato a1")

    by_keyboard(page, plot)
    expect(plot).to_have_attribute("aria-pressed", "true")
    expect(plot).to_be_focused()
    page.keyboard.press("Enter")
    expect(page.locator("#ghost-pieces .piece")).to_have_count(0)
    page.keyboard.press("Escape")

    expect(page.locator("#plan")).to_be_focused()


def test_pointing_at_a_card_lights_its_island_and_shows_its_sentence(new_game):
    page = with_a_character(new_game())
    card = page.locator("#hand .card")

    card.hover()
    card.click()

    places = card.get_attribute("data-lights").split()
    expect(page.locator("#lights > g")).to_have_count(len(places))
    expect(page.locator("#tooltip")).to_contain_text(card.locator(".card-text").text_content())
    expect(page.locator("#tooltip")).to_contain_text(card.locator(".note").text_content())
    page.locator("#prompt").hover()
    expect(page.locator("#lights > g")).to_have_count(0)


@pytest.mark.slow
def test_the_board_zooms_and_a_drag_pans_it_without_playing(new_game):
    game = new_game()
    page = game.page(0)
    whole = size_of(page, ".plot")[0]

    page.get_by_role("button", name="Zoom in").click()
    assert size_of(page, ".plot")[0] > 1.5 * whole
    page.mouse.move(100, 150)
    page.mouse.down()
    page.mouse.move(900, 800, steps=3)
    page.mouse.up()
    assert page.locator("#board").bounding_box()["x"] == page.locator("#lagoon").bounding_box()["x"]
    page.locator("#to-13").hover()
    page.mouse.down()
    page.mouse.move(*(page.locator("#to-13").bounding_box()[axis] + 30 for axis in "xy"), steps=3)
    page.mouse.up()
    page.get_by_role("button", name="Whole board").click()

    assert size_of(page, ".plot")[0] == pytest.approx(whole)
    assert game.room()["seq"] == 1


@pytest.mark.slow
def test_the_tip_about_fares_goes_away_once_it_is_learned(new_game):
    page = new_game().page(0)
    tip = page.locator("#prompt").get_by_text("The tag with a ship")
    for _ in range(8):
        expect(tip).to_be_visible()
        page.locator("#to-1").dispatch_event("click")
        page.locator("#prompt .undo").dispatch_event("click")
    page.reload()
    expect(page.locator("#prompt")).to_contain_text("Pick an action")
    expect(tip).to_be_hidden()
