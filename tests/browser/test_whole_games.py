import httpx
from playwright.sync_api import expect

from tests.browser.players import by_keyboard, by_mouse, by_touch, final_scores, seq_of, take_a_step
from tests.browser.seats import connected, excuse
from tests.support.forked_server import ForkedServer

MOST_STEPS = 1500


def play_out(hands, steps=MOST_STEPS):
    return next((step for step in range(steps) if not take_a_step(hands)), None)


def scores_by_name(room):
    return {seat["name"]: room["scores"][seat["seat"]] for seat in room["seats"]}


def end_early(hands, room_url):
    """All but the host resign."""
    with httpx.Client(base_url=room_url, trust_env=False) as api:
        for page in list(hands)[1:]:
            token = next(each["value"] for each in page.context.cookies() if each["name"] == "murano_session")
            api.post("resign", headers={"authorization": f"Bearer {token}"}).raise_for_status()
    for page in hands:
        expect(page.locator("#prompt.over")).to_be_attached()


def test_three_friends_play_a_whole_game_by_mouse_keyboard_and_touch_across_a_restart(
    tmp_path, new_page, complaints, slow
):
    with ForkedServer(tmp_path) as server:
        host, friend, phone = new_page(), new_page(), new_page(phone=True)
        host.goto(server.url)
        host.get_by_label("Your name").fill("Ada")
        host.get_by_role("button", name="Create a room").click()
        link = host.locator("#invitation").input_value()
        for page, name in ((friend, "Bruno"), (phone, "Carla")):
            page.goto(link)
            page.get_by_label("Your name").fill(name)
            page.get_by_role("button", name="Take a seat").click()
        host.get_by_role("button", name="Start with 3 players").click()
        hands = {host: by_mouse, friend: by_keyboard, phone: by_touch}
        for page in hands:
            expect(page.locator("#board")).to_be_visible()
            connected(page).evaluate("window.neverReloaded = true")

        assert play_out(hands, steps=40 if slow else 7) is None
        seq = seq_of(host)
        server.kill()
        for page in hands:
            expect(page.get_by_text("Connection lost")).to_be_visible()
        server.start()
        for page in hands:
            expect(connected(page).get_by_text("Connection lost")).to_be_hidden()
            assert seq_of(page) == seq
        room_url = link.replace("/rooms/", "/api/v1/rooms/")
        if slow:
            assert play_out(hands) is not None
        else:
            assert play_out(hands, steps=2) is None
            end_early(hands, room_url)

        room = httpx.get(room_url, trust_env=False).json()
        assert room["finished"]
        for page in hands:
            if slow:
                assert page.locator(".reveal").count() >= 3
            assert page.evaluate("window.neverReloaded")
            assert final_scores(page) == scores_by_name(room)
        assert phone.evaluate("document.documentElement.scrollWidth") == 390
        for page in hands:
            page.close()
    assert "Traceback" not in server.output
    # Any request, such as the poll for news, fails while the server is down.
    excuse(complaints, "WebSocket connection to", "[object Event]", "/socket?", "net::ERR_CONNECTION_")
