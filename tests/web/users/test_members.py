from markupsafe import escape

from tests.support.accounts import signed_in, unique
from tests.support.clients import frames_until, ok, problem

TERMS = {"game": "serenissima", "seats": 4, "auto_start": True, "time_control": {"seconds": 600, "increment": 5}}


def test_a_program_finds_follows_challenges_and_blocks(http):
    ada, ben = signed_in(http), signed_in(http)
    assert [each["id"] for each in ok(ada.api("GET", f"/players?q={ben.name}"))["items"]] == [ben.id]
    assert ada.api("PUT", f"/me/following/{ben.id}").status_code == 204
    saved = ok(ada.api("POST", "/me/terms", name="Friday", terms=TERMS), 201)
    assert ok(ada.api("GET", "/me/terms"))["items"] == [saved]
    room = ok(ada.api("POST", "/challenges", players=[ben.id], terms=saved["id"]), 201)
    assert [each["room"] for each in ok(ben.api("GET", "/me/invitations"))["items"]] == [room["id"]]
    started = ok(ben.api("POST", f"/rooms/{room['id']}/join"))
    assert (started["status"], started["time_control"]) == ("playing", TERMS["time_control"])

    assert ok(ben.api("PATCH", "/me", private=True))["private"]
    (listed,) = ok(ada.api("GET", "/players?group=following"))["items"]
    assert (listed["private"], listed["following"]) == (True, True)
    assert ben.api("PUT", f"/me/blocks/{ada.id}").status_code == 204
    assert ok(ben.api("GET", "/me/blocks"))["items"] == [{"id": ada.id, "name": ada.name}]
    ok(ada.api("POST", "/challenges", players=[ben.id], terms=TERMS), 201)
    assert ok(ben.api("GET", "/me/invitations"))["items"] == []
    assert ada.api("DELETE", f"/me/terms/{saved['id']}").status_code == 204
    assert problem(ada.api("POST", "/challenges", players=[ben.id], terms=saved["id"])) == (404, "no_such_terms")


def test_terms_need_no_seats_and_a_refusal_names_the_setting_that_is_wrong(http):
    ada, ben = signed_in(http), signed_in(http)
    room = ok(ada.api("POST", "/challenges", players=[ben.id], terms={"game": "murano"}), 201)
    assert ok(ben.api("POST", f"/rooms/{room['id']}/join"))["status"] == "playing"
    for terms, field in [({}, "terms.game"), ({"game": "murano", "time_control": {}}, "terms.time_control.seconds")]:
        for path, body in [("/challenges", {"players": [ben.id]}), ("/me/terms", {"name": "Friday"})]:
            assert (
                ok(ada.api("POST", path, terms=terms, **body), 422)["detail"] == f"“{field}” is wrong: it is missing."
            )


def test_the_pages_show_who_is_online_and_keep_a_refused_challenge(http, stranger):
    ada, ben = signed_in(http), signed_in(http, unique("<b>Ben"))
    assert escape(ben.name) in ada.page("/members?q=%3Cb%3Eben").text
    with ben.socket("/members/socket") as own:
        own.recv(30)
        with ada.socket(f"/members/socket?shown={ben.id}") as socket:
            assert "presence online" in frames_until(socket, lambda frame: ben.id in frame)[-1]
    form = {"player": ben.id, "seats": 2, "time_control": "600+15", "save_as": "<i>Friday"}
    refused = ada.submit("/challenge", turn_seconds=86400, **form)
    assert (refused.status_code, escape("<i>Friday") in refused.text) == (422, True)
    assert ada.submit("/challenge", **form).status_code == 303
    assert "10 minutes each" in ben.page("/games").text
    terms_id = ok(ada.api("GET", "/me/terms"))["items"][0]["id"]
    assert 'value="600+15" selected' in ada.page(f"/challenge?player={ben.id}&terms={terms_id}").text

    ben.submit("/account/privacy", private="true")
    assert ["Rated games" in each.page(f"/players/{ben.id}").text for each in (ben, ada, stranger)] == [
        True,
        False,
        False,
    ]
