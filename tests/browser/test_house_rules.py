"""The room form's house rules follow the chosen edition, and a saved set fills them in."""

import pytest
from playwright.sync_api import expect

from app.domain.editions.export import export_edition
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
