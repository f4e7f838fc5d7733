import re

import pytest
from playwright.sync_api import expect

from tests.browser.seats import connected
from tests.browser.test_access import faults_of
from tests.support.accounts import signed_in, unique
from tests.support.clients import client_for


@pytest.mark.slow
def test_a_player_finds_a_friend_on_a_phone_challenges_them_and_sees_the_clocks(server, open_as):
    with client_for(server.url) as http:
        ada, ben = signed_in(http), signed_in(http, unique("Benedetta"))
    friend, page = connected(open_as(ben, "/games")), open_as(ada, "/members", phone=True)
    page.get_by_role("searchbox").fill(ben.name[4:])
    page.get_by_role("button", name="Search").click()
    expect(page.locator(".members li")).to_have_count(1)
    expect(page.locator(".members .online")).to_be_visible()
    page.get_by_role("button", name="Follow", exact=True).click()
    expect(page.get_by_role("button", name="Unfollow")).to_be_visible()
    assert faults_of(page) == []
    page.get_by_label(f"Challenge {ben.name}").check()
    page.get_by_role("button", name="Challenge").click()
    page.get_by_label("Game clock").select_option("600+15")
    page.get_by_label("Save these terms as").fill("Friday")
    assert faults_of(page) == []
    page.get_by_role("button", name="Send the challenge").click()
    friend.get_by_role("button", name="Take a seat").click()

    expect(page.locator(".game-clock[data-left]")).to_have_text("10:00")
    expect(page.locator(".game-clock[data-until]")).to_have_text(re.compile(r"^9:\d\d$"))
    assert faults_of(page) == []
