import pytest
from playwright.sync_api import expect

from tests.browser.seats import connected, excuse

HOSTILE = "<img src=x onerror=alert(1)> & {n} %s"


def open_tab(page, name):
    page.get_by_role("tab", name=name).click()
    return page


def say(page, text):
    page.get_by_label("Message", exact=True).fill(text)
    page.get_by_role("button", name="Send").click()


@pytest.mark.slow
def test_a_message_arrives_as_text_is_kept_and_can_be_reported_and_muted(new_game, server):
    game = new_game()
    speaker, listener = open_tab(game.page(0), "Chat"), game.page(1)

    say(speaker, HOSTILE)
    expect(listener.get_by_role("tab", name="Chat")).to_contain_text("1")
    listener.reload()
    expect(open_tab(listener, "Chat").locator(".words")).to_have_text(HOSTILE)
    expect(speaker.get_by_label("Message", exact=True)).to_have_value("")

    listener.get_by_label("Mute or report").click()
    listener.get_by_role("button", name="Report", exact=True).click()
    expect(listener.locator(".message")).to_contain_text("Reported")
    reports = listener.context.new_page()
    reports.goto(f"{server.url}/reports")
    expect(reports.locator("main")).to_contain_text(HOSTILE)
    listener.get_by_label("Mute or report").click()
    listener.get_by_role("button", name="Mute this person").click()
    expect(listener.locator(".words")).to_have_text("Muted.")
    say(speaker, "again")
    expect(listener.locator(".words")).to_have_text(["Muted.", "Muted."])


def test_a_push_neither_steals_the_focus_nor_wipes_a_half_typed_message(new_game):
    game = new_game()
    page, rival = open_tab(game.page(1), "Chat"), open_tab(game.page(0), "Chat")
    field = page.get_by_label("Message", exact=True)
    field.fill("half a thou")

    say(rival, "hello")
    game.play("sail 0 1", "pass", "end")

    expect(page.locator("#prompt.mine")).to_be_visible()
    expect(page.locator(".words")).to_have_text("hello")
    expect(field).to_be_focused()
    expect(field).to_have_value("half a thou")


def test_a_refused_message_says_why_and_stays_in_its_field(new_game, complaints):
    page = open_tab(new_game().page(0), "Chat")

    say(page, "x" * 501)

    expect(page.locator("#toast")).to_have_text("That is 501 characters; at most 500 fit.")
    expect(page.get_by_label("Message", exact=True)).to_have_value("x" * 501)
    excuse(complaints, "422")


@pytest.mark.slow
def test_a_long_chat_keeps_its_latest_hundred_in_order_across_a_reconnect(new_game):
    game = new_game()
    page = open_tab(game.page(0), "Chat")

    def send(numbers):
        for number in numbers:
            cookie = {"cookie": f"murano_session={game.tokens[1]}"}
            assert game.api.post(f"{game.url}/chat", data={"text": f"line {number}"}, headers=cookie).is_redirect

    send(range(60))
    expect(page.locator(".words").last).to_have_text("line 59")
    page.evaluate("document.body['htmx-internal-data'].webSocket.close()")
    send(range(60, 105))

    expect(page.locator(".words")).to_have_text([f"line {number}" for number in range(5, 105)])


@pytest.mark.slow
def test_notes_save_themselves_and_only_their_seat_sees_them(new_game):
    game = new_game()
    page, text = open_tab(game.page(0), "Notes"), f"\n</textarea>{HOSTILE}\nsecond line"

    page.get_by_role("textbox", name="Notes").fill(text)
    expect(page.locator(".notes output")).to_have_text("Saved")
    page.reload()

    expect(open_tab(page, "Notes").get_by_role("textbox", name="Notes")).to_have_value(text)
    assert all("second line" not in game.page(seat).content() for seat in (1, None))


@pytest.mark.slow
def test_the_table_shows_who_is_online_and_who_watches(new_game):
    game = new_game()
    page = game.page(0)
    expect(page.locator("#who-1").get_by_label("away")).to_be_visible()

    rival, spectator = game.page(1), open_tab(game.page(None), "Chat")
    expect(page.locator("#who-1").get_by_label("online")).to_be_visible()
    expect(page.locator("#spectators")).to_contain_text("1 visitor")
    spectator.get_by_label("Name for the chat").fill("Zoe")
    say(spectator, "good luck")
    expect(page.locator("#spectators")).to_have_text("Watching: Zoe")
    connected(rival).close()

    expect(page.locator("#who-1").get_by_label("away")).to_be_visible()
