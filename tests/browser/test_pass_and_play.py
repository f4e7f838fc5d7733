"""Several people at one device, in both games."""

import time
from itertools import count

import pytest
from playwright.sync_api import expect

from tests.browser.players import by_keyboard, by_mouse
from tests.browser.seats import connected, excuse
from tests.support.forked_server import ForkedServer

RECRUIT = '.voyage[role="button"]:not(.idle)[data-help="quay-recruit"]'
GOLD = '.voyage[role="button"]:not(.idle)[data-help="quay-gold"]'


def start(server, page, game="murano"):
    page.goto(f"{server.url}/?game={game}")
    page.get_by_role("button", name="Start on this device").click()
    expect(page.locator("#curtain.mine")).to_be_visible()
    return connected(page)


def lift(page, hand=by_mouse):
    """Gives the name of the player who lifts the curtain."""
    expect(page.locator("#curtain.mine")).to_be_visible()
    name = page.locator("#curtain-text bdi").inner_text()
    hand(page, page.get_by_role("button", name=f"I am {name}"))
    expect(page.locator("#prompt.mine")).to_be_visible()
    expect(connected(page).locator(".player.me .who bdi")).to_have_text(name)
    return name


def press(page, selector, hand=by_mouse):
    hand(page, page.locator(selector).first)


@pytest.mark.slow
def test_a_card_leaves_the_page_with_its_players_turn_and_the_keyboard_does_it_all(server, new_page):
    page = start(server, new_page())
    entries = page.evaluate("history.length")
    expect(page.locator("#curtain")).to_be_focused()
    expect(page.get_by_role("region", name="Pass the device to")).to_be_visible()
    first = lift(page, by_keyboard)
    expect(page.locator("#prompt")).to_be_focused()
    for target in (RECRUIT, '#prompt [value="recruit"]', ".offer .card"):
        press(page, target, by_keyboard)
    expect(page.locator("#hand .card")).to_have_count(1)
    page.get_by_role("tab", name="Notes").click()
    page.get_by_role("textbox", name="Notes").fill("My secret plan")
    press(page, '#prompt [value="end"]', by_keyboard)

    expect(page.locator("#curtain.mine")).to_be_focused()
    # An Enter too many does not lift it.
    page.keyboard.press("Enter")
    assert page.locator("#hand .card").count() == 0
    assert lift(page, by_keyboard) != first
    assert page.locator("#hand .card").count() == 0
    assert "My secret plan" not in page.content() + page.evaluate("JSON.stringify(sessionStorage)")
    expect(page.locator(".notes textarea")).to_have_value("")

    page.get_by_role("button", name="Menu").click()
    page.get_by_role("button", name="Lower the curtain").click()
    page.get_by_role("button", name="Another seat").click()
    page.get_by_role("button", name=f"I am {first}").click()
    expect(page.locator("#hand .card")).to_have_count(1)
    expect(page.locator(".notes textarea")).to_have_value("My secret plan")
    assert page.evaluate("history.length") == entries


@pytest.mark.slow
def test_a_sealed_bid_is_not_left_in_the_stepper_and_a_double_click_lifts_no_curtain(server, new_page):
    page = start(server, new_page(phone=True), "serenissima")
    first = lift(page)
    page.get_by_role("button", name="Bid 100 more").click()
    expect(page.locator("#bid output span")).to_have_text("100")
    page.get_by_role("button", name="Seal the bid").dblclick(delay=100)

    expect(page.locator("#curtain.mine")).to_be_visible()
    assert "You bid" not in page.content()
    assert lift(page) != first
    expect(page.locator("#bid output span")).to_have_text("0")
    page.get_by_role("button", name="Seal the bid").click()
    assert lift(page) == first
    expect(page.locator("#prompt")).to_contain_text("Pick your place")


@pytest.mark.slow
def test_a_question_passes_the_device_to_the_player_who_is_asked_and_back(server, new_page):
    page = start(server, new_page(), "serenissima")
    room, asked, asker = page.url, *page.locator(".who bdi").all_inner_texts()
    page.goto(f"{server.url}/healthz")
    seqs = count(1)
    for seat, *moves in (
        (0, "bid 100"),
        (1, "bid 0"),
        (0, "place 1", *["shift sailor garrison 1"] * 2, "end"),
        (1, *["shift sailor garrison 3"] * 4, "end"),
        (0, "sail 1 ragusa", "sail 1 corfu", "sail 1 sicily", "end"),
        (1, *(f"sail 3 {zone}" for zone in ("civitavecchia", "naples", "sicily", "corfu"))),
    ):
        forms = [("curtain", {"seat": seat}), *(("moves", {"seq": next(seqs), "move": move}) for move in moves)]
        for path, form in forms:
            assert page.request.post(f"{room}/{path}", form=form, max_redirects=0).status == 303
    page.goto(room)

    assert lift(page) == asked
    page.get_by_role("button", name="Let it pass").click()
    assert lift(page) == asker
    expect(page.locator("#log")).to_contain_text("Corfu")


@pytest.mark.slow
def test_two_share_a_device_with_a_bot_and_a_friend_elsewhere(server, new_page):
    device, friend = new_page(), new_page()
    device.goto(server.url)
    device.get_by_role("button", name="Add bots or online friends first").click()
    connected(device).get_by_role("button", name="Easy").click()
    expect(device.locator(".pill.bot")).to_be_visible()
    device.get_by_label("Add a player on this device").fill("Carla")
    device.get_by_role("button", name="Add", exact=True).click()
    expect(device.locator(".seats li", has_text="Carla")).to_be_visible()
    connected(device).locator(".seats li", has_text="Player 2").get_by_role("button", name="Free this seat").click()
    expect(device.locator(".seats li", has_text="On this device")).to_have_count(1)
    friend.goto(device.url)
    friend.get_by_label("Your name").fill("Bruno")
    friend.get_by_role("button", name="Take a seat").click()
    device.get_by_role("button", name="Start the game").click()
    expect(device.locator("#curtain")).to_be_visible()
    expect(friend.locator("#players")).to_be_visible()

    movers, give_up = [], time.monotonic() + 300
    while len(movers) < 3:
        if friend.locator("#prompt.mine").count():
            page, movers = connected(friend), [*movers, "Bruno"]
        elif device.locator("#curtain.mine").count():
            page, movers = device, [*movers, lift(device)]
        else:
            assert time.monotonic() < give_up, "nobody is asked to move"
            device.wait_for_timeout(100)
            continue
        press(page, '.voyage.free[role="button"]', by_keyboard)
        expect(page.locator("#prompt .undo")).to_be_visible()
        if page.locator('#prompt [value="pass"]').count():
            press(page, '#prompt [value="pass"]', by_keyboard)
        press(page, '#prompt [value="end"]', by_keyboard)
        expect(page.locator("#prompt.mine")).to_have_count(0)
    assert sorted(movers) == ["Bruno", "Carla", "Player 1"]
    assert friend.locator("#curtain").count() == 0


@pytest.mark.slow
def test_the_lifted_seat_outlasts_a_restart_and_a_resignation_leads_to_a_rematch(new_page, tmp_path, complaints):
    with ForkedServer(tmp_path) as server:
        page = start(server, new_page())
        loser = lift(page)
        server.kill()
        expect(page.locator("body[data-connected]")).to_have_count(0)
        server.start()
        press(connected(page), GOLD)
        page.get_by_role("button", name="Undo").click()
        expect(page.locator("#prompt .undo")).to_have_count(0)
        page.get_by_role("button", name="Menu").click()
        page.get_by_role("link", name="Resign").click()
        expect(page.locator("h1")).to_have_text(f"The seat of {loser}")
        page.get_by_role("button", name="Yes, resign").click()
        expect(page.locator("#prompt")).to_contain_text("wins with")
        page.get_by_role("button", name="Rematch").click()
        expect(page.locator("#curtain.mine")).to_be_visible()
        assert sorted(page.locator(".who bdi").all_inner_texts()) == ["Player 1", "Player 2"]
        page.goto("about:blank")
    excuse(complaints, "WebSocket", "ERR_CONNECTION", "[object Event]")
