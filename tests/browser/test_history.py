import re

import pytest
from playwright.sync_api import expect

from tests.browser.players import final_scores


def test_stepping_and_scrubbing_change_the_table_and_the_address(new_game):
    game = new_game()
    game.play("sail 7 8", "pave", "lay donato-b2", "end")
    page = game.page(1)
    page.locator("#sidebar").get_by_role("link", name="History").click()
    expect(page.locator("#step")).to_contain_text("Move 4 of 4")

    page.get_by_label("Move", exact=True).fill("2")
    expect(page.locator("#donato-b2")).to_have_count(0)
    page.get_by_role("button", name="Next move").click()

    expect(page.locator("#step")).to_contain_text("Laid a street on San Donato.")
    expect(page.locator("#donato-b2")).to_be_visible()
    expect(page).to_have_url(f"{game.url}/history/3")
    expect(page.locator("#move-link")).to_have_value(f"{game.url}/history/3")
    page.get_by_role("button", name="Previous turn").click()
    expect(page.locator("#step")).to_contain_text("The set-up")
    assert page.locator("[data-move*='sail']").count() == 0


@pytest.mark.slow
def test_a_downloaded_record_can_be_uploaded_and_shows_the_same_end(new_game, server, tmp_path):
    game = new_game()
    game.play_until(lambda room: room["seq"] > 60)
    game.call(0, "/resign")
    page = game.page(0)
    scores = final_scores(page)
    with page.expect_download() as download:
        page.get_by_role("link", name="Download the record").click()
    download.value.save_as(tmp_path / "game.json")

    page.goto(f"{server.url}/records")
    page.get_by_label("The record").set_input_files(tmp_path / "game.json")
    page.get_by_role("button", name="View the game").click()
    expect(page.locator("#step")).to_contain_text("The set-up")
    page.get_by_label("Move", exact=True).press("End")

    expect(page).to_have_url(re.compile(r"/records/\w+/61$"))
    assert final_scores(page) == scores
