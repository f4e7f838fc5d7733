import re

import pytest
from playwright.sync_api import expect

from tests.browser.players import seq_of
from tests.browser.seats import excuse


def test_one_click_sails_the_cheapest_way_acts_and_can_be_undone(new_game):
    game = new_game()
    page = game.page(0)

    page.locator("#to-9").hover()
    expect(page.locator("#ghosts use")).to_have_count(2)
    page.locator("#to-9").click()
    expect(page.locator("#purse-0 .gold")).to_have_text("6")
    assert [entry["move"] for entry in game.room()["log"]] == ["sail 9 10", "sail 7 9", "gold"]

    page.get_by_role("button", name="Undo", exact=True).click()
    expect(page.locator("#purse-0 .gold")).to_have_text("5")
    assert game.room()["log"] == []


def test_a_ship_then_a_quay_sails_by_hand_without_acting(new_game):
    game = new_game()
    page = game.page(0)

    page.locator('[data-ship="2"]').click()
    expect(page.locator(".in-reach")).to_have_count(2)
    page.locator("#to-4").click()

    expect(page.locator("#page-seq")).to_have_value("2")
    assert [entry["move"] for entry in game.room()["log"]] == ["sail 2 4"]


def test_once_a_quay_is_chosen_only_a_picked_ship_sails_on(new_game):
    game = new_game()
    game.play("sail 0 1")
    page = game.page(0)
    expect(page.locator(".voyage:visible")).to_have_count(0)

    page.locator('[data-ship="2"]').click()
    page.locator("#to-3").click()

    expect(page.locator("#purse-0 .gold")).to_have_text("4")
    assert [entry["move"] for entry in game.room()["log"]] == ["sail 0 1", "sail 2 3"]


def test_a_quay_that_offers_nothing_warns_before_it_is_sailed_to(new_game):
    game = new_game()
    page = game.page(0)

    page.locator("#to-10").click()
    expect(page.locator("#toast")).to_contain_text("You need a glassworks")
    assert game.room()["seq"] == 1
    page.locator("#to-10").click()

    expect(page.locator("#prompt")).to_contain_text("Pass, or undo")


def test_what_cannot_be_done_says_why(new_game):
    game = new_game()
    game.play("sail 2 3", "sail 5 6", "sail 0 1")
    page = game.page(0)

    page.locator('#prompt [value="buy shop-red"]').click(force=True)

    expect(page.locator("#toast")).to_have_text("Needs 4 gold; you have 2.")
    assert game.room()["seq"] == 4


def test_a_double_click_plays_once(new_game):
    game = new_game()
    game.play("sail 0 1")
    page = game.page(0)

    page.get_by_role("button", name="Pass").dblclick(delay=100)

    expect(page.get_by_role("button", name="End turn")).to_be_visible()
    assert [entry["move"] for entry in game.room()["log"]] == ["sail 0 1", "pass"]


def test_the_tab_the_log_and_a_screen_reader_tell_what_the_rival_did(new_game):
    game = new_game()
    page = game.page(1)
    expect(page).not_to_have_title(re.compile("Your turn"))

    game.play("sail 7 8", "pave", "lay donato-b2")
    expect(page.locator("#live-region")).to_contain_text("Laid a street on San Donato.")
    game.play("end")

    expect(page).to_have_title(re.compile("Your turn"))
    expect(page.locator('link[rel="icon"]')).to_have_attribute("href", re.compile("icon-turn"))
    expect(page.locator("#donato-b2")).to_have_class("missed")
    page.locator("#log").get_by_text("Laid a street").hover()
    expect(page.locator("#donato-b2")).to_have_class(re.compile("pointed"))
    assert page.evaluate("document.getElementById('donato-b2').namespaceURI") == "http://www.w3.org/2000/svg"


def test_a_turn_can_end_by_itself_and_the_next_one_can_chime(new_game):
    game = new_game()
    page = game.page(0)
    page.evaluate("() => { window.notes = 0; const start = OscillatorNode.prototype.start;"
                  "OscillatorNode.prototype.start = function (at) { notes++; start.call(this, at); }; }")  # fmt: skip
    page.get_by_role("button", name="Menu").click()
    page.get_by_label("End my turn").check()
    page.get_by_label("Play a sound").check()
    page.keyboard.press("Escape")
    sample = page.evaluate("notes")

    page.locator("#to-4").click()
    expect(page.locator("#prompt")).to_contain_text("’s turn.")
    game.play("sail 0 1", "pass", "end")

    expect(page.locator("#prompt.mine")).to_be_visible()
    assert page.evaluate("notes") == 2 * sample > 0


def test_help_is_there_by_touch_and_plays_nothing(new_game):
    game = new_game()
    page = game.page(0, phone=True)

    page.locator("#help-mode").tap()
    page.locator("#to-3").tap()

    expect(page.locator("#tooltip")).to_contain_text("Draw 3 characters")
    page.locator("#to-4").tap()
    expect(page.locator("#tooltip")).to_contain_text("Buy a glassworks")
    assert game.room()["seq"] == 1


@pytest.mark.slow
def test_the_theme_can_be_chosen_and_is_remembered(new_game):
    page = new_game().page(0, color_scheme="light")
    page.get_by_role("button", name="Menu").click()

    page.get_by_label("Dark theme").check()
    page.reload()

    expect(page.locator("body")).to_have_css("background-color", "rgb(14, 31, 41)")


def test_arrow_keys_go_from_quay_to_quay(new_game):
    page = new_game().page(0)
    page.locator("#to-1").focus()

    page.keyboard.press("ArrowRight")

    expect(page.locator("#to-2")).to_be_focused()


def with_a_dead_socket(page):
    """Its clock stands still, and its first socket carries nothing. Gives the sockets that it opens."""
    sockets = []

    def relay(socket):
        sockets.append(socket)
        server = socket.connect_to_server()
        if len(sockets) == 1:
            # It stays open and says nothing, as after a phone's sleep.
            server.on_message(lambda _: None)
            socket.on_message(lambda _: None)

    page.route_web_socket(re.compile("socket"), relay)
    page.clock.install()
    page.reload()
    expect(page.locator("body[data-connected]")).to_be_attached()
    page.clock.pause_at(page.evaluate("Date.now() / 1000 + 1"))
    return sockets


def test_a_move_that_went_into_a_dead_socket_is_played_once(new_game):
    game = new_game()
    page = game.page(0)
    with_a_dead_socket(page)

    page.locator("#to-4").dispatch_event("click")
    page.clock.run_for(5500)

    expect(page.get_by_role("button", name="End turn")).to_be_attached()
    assert game.room()["seq"] == 2


@pytest.mark.slow
def test_a_phone_that_wakes_with_a_dead_socket_catches_up_at_once(new_game, complaints):
    game = new_game()
    page = game.page(1, phone=True)
    sockets = with_a_dead_socket(page)
    game.play("sail 0 1", "pass", "end")
    assert seq_of(page) == 1

    page.evaluate("document.dispatchEvent(new Event('visibilitychange'))")
    page.clock.run_for(1500)

    expect(page.locator("#prompt.mine")).to_be_visible()
    assert len(sockets) == 2
    excuse(complaints, "WebSocket")


@pytest.mark.slow
def test_the_end_is_a_ceremony_for_everyone_and_then_a_rematch(new_game):
    game = new_game()
    game.play("sail 2 3", "recruit")
    game.play(game.room()["legal_moves"][0], "end", "sail 0 1", "pass", "end", "sail 5 6", "moor donato white", "end")
    first, second, spectator = game.page(0), game.page(1), game.page(None)
    spectator.clock.install()
    spectator.clock.pause_at(spectator.evaluate("Date.now() / 1000 + 1"))

    game.call(1, "/resign")

    expect(spectator.locator(".reveal")).to_be_visible()
    expect(spectator.locator(".score-sheet")).to_be_hidden()
    spectator.clock.run_for(4000)
    expect(spectator.locator(".score-sheet")).to_be_visible()
    expect(spectator.locator("#purse-0 .vp")).to_have_text(str(game.room()["scores"][0]))
    first.get_by_role("button", name="Rematch").click()
    second.get_by_role("button", name="Join the rematch").click()
    first.get_by_role("button", name="Start the game").click()
    expect(second.locator("#board")).to_be_visible()
    assert first.url == second.url != game.url
