import pytest
from playwright.sync_api import expect

from tests.browser.seats import connected, excuse
from tests.support.chromium import PLAIN_HTTP_HOST


def create_room(page, url, name, public=False):
    page.goto(url)
    page.get_by_label("Your name").fill(name)
    page.get_by_text("Seats, pace, rules and who can join").click()
    page.get_by_label("Public" if public else "Unlisted").check()
    page.get_by_role("button", name="Create a room").click()
    return connected(page).url


def join(page, name):
    page.get_by_label("Your name").fill(name)
    page.get_by_role("button", name="Take a seat").click()
    expect(page.get_by_text("You are in.")).to_be_visible()


@pytest.mark.slow
def test_a_public_room_appears_in_an_open_lobby_and_an_unlisted_one_does_not(server, new_page):
    visitor = new_page()
    visitor.goto(server.url)
    connected(visitor).get_by_label("Your name").fill("half typ")

    create_room(new_page(), server.url, "Hidden Host")
    create_room(new_page(), server.url, "Open Host", public=True)

    expect(visitor.locator("#public-rooms")).to_contain_text("Open Host")
    expect(visitor.locator("#public-rooms")).not_to_contain_text("Hidden Host")
    expect(visitor.get_by_label("Your name")).to_have_value("half typ")
    visitor.get_by_role("link", name="Open Host").click()
    join(visitor, "Visitor")


@pytest.mark.slow
def test_the_host_changes_the_room_frees_a_seat_and_hands_over(server, new_page):
    host, first, second = new_page(), new_page(), new_page()
    link = create_room(host, server.url, "Ada")
    for page, name in ((first, "Bruno"), (second, "Carla")):
        page.goto(link)
        join(page, name)

    host.get_by_text("Room settings").click()
    host.get_by_label("Preview").check()
    host.get_by_role("button", name="Save settings").click()
    expect(first.locator("#room-heading")).to_contain_text("Preview")
    second.get_by_role("button", name="Agree").click()
    expect(host.locator(".seats li", has_text="Asked")).to_contain_text(["Bruno"])
    host.locator(".seats li", has_text="Bruno").get_by_role("link", name="Free this seat").click()
    host.get_by_label("Reason").fill("No answer")
    host.get_by_role("button", name="Free this seat").click()
    expect(first.locator("#news")).to_contain_text("No answer")
    first.locator("#news").get_by_role("button", name="Close").click()
    expect(first.locator("#news")).to_be_hidden()
    expect(first.get_by_role("button", name="Take a seat")).to_be_visible()
    host.get_by_role("button", name="Leave the room").click()

    expect(second.get_by_text("Room settings")).to_be_visible()


def test_a_phone_copies_the_link_and_joins_over_plain_http(server, new_page):
    host, friend = new_page(phone=True), new_page(phone=True)
    link = create_room(host, server.url.replace("127.0.0.1", PLAIN_HTTP_HOST), "Ada")
    assert host.evaluate("[isSecureContext, 'clipboard' in navigator]") == [False, False]

    host.get_by_role("button", name="Copy link").tap()
    expect(host.get_by_role("button", name="Copied")).to_be_visible()
    host.get_by_label("Message", exact=True).press("Control+v")
    expect(host.get_by_label("Message", exact=True)).to_have_value(link)

    friend.goto(link)
    join(friend, "Bruno")
    expect(host.locator("#seating")).to_contain_text("Bruno")


@pytest.mark.slow
def test_a_private_link_opens_the_seat_on_another_device(new_game, new_page):
    game = new_game()
    laptop, phone = game.page(0), new_page(phone=True)
    laptop.get_by_role("button", name="Menu").click()
    laptop.get_by_role("link", name="Your private link").click()
    laptop.get_by_role("button", name="Show my private link").click()

    phone.goto(laptop.locator("#private-link").input_value())
    phone.get_by_role("button", name="Go to my seat").tap()
    connected(phone).locator("#to-4").tap()

    expect(phone.get_by_role("button", name="End turn")).to_be_visible()


def test_a_refused_name_says_why_and_stays_in_its_field(server, new_page, complaints):
    page = new_page()
    page.goto(server.url)
    page.get_by_label("Your name").fill("x" * 41)

    page.get_by_role("button", name="Create a room").click()

    expect(page.locator(".problem")).to_contain_text("at most 40 characters")
    expect(page.get_by_label("Your name")).to_have_value("x" * 41)
    excuse(complaints, "422")


@pytest.mark.slow
def test_the_language_follows_the_browser_and_can_be_switched(new_game):
    page = new_game().page(0, locale="de-AT")
    expect(page.locator("html")).to_have_attribute("lang", "de")
    page.locator("#to-4").click()
    expect(page.locator("#log")).to_contain_text("Glashütte")

    page.locator("[popovertarget]").click()
    page.locator(".language-menu summary").click()
    page.get_by_role("link", name="English").click()

    expect(page.locator("#log")).to_contain_text("Bought a glassworks for 1 gold.")
