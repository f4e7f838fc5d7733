import csv
import html
import re
import time

from tests.support.accounts import signed_in
from tests.support.clients import PATIENCE, Person, ok, problem

TERMS = {"name": "<b>Cup", "game": "murano", "format": "swiss", "table_size": 2, "rounds": 1}


def create(organiser, **terms):
    return f"/tournaments/{ok(organiser.api('POST', '/tournaments', **TERMS | terms), 201)['id']}"


def once(person, path, condition):
    give_up = time.monotonic() + PATIENCE
    while not condition(found := person.look(path)):
        assert time.monotonic() < give_up, found
        time.sleep(0.05)
    return found


def test_a_tournament_runs_by_itself_with_a_rooms_settings_and_its_names_stay_text(http, stranger):
    organiser, winner, loser = signed_in(http), Person(http, "=1+1;@Ada"), Person(http, "<i>Ben")
    settings = {"turn_seconds": 600, "time_control": {"seconds": 1200, "increment": 20}, "edition": "lagoon"}
    path, unlisted = create(organiser, public=True, **settings), create(organiser)
    for person in (winner, loser, loser):
        ok(person.api("POST", f"{path}/join"))

    ok(organiser.api("POST", f"{path}/start"))
    [table] = once(stranger, path, lambda each: any(table["room"] for table in each["tables"]))["tables"]
    room = stranger.look(f"/rooms/{table['room']}")
    assert (room["status"], room["tournament"]) == ("playing", path.rpartition("/")[2])
    assert (
        [room[name] for name in settings]
        == [stranger.look(path)["settings"][name] for name in settings]
        == [*settings.values()]
    )
    page = stranger.page(path).text
    assert "Waiting for" in page
    assert "<dt>Players at a table</dt>" in page
    assert "<small>1 minute</small>" not in page
    live = html.unescape(re.search('data-url="([^"]+)"', page)[1])
    assert stranger.page(live).status_code == 204
    ok(loser.api("POST", f"/rooms/{table['room']}/resign"))

    standings = once(stranger, path, lambda each: each["status"] == "finished")["standings"]
    assert [(each["id"], each["rank"], each["points"]) for each in standings] == [(winner.id, 1, 6), (loser.id, 2, 0)]
    assert "Forfeited" in stranger.page(live).text
    finished = winner.page(f"/rooms/{table['room']}").text
    assert (f'href="{path}">To the tournament' in finished, 'form="rematch"' in finished) == (True, False)
    for shown in (path, "/tournaments", f"{path}/seasons"):
        assert not re.search("<b>Cup|<i>Ben", stranger.page(shown).text)
    rows = list(csv.DictReader(stranger.page(f"{path}/standings.csv").content.decode("utf-8-sig").splitlines()))
    assert [(row["name"], row["points"]) for row in rows] == [("'=1+1;'@Ada", "6"), ("<i>Ben", "0")]
    listed = [each["url"] for each in stranger.look("/tournaments")["items"]]
    assert [any(url.endswith(each) for url in listed) for each in (path, unlisted)] == [True, False]


def test_bad_terms_are_refused_by_name(http, ada):
    organiser = signed_in(http)
    for change, code in [
        ({"rounds": 0}, "bad_rounds"),
        ({"table_size": 5}, "wrong_seat_count"),
        ({"format": "cup"}, "invalid_request"),
        ({"name": " "}, "name_empty"),
        ({"divisions": 2}, "leagues_only"),
        ({"turn_seconds": 1}, "bad_turn_seconds"),
    ]:
        assert problem(organiser.api("POST", "/tournaments", **TERMS | change)) == (422, code)
    assert problem(ada.api("POST", "/tournaments", **TERMS)) == (403, "organiser_needs_account")
    assert problem(ada.api("GET", "/tournaments/%00")) == (404, "tournament_not_found")
    assert problem(ada.api("GET", "/tournaments?cursor=x")) == (422, "bad_cursor")


def test_the_organisers_forms_take_a_closing_date_in_the_browsers_zone(http, ada, stranger):
    organiser = signed_in(http)
    made = organiser.submit(
        "/tournaments/new", room_name="Cup", seats=2, format="league", rounds=2, time_control="600+15"
    )
    path, later = made.headers["location"], time.gmtime(time.time() + 86_400 * 100)
    for person in (ada, stranger):
        assert person.submit(f"{path}/join", name="Cy").status_code == 303
    organiser.submit(f"{path}/start")
    day = time.strftime("%Y-%m-%d", later)

    assert organiser.submit(f"{path}/closing-date", date="soon").status_code == 422
    organiser.submit(f"{path}/closing-date", date=f"{day}T20:00", zone="Asia/Tokyo")

    tournament = ada.look(path)
    assert {table["closes_at"] for table in tournament["tables"]} == {f"{day}T11:00:00Z"}
    assert tournament["settings"]["time_control"] == {"seconds": 600, "increment": 15}
    assert "The organiser set the closing date" in ada.page(path).text
    assert ada.submit(f"{path}/cancel").status_code == 403
