import re

import pytest
from playwright.sync_api import expect

from tests.browser.seats import connected
from tests.support.clients import client_for, start_game


def open_breaks(page):
    page.get_by_role("button", name="Menu").click()
    page.get_by_role("link", name=re.compile("ausing and abandoning")).click()


@pytest.mark.slow
def test_a_slow_game_shows_its_clock_and_is_paused_resumed_and_abandoned_by_agreement(server, new_page):
    host, friend = new_page(), new_page(phone=True)
    host.goto(server.url)
    host.get_by_label("Your name").fill("Ada")
    host.locator(".new-room > details > summary").click()
    host.locator(".new-room").get_by_label("Pace").select_option(label="1 day a turn")
    host.get_by_role("group", name="Seats").get_by_label("2").check()
    host.get_by_label("Start automatically when full").check()
    host.get_by_role("button", name="Create a room").click()
    expect(host.locator("#room-heading")).to_contain_text("1 day a turn")
    friend.goto(host.url)
    friend.get_by_label("Your name").fill("Ben")
    friend.get_by_role("button", name="Take a seat").click()
    for page in (host, friend):
        expect(page.get_by_role("timer")).to_have_text("24h+2d")

    open_breaks(host)
    host.get_by_role("button", name="Propose a pause").click()
    expect(friend.locator("#table-status")).to_contain_text("Ada is for pausing the game.")
    friend.get_by_role("button", name="Agree").click()
    expect(host.locator("#table-status")).to_contain_text("The game is paused.")
    expect(host.locator("#prompt")).to_be_hidden()
    expect(host.get_by_role("timer")).to_have_count(0)
    connected(host).get_by_role("button", name="Resume the game").click()
    expect(friend.locator("#prompt")).to_be_visible()

    mover = host if connected(host).locator("#prompt.mine").count() else friend
    open_breaks(mover)
    mover.get_by_label("Days").select_option("3")
    mover.get_by_role("button", name="Start my holiday").click()
    for page in (host, friend):
        expect(page.get_by_role("timer")).to_have_text("4dholiday")

    open_breaks(friend)
    friend.get_by_role("button", name="Propose to abandon").click()
    host.get_by_role("button", name="Agree").click()
    expect(friend.locator("#table-status")).to_contain_text("This game was abandoned.")


@pytest.mark.slow
def test_a_device_clock_that_is_set_changes_no_time_left(server, new_page):
    with client_for(server.url) as http:
        room, _, _ = start_game(http, turn_seconds=1800)
    page = new_page()
    # Without the server's answer, the page has only its own clocks to go by.
    page.route("**/time", lambda route: route.fulfill(body=""))
    page.goto(server.url + room)
    for hours in (-1, 2):
        shown = connected(page).evaluate(
            """hours => {
              const now = Date.now;
              Date.now = () => now() + hours * 3600e3;
              document.dispatchEvent(new Event("regions-updated"));
              return document.querySelector("[data-until] b").textContent;
            }""",
            hours,
        )
        assert re.fullmatch(r"2\d:\d\d|30:00", shown)
