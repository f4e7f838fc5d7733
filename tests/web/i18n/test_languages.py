import re
from urllib.parse import quote

from app.domain.room import DELETED, User
from app.web.rendering.templates import renderer_for
from tests.support.clients import notice, ok, order, start_game

GERMAN = {"accept-language": "de-AT,en;q=0.5"}


def test_the_switch_outranks_the_browser_and_leads_back(http):
    answer = http.get("/language/en?then=/rules/murano")
    cookie = {"cookie": answer.headers["set-cookie"].partition(";")[0]}
    assert answer.headers["location"] == "/rules/murano"
    assert '<html lang="de"' in http.get("/", headers=GERMAN).text
    assert '<html lang="en"' in http.get("/", headers=GERMAN | cookie).text
    assert http.get("/language/xx").status_code == 404


def test_the_switch_never_leads_off_the_site(http):
    for then in ("//a.invalid", "https://a.invalid", "/\\a.invalid", "/\t/a", "/a\r\nb: c", "/a\n", "javascript:1", ""):
        assert http.get(f"/language/de?then={quote(then)}").headers["location"] == "/", then


def test_refusals_are_german_on_pages_in_frames_and_in_the_api(http):
    room, _, second = start_game(http)
    second.cookie["cookie"] += "; murano_language=de"
    detail = second.move(room, "sail 0 1").json()["detail"]
    assert "nicht" in detail
    assert detail in second.submit(f"{room}/moves", seq=1, move="sail 0 1").text
    with second.table(room) as table:
        order(table, 1, "sail 0 1")
        assert detail in notice(table)
    wrong = second.api("POST", f"{room}/undo", seq="1").json()
    assert wrong["detail"] == "„seq“ ist fehlerhaft: erwartet wird eine ganze Zahl."


def test_the_switch_keeps_whose_eyes_a_history_is_seen_through(http):
    room, first, _ = start_game(http)
    ok(first.api("POST", f"{room}/resign"))
    here = f"{room}/history/1?seat=1"
    switch = re.search(r'href="(/language/de[^"]+)"', first.page(here).text)[1]
    assert http.get(switch).headers["location"] == here


def test_lists_of_players_and_a_deleted_players_name_follow_the_language():
    italian = renderer_for("it")
    players = [User(name, name, account=True) for name in ("Ada", "<Ben>", DELETED)]

    listed = italian.macro("rooms/room_lists.html", "players", players)
    assert listed == "<bdi>Ada</bdi>, <bdi>&lt;Ben&gt;</bdi> e <bdi>[eliminato]</bdi>"
    assert italian.macro("rooms/room_lists.html", "players", players[:1]) == "<bdi>Ada</bdi>"
    assert [italian.player(each.name)[1:-1] for each in players] == ["Ada", "<Ben>", "[eliminato]"]
