import pytest
from playwright.sync_api import expect

from tests.browser.seats import connected
from tests.browser.test_access import faults_of
from tests.support.accounts import admin_of, signed_in
from tests.support.clients import client_for, ok, open_room


@pytest.mark.slow
def test_a_report_leads_to_a_hidden_message_a_banner_and_a_reply_and_the_end_shows_the_ratings(server, open_as):
    with client_for(server.url) as http:
        ada, ben, root = signed_in(http), signed_in(http, "W" * 40), admin_of(http, server)
        room = open_room(ada, ben, rated=True)
        ok(ada.api("POST", f"{room}/start"))
        ben.submit(f"{room}/chat", text="an insult")
        table = connected(open_as(ada, room))
        table.get_by_role("tab", name="Chat").click()
        table.get_by_label("Mute or report").click()
        table.get_by_role("button", name="Report").click()
        expect(table.locator(".message .pill")).to_be_attached()

        admin = open_as(root, "/admin/reports", phone=True, color_scheme="dark")
        report = admin.locator(".report", has_text=ben.name)
        report.get_by_role("button", name="Hide").click()
        expect(table.locator(".message .words")).to_have_text("Removed by an admin.")
        assert faults_of(admin) == []
        report.get_by_role("textbox").fill("Dealt with.")
        report.get_by_role("button", name="Reply and close").click()
        try:
            root.submit("/admin/site/banner", text="Back at nine")
            expect(table.locator("#banner")).to_contain_text("Back at nine")
            assert table.evaluate("document.documentElement.scrollHeight") == table.viewport_size["height"]
            table.locator("#banner button").click()
            ok(ben.api("POST", f"{room}/resign"))
            expect(table.locator("#rating-changes .own")).to_contain_text("1138 +138")
            expect(table.locator("#banner")).to_be_hidden()
        finally:
            root.submit("/admin/site/banner")

    table.locator("#rating-changes .own").click()
    table.get_by_role("link", name="New reply").click()
    expect(table.locator(".reply")).to_contain_text("Dealt with.")
    statistics = ("/hall-of-fame", f"/players/{ben.id}", f"/players/{ben.id}/games?result=won")
    for path in ("/leaderboard", *statistics, f"{room}/report", f"/admin/people/{ben.id}", "/admin/balance"):
        admin.goto(server.url + path)
        assert faults_of(admin) == [], path


@pytest.mark.slow
def test_an_old_tab_sends_nothing_for_the_user_who_signed_in_since(server, new_page, complaints):
    with client_for(server.url) as http:
        ada, ben, page = signed_in(http), signed_in(http), new_page()
        room = open_room(ada, seats=3)
        page.context.add_cookies([{"name": "murano_session", "value": ada.token, "url": server.url}])
        page.goto(server.url + room)
        connected(page)
        # This pushes a form that the server did not render for this page.
        ok(ben.api("POST", f"{room}/join"))
        expect(page.get_by_role("button", name="Start with 2 players")).to_be_visible()
        page.context.clear_cookies()
        page.context.add_cookies([{"name": "murano_session", "value": ben.token, "url": server.url}])

        page.get_by_label("Message").fill("hello")
        page.get_by_role("button", name="Send", exact=True).click()
        expect(page.locator("#toast")).to_contain_text("opened for someone else")
        page.get_by_role("button", name="Start with 2 players").click()
        expect(page.locator("main")).to_contain_text("opened for someone else")
        assert "hello" not in ben.page(room).text
    complaints[:] = [each for each in complaints if "409" not in each]
