import re

import pytest
from playwright.sync_api import expect

from tests.browser.conftest import PATIENCE_MS
from tests.browser.seats import Game, connected
from tests.support.reviews import serenissima_blunder

pytestmark = pytest.mark.slow


def open_review(page):
    page.get_by_role("link", name="Review").click()
    # The worker has a low priority, so it waits for every other test's processes.
    expect(page.locator("#review")).to_be_visible(timeout=6 * PATIENCE_MS)


@pytest.mark.parametrize("phone", [False, True])
def test_one_click_leads_to_a_blunder_which_can_be_tried_again_and_played_on_from(new_game, phone):
    game = new_game()
    game.play("sail 7 8", "pave", "lay donato-b2", "end")
    while sailings := [move for move in game.room()["legal_moves"] if move.startswith("sail")]:
        game.play(sailings[0])
    game.play("pass", "end")
    game.call(0, "/resign")
    page = game.page(1, phone=phone)

    open_review(page)

    card = page.locator("#review-turn")
    expect(card).to_contain_text("The turn goes by without an action.")
    expect(card.locator(".merit").first).to_be_hidden()
    expect(page.locator("#lights > *")).to_have_count(0)
    card.get_by_text("Show the better move").click()
    expect(page.locator("#lights .mark-lit").first).to_be_attached()
    page.locator("#chance-chart").click(position={"x": 1, "y": 1})
    expect(page).to_have_url(re.compile(r"/review/0\?"))
    expect(page.locator("#lights > *")).to_have_count(0)
    page.locator('.key-turn[data-move="4"]').click()

    card.get_by_role("link", name="Try that turn again").click()
    expect(page.locator("#prompt")).to_contain_text("Your turn.")
    expect(page.locator(".answer")).to_have_count(0)
    free_voyage = page.locator(".voyage.free:not(.idle):not([data-move*='gold']):not([data-move*='buy'])").first
    free_voyage.click()
    page.locator("#prompt .undo").click()
    expect(page.locator("#prompt .undo")).to_have_count(0)
    free_voyage.click()
    page.locator('#prompt [value="pass"]').click()
    expect(page.locator("#prompt")).to_contain_text("There is a better move.")
    page.get_by_role("link", name="Show the better move").click()
    expect(card.locator(".merit").first).to_be_visible()

    page.locator('#play-on [name="level"]').select_option("easy")
    page.reload()
    expect(page.locator('#play-on [name="level"]')).to_have_value("easy")
    page.get_by_role("button", name="Play on from here").click()
    expect(connected(page).locator("#prompt")).to_contain_text("Your turn.")
    expect(page.locator("#donato-b2")).to_be_attached()
    assert game.id not in page.url


def test_a_bid_in_serenissima_can_be_tried_again(server, new_page):
    game = Game(server, new_page, ("Ada", "Bruno"), "serenissima")
    game.play(serenissima_blunder()[0].record.moves[0].move, "bid 0")
    game.call(0, "/resign")
    page = game.page(0)

    open_review(page)
    expect(page.locator("#review-turn")).to_contain_text("Blunder")
    page.get_by_role("link", name="Try that turn again").click()
    page.get_by_role("button", name="Seal the bid").click()

    expect(page.locator("#prompt.verdict")).to_be_visible()
    game.api.close()
