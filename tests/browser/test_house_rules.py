"""The room form's house rules follow the chosen edition, and a saved set fills them in."""

import pytest
from playwright.sync_api import expect

from app.domain.editions.export import export_edition
from app.domain.editions.reading import check_edition
from app.web.games.serenissima.house_rules import FLAGS
from tests.browser.conftest import PATIENCE_MS
from tests.browser.seats import connected
from tests.support.accounts import admin_of
from tests.support.clients import client_for
from tests.support.random_editions import random_edition

pytestmark = pytest.mark.slow


def test_a_host_picks_an_edition_saves_house_rules_and_uses_them_in_another_room(server, new_page):
    edition = random_edition(4)
    card, name = next((card, each["name"]) for card, each in edition.data["specials"].items())
    with client_for(server.url) as http:
        admin = admin_of(http, server)
        http.post("/admin/editions", files={"file": export_edition(edition)}, headers=admin.cookie)
        page = new_page()
        page.context.add_cookies([{"name": "murano_session", "value": admin.token, "url": server.url}])

        def open_rules(form):
            page.locator(f"{form} summary").first.click()
            page.locator("#house-rules > summary").click()

        page.goto(server.url)
        open_rules("#new-room")
        page.get_by_label("Gold at the start").fill("7, 9")
        page.locator("[name=edition]").select_option(edition.id)
        expect(page.locator('[value="leave_out:pilgrim"]')).to_have_count(0)
        page.get_by_text("Leave out cards").click()
        page.locator(f'[value="leave_out:{card}"]').check()
        page.get_by_label("Save these as").fill("Friday")
        page.keyboard.press("Enter")
        expect(page.get_by_role("button", name="Friday", exact=True)).to_be_visible()
        page.get_by_role("button", name="No house rules").click()
        page.get_by_role("button", name="Create a room").click()
        expect(page.locator("#room-heading")).to_contain_text(edition.name)
        expect(page.locator(".room-rules")).to_have_count(0)

        open_rules(".settings")
        page.get_by_role("button", name="Friday", exact=True).click()
        page.get_by_role("button", name="Save settings").click()
        expect(page.locator(".room-rules li")).to_have_text(["Gold at the start, by seat: 7, 9", f"Left out: {name}"])
        admin.submit(f"/admin/editions/{edition.id}/retired", retired=True)


# Plays any order on offer, so that the house rules come up, and ends each phase after a few.
_PLAY_ANYTHING = """() => {
    let count = 0;
    const step = () => {
        const orders = document.querySelectorAll('#harbour [form="move-form"]:not([aria-disabled], [value^="dump"])');
        const answer = document.querySelector('#prompt.mine [form="move-form"]:not([aria-disabled], [value="undo"])');
        const button = ++count % 5 && answer && orders.length ? orders[(count * 7) % orders.length] : answer;
        button?.click();
        if (button?.dataset.confirm) button.click();
    };
    document.addEventListener("regions-updated", () => setTimeout(step));
    step();
}"""


def test_serenissima_is_played_to_the_end_in_an_own_edition_with_every_ruling_changed(server, new_page):
    data = random_edition(1, "serenissima").data | {"id": "all-changed", "name": "<b>{x}</b> =1+1"}
    data["setups"]["2"]["rounds"] = 3
    with client_for(server.url) as http:
        admin = admin_of(http, server)
        http.post("/admin/editions", files={"file": export_edition(check_edition(data))}, headers=admin.cookie)
        page = new_page()
        page.context.add_cookies([{"name": "murano_session", "value": admin.token, "url": server.url}])
        page.goto(f"{server.url}/?game=serenissima&edition=all-changed")
        page.locator("#new-room").get_by_role("radio", name="2", exact=True).check()
        page.locator("#house-rules > summary").click()
        page.get_by_label("Largest garrison").fill("9")
        page.get_by_text("Change a ruling").click()
        for box in page.locator("#rule-rulings input").all():
            box.check()
        page.get_by_role("button", name="Create a room").click()
        admin.submit("/admin/editions/all-changed/retired", retired=True)

    expect(page.locator("#room-heading")).to_contain_text(data["name"])
    expect(page.locator(".room-rules li")).to_have_count(len(FLAGS) + 1)
    page.get_by_role("button", name="Easy").click()
    page.get_by_role("button", name="Start the game").click()
    expect(page.locator("#prompt.mine")).to_be_visible()
    connected(page).evaluate(_PLAY_ANYTHING)
    expect(page.locator("#prompt.over")).to_be_attached(timeout=4 * PATIENCE_MS)
    expect(page.locator("#round")).to_contain_text("Round 3 of 3")
