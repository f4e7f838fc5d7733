import re

import pytest
from playwright.sync_api import expect

from tests.browser.seats import connected
from tests.support.accounts import PASSWORD, account, beside, unique
from tests.support.admin import damage
from tests.support.long_games import lengthen
from tests.support.sites import started_room


@pytest.mark.slow
def test_a_complaint_is_followed_from_the_search_to_its_move_and_a_rewind_changes_the_tables(
    server, new_game, new_page
):
    complainer = unique("Marietta")
    game = new_game(complainer, "Bruno")
    game.play("sail 7 8", "pave", "lay donato-b2", "end")
    tables = [game.page(0), game.page(1, phone=True)]
    for table in tables:
        expect(table.locator("#donato-b2")).to_be_attached()
    admin = beside(server, lambda ctx: account(ctx, unique("Admin"), admin=True))

    # "I laid my street in the wrong place, in move 3."
    page = new_page()
    page.goto(f"{server.url}/admin")
    page.locator('input[name="name"]').fill(admin.name)
    page.locator('input[name="password"]').fill(PASSWORD)
    page.keyboard.press("Enter")
    connected(page).get_by_role("link", name="Games", exact=True).click()
    page.get_by_label("Player, name or id").fill(complainer.lower())
    page.get_by_role("button", name="Search").click()
    page.locator(".listing tbody tr td:first-child a").click()
    page.get_by_label("Go to move").fill("3")
    page.keyboard.press("Enter")
    expect(page.locator("#step")).to_contain_text("Laid a street on San Donato.")
    expect(page.locator("#changes")).to_contain_text("donato-b2")
    expect(page.locator("#donato-b2")).to_be_visible()

    page.get_by_role("button", name="Previous row").click()
    expect(page.locator("#donato-b2")).to_have_count(0)
    expect(page).to_have_url(re.compile(r"\?seq=3$"))
    page.get_by_role("link", name="Rewind to here").click()
    expect(page.locator("form.repair")).to_contain_text("2 moves are taken back.")
    page.get_by_label("Reason").fill("A slip of the finger")
    page.get_by_role("button", name="Rewind").click()

    for table in tables:
        expect(table.locator("#donato-b2")).to_have_count(0)
        expect(table.locator("#table-status")).to_contain_text("A slip of the finger")
    expect(tables[0].locator("#prompt.mine")).to_be_visible()
    expect(page.locator("#rows .rewound")).to_have_count(2)

    page.get_by_role("link", name="Follow live").click()
    connected(page)
    game.play("lay donato-a2")
    expect(page.locator("#donato-a2")).to_be_visible()
    expect(page.locator("#rows [aria-current]")).to_contain_text("lay donato-a2")
    page.get_by_role("tab", name="Tools").click()
    page.get_by_role("button", name="Verify").click()
    expect(page.locator("#check-results li:not(.failed)")).to_have_count(4)
    page.get_by_role("link", name="Audit log").click()
    expect(page.locator(".listing tbody tr").last).to_contain_text("Rewound a game to move 2")


@pytest.mark.slow
def test_the_inspectors_log_turns_its_pages_with_the_selected_row(server, new_page):
    async def long_game(ctx):
        table = await started_room(ctx)
        await lengthen(ctx, table.id, 250)
        return table.id, await account(ctx, unique("Admin"), admin=True)

    room_id, admin = beside(server, long_game)
    page = new_page()
    page.goto(f"{server.url}/admin/games/{room_id}")
    page.locator('input[name="name"]').fill(admin.name)
    page.locator('input[name="password"]').fill(PASSWORD)
    page.keyboard.press("Enter")
    listed, selected = page.locator("#rows [id^=row-]"), page.locator("#rows [aria-current]")
    expect(listed).to_have_count(50)
    page.get_by_role("link", name="Earlier rows").click()
    expect(selected).to_have_attribute("data-row", "200")
    expect(listed).to_have_count(100)
    expect(selected).to_be_in_viewport()
    page.get_by_role("button", name="Next row").click()
    expect(selected).to_have_attribute("data-row", "201")
    expect(page.get_by_role("link", name="Later rows")).to_have_count(0)

    # Rows after a damaged one cannot be selected, but are listed.
    beside(server, lambda ctx: damage(ctx, room_id, 150, kind="spell"))
    page.goto(f"{server.url}/admin/games/{room_id}")
    page.get_by_role("link", name="Later rows").click()
    expect(page.locator("#row-250")).to_contain_text("cannot be replayed")
    page.get_by_role("button", name="Previous row").click()
    expect(selected).to_have_attribute("data-row", "148")


@pytest.mark.slow
def test_the_buttons_beside_an_edition_stand_in_one_line(server, new_page):
    admin, page = beside(server, lambda ctx: account(ctx, unique("Admin"), admin=True)), new_page()
    page.goto(f"{server.url}/admin/editions")
    page.locator('input[name="name"]').fill(admin.name)
    page.locator('input[name="password"]').fill(PASSWORD)
    page.keyboard.press("Enter")

    buttons = page.locator("#edition-lagoon button")
    expect(buttons).to_have_count(4)
    assert len({round(each.bounding_box()["y"]) for each in buttons.all()}) == 1
