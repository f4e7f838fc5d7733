"""Requests that arrive twice, as after a double click or a lost answer."""

from urllib.parse import urlencode

from app.services.tokens import new_token
from app.web.idempotency_keys import KEY_FIELD, KEY_HEADER
from tests.support.accounts import PASSWORD, admin_of, unique
from tests.support.clients import at_once, ok, start_game
from tests.support.forms import ParsedPage

FRAGMENT = {"hx-request": "true"}


def double_click(person, page, action, **typed):
    form = next(each for each in ParsedPage(page, person.page(page).text).submissions() if each.action == action)
    body = urlencode({name: value or "" for name, value in form.fields} | typed)
    headers = {"content-type": "application/x-www-form-urlencoded"}
    return at_once(*[lambda: person.send("POST", action, body, headers)] * 2)


def messages(person, room):
    return person.page(room).text.count("Good luck")


def test_a_double_click_on_sign_up_leaves_the_browser_signed_in(http, stranger):
    name = unique("Ada")

    answers = double_click(stranger, "/signup", "/signup", name=name, password=PASSWORD)

    assert [each.status_code for each in answers] == [303, 303]
    for answer in answers:
        assert name in http.get("/account", headers={"cookie": answer.headers["set-cookie"].split(";")[0]}).text


def test_a_double_click_takes_one_holiday(http):
    (room, ada, _), (other_room, ben, _) = (start_game(http, turn_seconds=86400) for _ in range(2))

    answers = double_click(ada, f"{room}/seat", f"{room}/holiday", days="3")
    ben.submit(f"{other_room}/holiday", days="3")

    assert [each.status_code for each in answers] == [303, 303]
    assert ada.look(room)["seq"] == ben.look(other_room)["seq"] == 2


def test_only_the_same_key_with_the_same_content_is_a_repeat(http):
    room, ada, _ = start_game(http)
    key = {KEY_FIELD: new_token()}

    for fields in (key, key):
        ada.submit(f"{room}/chat", text="Good luck", **fields)
    assert messages(ada, room) == 1
    ada.submit(f"{room}/chat", text="Good luck!", **key)
    for fields in ({KEY_FIELD: new_token()}, {}, {}, {KEY_FIELD: "short"}, {KEY_FIELD: "short"}):
        ada.submit(f"{room}/chat", text="Good luck", **fields)
    assert messages(ada, room) == 7


def test_a_program_that_sends_a_key_gets_one_room_and_no_other_users(ada, http):
    _, ben, _ = start_game(http)
    headers = {KEY_HEADER: new_token(), "content-type": "application/json"}

    first, again, other = (
        ok(person.send("POST", "/api/v1/rooms", '{"game": "murano", "seats": 2}', headers), 201)["id"]
        for person in (ada, ada, ben)
    )

    assert first == again != other


def test_an_upload_sent_twice_is_stored_once(http):
    room, ada, ben = start_game(http)
    ok(ben.api("POST", f"{room}/resign"))
    upload = {"files": {"record": ada.api("GET", f"{room}/record").content}, "data": {KEY_FIELD: new_token()}}

    first, again = (http.post("/records", **upload) for _ in range(2))

    assert (first.status_code, first.headers["location"]) == (again.status_code, again.headers["location"])


def test_a_move_whose_answer_was_lost_is_reported_as_played(http):
    room, ada, ben = start_game(http)

    def post(person, seq, move):
        return person.submit(f"{room}/moves", FRAGMENT, seq=seq, move=move).status_code

    assert [post(ada, 1, "sail 0 1;pass") for _ in range(2)] == [200, 200]
    assert [post(ada, 2, "undo") for _ in range(2)] == [200, 200]
    assert [post(ada, 1, "sail 2 3"), post(ada, 1, "undo"), post(ben, 1, "sail 0 1;pass")] == [409] * 3
    assert ada.look(room)["seq"] == 3


def test_a_double_click_on_rewind_rewinds_once_and_says_so(http, shared_server):
    room, ada, _ = start_game(http)
    ok(ada.move(room, "sail 0 1"))
    admin, path = admin_of(http, shared_server), f"{room.replace('/rooms', '/admin/games')}/repairs/rewind"

    answers = double_click(admin, f"{path}?to=1", path, reason="A misclick")

    assert [each.status_code for each in answers] == [303, 303]
    assert [(line["seq"], line["move"]) for line in ada.look(room)["log"]] == [(3, None)]
