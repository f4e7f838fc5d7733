from markupsafe import escape

from tests.support.clients import PATIENCE, Person, frames_until, ok, open_room, start_game

HOSTILE = "<img src=x>\"'&{{7*7}}{name}%s</textarea>"
FRAGMENT = {"hx-request": "true"}


def test_chat_and_notes_stay_text_and_notes_stay_private(http, stranger):
    room, first, second = start_game(http)
    with second.table(room) as table:
        assert first.submit(f"{room}/chat", FRAGMENT, text=HOSTILE).status_code == 204
        assert escape(HOSTILE) in frames_until(table, lambda frame: "message-1" in frame)[-1]
    assert first.submit(f"{room}/notes", FRAGMENT, text=f"plan {HOSTILE}").status_code == 204
    pages = [reader.page(room).text for reader in (first, second, stranger)]
    assert [page.count(escape(HOSTILE)) for page in pages] == [2, 1, 1]
    assert not any("<img src=x" in page for page in pages)


def test_muted_text_reaches_no_page_or_socket_even_one_opened_before_the_muter_had_a_name(http, stranger):
    room, first, _ = start_game(http)
    stranger.cookie = {"cookie": stranger.page(room).headers["set-cookie"].partition(";")[0]}
    first.submit(f"{room}/chat", text="insult one")
    with stranger.table(room) as table:
        assert "insult one" in table.recv(PATIENCE)
        assert stranger.submit(f"{room}/chat/1/mute", FRAGMENT).status_code == 403
        assert stranger.submit(f"{room}/chat", FRAGMENT, name="Cy", text="hello").headers["hx-refresh"] == "true"
        frames_until(table, lambda frame: "message-2" in frame)
        texts = [stranger.submit(f"{room}/chat/1/mute", FRAGMENT).text]
        first.submit(f"{room}/chat", text="insult two")
        texts += [frames_until(table, lambda frame: "message-3" in frame)[-1], stranger.page(room).text]
    assert [("hello" in text, "insult" in text) for text in texts] == [(True, False), (False, False), (True, False)]
    assert "insult two" in stranger.submit(f"{room}/chat/1/unmute", FRAGMENT).text


def test_a_rematch_leads_to_its_room_and_a_refused_one_says_why_at_the_table(http):
    room, first, second = start_game(http)
    ok(first.api("POST", f"{room}/resign"))
    ok(Person(http, "Cy").api("POST", f"{first.submit(f'{room}/rematch').headers['location']}/join"))
    late = second.submit(f"{room}/rematch")
    assert (late.status_code, "no seat left" in late.text, 'id="page-seq"' in late.text) == (409, True, True)


def test_a_socket_gets_the_whole_chat_on_connecting_and_when_seats_or_names_change_and_else_only_news(http, ada):
    room, cy = open_room(ada), Person(http, "Cy")
    cy.submit(f"{room}/chat", text="first")

    def next_delivery():
        frame = frames_until(table, lambda frame: "chat-inbox" in frame)[-1]
        return frame.count("data-number"), frame.count("<small>watching")

    with ada.table(room) as table:
        assert next_delivery() == (1, 1)
        ada.submit(f"{room}/settings", seats=3)
        ada.submit(f"{room}/chat", text="second")
        assert next_delivery() == (1, 0)
        ok(cy.api("PATCH", "/me", name="Cyrus"))
        assert next_delivery() == (2, 1)
        ok(cy.api("POST", f"{room}/join"))
        assert next_delivery() == (2, 0)


def test_without_a_script_a_refused_message_or_note_comes_back_with_its_reason(http, stranger):
    room, first, _ = start_game(http)
    for person, path, times in ((first, "chat", 20), (stranger, "chat", 20), (first, "notes", 300)):
        answer = person.submit(f"{room}/{path}", text=HOSTILE * times, name="Cy")
        assert (answer.status_code, "characters; at most" in answer.text) == (422, True)
        assert escape(HOSTILE * times) in answer.text
        assert ('name="name" value="Cy"' in answer.text) == (person is stranger)
