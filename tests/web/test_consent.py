"""What the pages ask and tell."""

import re

from tests.support.clients import Person, frames_until, ok, open_room, problem, start_game


def terms_in(page):
    return re.search(r'name="terms" value="(\w+)"', page.text)[1]


def test_changed_settings_are_shown_to_those_seated_and_a_stale_page_agrees_to_nothing(http, ada):
    ben, cy = Person(http, "Ben"), Person(http, "Cy")
    room = open_room(ada, ben, seats=3, turn_seconds=7 * 86_400)
    stale = terms_in(cy.page(room))
    with ben.table(room) as socket:
        ada.submit(f"{room}/settings", seats=3, turn_seconds=60, auto_start=True)
        question = frames_until(socket, lambda frame: 'class="consent"' in frame)[-1]
    assert re.search(r"<dt>Pace</dt><dd><del>7 days.*<ins>1 minute", question)
    assert "New settings" in ben.page("/games").text.partition('id="waiting-for-you"')[2]
    assert cy.submit(f"{room}/join", name="Cy", terms=stale).status_code == 409
    assert cy.submit(f"{room}/join", name="Cy", terms=terms_in(cy.page(room))).status_code == 303
    assert ben.submit(f"{room}/agree", terms=stale).status_code == 409
    assert (ada.look(room)["consent_needed"], problem(ada.api("POST", f"{room}/start"))) == (
        [1],
        (409, "consent_needed"),
    )
    assert ok(ben.api("POST", f"{room}/agree"))["status"] == "playing"


def test_a_freed_player_reads_why_on_any_page_until_they_close_it(http, ada):
    ben = Person(http, "Ben")
    room = open_room(ada, ben)
    assert [each.page(f"{room}/free?player={ben.id}").status_code for each in (ada, ben)] == [200, 403]
    too_long = ada.submit(f"{room}/free", player=ben.id, reason="x" * 201)
    assert (too_long.status_code, "x" * 201 in too_long.text) == (422, True)
    ada.submit(f"{room}/free", player=ben.id, reason="<b>Spam", keep_out=True)
    assert "Take a seat" not in ben.page(room).text
    assert "Let back in" in ada.page(room).text
    page = ben.page("/games").text
    assert "&lt;b&gt;Spam" in page
    assert "Spam" in ben.send("GET", "/news", headers={"hx-request": "true"}).text
    dismiss = re.search(r'action="(/news/[^"]+)"', page)[1]
    assert ben.submit(dismiss, then="//example.org").headers["location"] == "/games"
    assert "Spam" not in ben.page("/games").text


def test_next_game_goes_through_every_game_that_waits(http, ada):
    rooms = {open_room(ada, Person(http, "Ben"), game="serenissima") for _ in range(4)}
    for room in rooms:
        ok(ada.api("POST", f"{room}/start"))
    visited = [""]
    for _ in range(5):
        visited.append(ada.page(f"/games/next?after={visited[-1].rpartition('/')[2]}").headers["location"])
    assert (set(visited[1:5]), visited[5]) == (rooms, visited[1])


def test_reporting_a_message_is_acknowledged_at_the_table(http):
    room, first, second = start_game(http)
    second.submit(f"{room}/chat", text="Rude")
    answer = first.submit(f"{room}/chat/1/report", {"hx-request": "true"}).text
    assert ("An admin will look" in answer, "<small>Reported</small>" in answer) == (True, True)


def test_only_its_own_seat_is_told_that_a_standing_order_moved(http):
    room, first, second = start_game(http, game="serenissima")
    with first.table(room) as socket:
        ok(first.api("PUT", f"{room}/orders", standing={"bid": "100"}))
        frames_until(socket, lambda frame: "Your standing orders made 1 move" in frame)
    assert "standing orders made" not in second.page(room).text
