import pytest
from playwright.sync_api import expect

from app.services.admin import repairs
from tests.browser.players import seq_of
from tests.browser.seats import Game, connected
from tests.support.accounts import beside, unique
from tests.support.admin import member, order
from tests.support.sites import Table


def test_one_click_starts_a_guided_game_whose_tips_can_be_skipped(server, new_page):
    page = new_page()
    page.goto(server.url)

    page.get_by_role("button", name="Start a guided first game").click()

    expect(page.locator("#players")).to_contain_text("Bot · Easy")
    expect(page.locator("#guide")).to_contain_text("This is you.")
    page.get_by_role("button", name="Got it").click()
    expect(page.locator("#guide")).to_contain_text("pick one quay")
    page.reload()
    expect(page.locator("#guide")).to_contain_text("pick one quay")
    page.get_by_role("button", name="Skip the tips").click()
    connected(page).locator(".voyage.free:not(.idle)").first.click()
    expect(page.get_by_role("button", name="Undo", exact=True)).to_be_visible()
    expect(page.locator("#guide")).to_be_hidden()


def test_a_hint_is_shown_on_the_board_and_can_be_played(server, new_page):
    page = new_page(phone=True)
    page.goto(server.url)
    page.get_by_role("button", name="Normal").tap()
    expect(connected(page).locator("#prompt.mine")).to_be_visible()
    seq = seq_of(page)

    page.get_by_role("button", name="Hint").tap()
    expect(page.locator("#hint")).to_contain_text("Sail to the marked quay")
    expect(page.locator(".advised").first).to_be_attached()
    page.get_by_role("button", name="Play this").tap()

    expect(page.locator("#page-seq")).not_to_have_value(str(seq))
    expect(page.locator("#hint")).to_be_hidden()
    expect(page.locator("#guide")).to_be_hidden()


def test_a_game_between_people_has_no_hint_button(new_game):
    expect(new_game().page(0).get_by_role("button", name="Hint")).to_have_count(0)


@pytest.mark.slow
def test_serenissimas_tips_come_when_their_subject_shows_on_any_galleys_card(server, new_page):
    game = Game(server, new_page, ("Ada", "Bruno"), "serenissima")
    game.play("bid 100", "bid 0", "place 1", "shift sailor garrison 2", "load 2", "end", "end")
    game.play("sail 2 ragusa", "end", "end")

    # Tips need a game against bots. The bot comes in only now, so that it cannot change the position.
    async def seat_a_bot(ctx):
        request = await order(ctx, await member(ctx, unique("Admin"), admin=True), Table(game.id, []))
        await repairs.give_seat_to_bot(ctx, request, 1, "easy")

    beside(server, seat_a_bot)
    game.url += "#guide"
    page = game.page(0)
    game.api.close()
    guide = page.locator("#guide")

    page.get_by_role("button", name="Got it").click()
    expect(guide).to_contain_text("Take the port.")
    page.get_by_role("button", name="Take Ragusa with 1 sailor").click()
    page.locator('[data-pick="galley-1"]').click()
    page.get_by_role("button", name="Done landing").click()

    expect(guide).to_contain_text("Sell your cargo here.")
    expect(guide).to_be_visible()
