import re

import pytest
from markupsafe import escape
from sqlalchemy import insert
from websockets.exceptions import ConnectionClosed

from app.services.tokens import new_id
from app.storage.tables.notifications import outbox
from tests.support.accounts import admin_of, beside, signed_in, unique
from tests.support.clients import client_for, frames_until, ok, open_room, start_game

HOSTILE = "<img src=x>\"'&{{7*7}}{name}</textarea>"


@pytest.fixture(scope="module")
def admin(shared_server):
    with client_for(shared_server.url) as http:
        yield admin_of(http, shared_server)


def shown(response, status=200):
    assert (response.status_code, "<img src=x" in response.text) == (status, False), response.text
    return response.text


def test_a_report_and_its_reply_stay_text_and_a_refused_one_keeps_what_was_typed(http, admin, stranger):
    room, ada, ben = start_game(http, ("Ada", "<img src=x>"))
    refused = shown(ada.submit(f"{room}/report", move=7, text=HOSTILE), 404)
    assert ("run from 0 to 0" in refused, escape(HOSTILE) in refused) == (True, True)
    assert "Give your name first" in shown(stranger.submit(f"{room}/report", move=0, text="Odd"), 403)
    for form in ({"move": 0}, {"player": ben.id}):
        assert ada.submit(f"{room}/report", text=HOSTILE, **form).status_code == 303
    page = shown(admin.page("/admin/reports"))
    assert f'href="/admin/games/{room.rpartition("/")[2]}?seq=1"' in page
    assert escape(HOSTILE) in shown(admin.page(f"/admin/people/{ben.id}"))
    reply = re.findall(r'action="(/admin/reports/\w+/reply)"', page)[-1]
    assert admin.submit(reply, text=f"First {HOSTILE}").status_code == 303
    assert escape(f"Second {HOSTILE}") in shown(admin.submit(reply, text=f"Second {HOSTILE}"), 409)
    assert ['href="/reports"' in shown(each.page("/")) for each in (ada, ben)] == [True, False]
    assert [escape(f"First {HOSTILE}") in shown(each.page("/reports")) for each in (ada, ben)] == [True, False]


def test_a_hidden_message_and_the_banner_reach_open_tables_and_no_program(http, admin):
    room, ada, ben = start_game(http)
    ben.submit(f"{room}/chat", text="an insult")
    with ada.table(room) as table, ada.live(room) as program:
        frames_until(table, lambda frame: "an insult" in frame)
        answer = admin.submit(f"/admin{room}/messages/1/hide", then="https://elsewhere.example/admin")
        assert answer.headers["location"].startswith("/admin/games/")
        assert "an insult" not in frames_until(table, lambda frame: "Removed by an admin" in frame)[-1]
        try:
            admin.submit("/admin/site/banner", text=HOSTILE)
            frames_until(table, lambda frame: escape(HOSTILE) in frame)
            assert [escape(HOSTILE) in shown(ada.page(path)) for path in ("/", room)] == [True, True]
        finally:
            admin.submit("/admin/site/banner")
        frames_until(table, lambda frame: re.search(r'id="banner"[^>]* hidden', frame))
        ok(ada.api("POST", f"{room}/resign"))
        assert not any("banner" in frame for frame in frames_until(program, lambda frame: '"resign"' in frame))
    assert "an insult" not in ben.page(room).text


def test_a_ban_closes_sockets_and_shuts_the_player_out_until_it_is_lifted(http, admin):
    room, ada, ben = start_game(http)
    with ben.table(room) as table, ben.live(room) as program:
        assert admin.submit(f"/admin/people/{ben.id}/ban", reason="Spam").status_code == 303
        for socket in (table, program):
            with pytest.raises(ConnectionClosed):
                frames_until(socket, lambda _: False)
    assert (ben.page(room).status_code, ben.api("GET", room).status_code) == (403, 403)
    assert "A bot holds this seat" in ada.page(room).text
    assert "Lift the ban" in shown(admin.page(f"/admin/people/{ben.id}"))
    admin.submit(f"/admin/people/{ben.id}/unban")
    assert ben.page(room).status_code == 200


def test_a_rated_game_shows_on_its_table_the_leaderboard_the_profiles_and_the_balance(http, admin, stranger):
    ada, ben = signed_in(http, unique("<img src=x>")), signed_in(http)
    room = open_room(ada, ben, rated=True)
    ok(ada.api("POST", f"{room}/start"))
    assert f"{room}/ratings" not in ada.page(room).text
    ok(ben.api("POST", f"{room}/resign"))
    assert f'hx-get="{room}/ratings"' in ada.page(room).text
    assert re.findall(r"[+−]\d+", shown(ada.page(f"{room}/ratings")).replace("-", " ")) == ["+138", "−73"]
    assert escape(ada.name) in shown(stranger.page("/leaderboard"))
    assert [room in shown(each.page(f"/players/{ben.id}")) for each in (ada, stranger)] == [True, False]
    assert "Wins by seat" in shown(admin.page("/admin/balance/murano?seats=2"))


def test_a_failed_notice_is_listed_and_sent_again(http, admin, ada, shared_server):
    notice_id = new_id()

    async def fail(ctx):
        moments = dict.fromkeys(("created_at", "ready_at", "due_at", "leased_until", "done_at"), ctx.now())
        row = {"id": notice_id, "route": "mail", "channel": "mail", "user_id": ada.id, "kind": "invitation", "data": {}}
        async with ctx.database.write() as connection:
            await connection.execute(insert(outbox), row | moments | {"state": "failed", "attempts": 9})

    beside(shared_server, fail)
    page = shown(admin.page("/admin/site"))
    assert (f"/admin/notices/{notice_id}/retry" in page, "Given up" in page) == (True, True)
    assert admin.submit(f"/admin/notices/{notice_id}/retry").status_code == 303
    assert f"Sent notification {notice_id} again" in shown(admin.page("/admin/audit"))
    assert "cannot be sent again" in shown(admin.submit("/admin/notices/%00/retry"), 409)


def test_wrong_ids_filters_and_forms_are_answered_clearly(http, admin, ada):
    for path, status, words in (
        ("/leaderboard/chess", 422, "There is no game"),
        ("/leaderboard?page=99999999999999999999", 404, "no such page"),
        ("/players/%00", 404, "no such player"),
        (f"/players/{ada.id}", 404, "no profile"),
        ("/rooms/nothing/ratings", 404, "no such room"),
        ("/admin/people?group=cats&q=Ad", 422, "is no value for"),
        ("/admin/people?q=%F4%8F%BF%BF", 200, "Nobody fits"),
        ("/admin/people?after=%00", 422, "is no id for"),
        ("/admin/reports?after=%00", 404, "no such report"),
        ("/admin/balance?seats=9", 422, "2 to 4 players"),
        ("/admin/balance?seats=two", 422, "is no whole number"),
        ("/admin/balance/serenissima?variant=other", 422, "There is no variant"),
    ):
        assert words in shown(admin.page(path), status), path
    refused = shown(admin.submit(f"/admin/people/{ada.id}/rename", name="x" * 41, reason=HOSTILE), 422)
    assert ("at most 40" in refused, "x" * 41 in refused, escape(HOSTILE) in refused) == (True, True, True)
    assert "y" * 61 in shown(admin.submit("/admin/site/admission", code="y" * 61), 422)
