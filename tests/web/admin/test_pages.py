import csv
import html
import io
import random
import re

import pytest

from app.domain.catalogue import GAMES
from app.services.tokens import new_id
from app.web.admin.view_diff import differences
from app.web.csv_text import as_text
from app.web.rendering.charts import bar_plot, line_plot
from tests.support.accounts import beside
from tests.support.admin import damage
from tests.support.clients import Person, frames_until, ok, open_room, problem, start_game

STEP = {"hx-request": "true"}


def inspector_of(room):
    return room.replace("/rooms", "/admin/games")


def said(response):
    return response.status_code, html.unescape(response.text)


def test_the_api_lists_every_room_even_unlisted_and_closed_ones(http, admin, ada):
    word = new_id()
    closed, unlisted = open_room(ada, name=word), open_room(ada, name=word)
    ok(ada.api("POST", f"{closed}/leave"))
    listed = ok(admin.api("GET", f"/admin/rooms?q={word}"))
    assert [(f"/rooms/{each['id']}", each["status"]) for each in listed["items"]] == [
        (unlisted, "open"),
        (closed, "abandoned"),
    ]
    assert listed["next"] is None
    assert problem(admin.api("GET", "/admin/rooms?cursor=x")) == (422, "bad_cursor")
    assert problem(admin.api("GET", "/admin/rooms?status=won")) == (422, "bad_choice")
    assert admin.page(inspector_of(closed)).status_code == admin.page(inspector_of(unlisted)).status_code == 200


def test_names_stay_text_in_the_pages_and_in_a_spreadsheet(http, admin):
    word = new_id()
    room, first, _ = start_game(http, ("=1+1", '<img src=x>,"é"'), name=f"@SUM(1);-2 {word}")
    first.submit(f"{room}/chat", text="<img src=x>")
    admin.submit(f"{inspector_of(room)}/repairs/pause", seq="1", reason="<img src=x>")
    for path in (
        f"/admin/games?q={word}",
        f"{inspector_of(room)}?eyes=all",
        f"{inspector_of(room)}/repairs/reseat",
        "/admin/audit",
    ):
        page = admin.page(path).text
        assert ("<img src=x" in page, "&lt;img src=x" in page) == (False, True), path

    export = admin.page(f"/admin/games.csv?q={word}")
    assert "content-length" not in export.headers
    (row,) = csv.DictReader(io.StringIO(export.content.decode("utf-8-sig")))
    assert row["name"] == f"'@SUM(1);'-2 {word}"
    assert {row["player_1"], row["player_2"], row["player_3"]} == {"'=1+1", '<img src=x>,"é"', ""}


@pytest.mark.parametrize("cell", ["=A1", "+1", "-1", "@x", " =A1", "＝A1", 'a;"=A1', "a,=A1", "a\t=A1"])
def test_no_cell_begins_a_formula_wherever_a_spreadsheet_splits_it(cell):
    parts = as_text(cell).replace(";", ",").replace("\t", ",").split(",")
    assert all(part.strip(' "')[0] not in "=+-@＝" for part in parts)
    assert as_text(cell).replace("'", "") == cell


def test_a_wrong_filter_move_or_id_gives_a_clear_message_and_keeps_what_was_typed(http, admin):
    game = inspector_of(start_game(http)[0])
    cases = {
        "/admin/games?q=kept&status=won": (422, "“won” is no value for “status”", 'value="kept"'),
        "/admin/games?cursor=1": (422, "not a page of this list"),
        "/admin/games?player=aaaaaaaaaaaaaaaa": (404, "There is no such player"),
        "/admin/games.csv?from=soon": (422, "“soon” is no day for “from”"),
        "/admin/audit?room=%00": (422, "is no id for “room”"),
        "/admin/audit?cursor=99999999999999999999": (422, "no whole number"),
        "/admin/games/nothing": (404, "There is no game with the id “nothing”."),
        f"{game}?move=7": (404, "moves run from 0 to 0", 'id="scrub"'),
        f"{game}?move=one": (422, "“one” is no whole number for “move”"),
        f"{game}?seq=-1": (404, "There is no row -1"),
        f"{game}?eyes=2": (422, "Choose from: all, 0, 1."),
        f"{game}/repairs/rewind?to=9": (404, "There is no row 9"),
    }
    for path, (status, *texts) in cases.items():
        answer, text = said(admin.page(path))
        assert (answer, [each for each in texts if each not in text]) == (status, []), path
    status, text = said(admin.submit(f"{game}/repairs/extend", seq="1", amount="many", reason="Kept"))
    assert (status, "“many” is no whole number" in text, 'value="Kept"' in text) == (422, True, True)


def test_the_loser_of_a_race_is_told_and_can_send_the_same_form_again(http, admin):
    room, first, _ = start_game(http)
    first.move(room, "sail 7 8")
    first.move(room, "pave")
    path = f"{inspector_of(room)}/repairs/rewind"

    status, text = said(admin.submit(path, seq="2", to="1", reason="Misclick"))
    assert status == 409
    for part in ("The game went on meanwhile", 'name="seq" value="3"', 'value="Misclick"', "Secrets have been seen"):
        assert part in text
    assert admin.submit(path, seq="3", to="1", reason="Misclick").status_code == 303
    assert "An admin rewound the game: \u2068Misclick" in first.page(room).text


def test_an_admin_with_a_seat_is_sent_no_secret_by_any_page_or_socket(http, admin):
    rival = Person(http, "Rival")
    while True:
        room = open_room(rival, admin)
        if ok(rival.api("POST", f"{room}/start"))["my_seat"] == 0:
            break
    offer = ok(rival.move(room, "sail 2 3", "recruit"))["view"]["my_offer"]
    ok(rival.move(room, f"keep {offer[0]}"))
    game, seat_eyes = inspector_of(room), ("0", "1", "all")

    shown = [admin.page(f"{game}?seq={seq}") for seq in (2, 3)] + [admin.send("GET", f"{game}?seq=3", headers=STEP)]
    refused = [admin.send("GET", f"{game}?eyes={eyes}", headers=how) for eyes in seat_eyes for how in ({}, STEP)]
    refused += [admin.page(f"{game}/record"), admin.submit(f"{game}/verify"), admin.page(f"{game}/repairs/rewind?to=1")]
    refused += [
        admin.submit(f"{game}/repairs/reseat", seq="3", seat="0", holder="person", person=admin.id, reason="Mine")
    ]
    with admin.socket(f"{game}/socket") as socket:
        texts = [each.text for each in shown + refused] + frames_until(socket, lambda frame: 'id="rows"' in frame)

    assert [{each.status_code for each in answers} for answers in (shown, refused)] == [{200}, {403}]
    # The table's art has a portrait for every card, so count against a page that can hold no secret.
    blank = admin.page(f"{inspector_of(start_game(http)[0])}").text.lower()
    assert [card for card in offer for text in texts if text.lower().count(card) not in (0, blank.count(card))] == []


@pytest.mark.parametrize("game", GAMES)
def test_the_inspector_shows_any_game_through_all_eyes_in_both_languages(http, admin, game):
    room, *players = start_game(http, ("Ada", "Ben", "Cy"), game=game)
    rng, seen = random.Random(1), players[0].look(room)
    for _ in range(12):
        mover = players[seen["to_move"][0]]
        seen = mover.look(room)
        seen = ok(mover.move(room, rng.choice(seen["legal_moves"]), seq=seen["seq"]))
    path = inspector_of(room)

    for eyes, language in (("", "en"), ("1", "de"), ("all", "en")):
        page = admin.send("GET", f"{path}?eyes={eyes}&move=5", headers={"accept-language": language})
        assert (page.status_code, page.text.count("data-row=")) == (200, 13)
    steps = [admin.send("GET", f"{path}?eyes=all&shown={seq - 1}&seq={seq}", headers=STEP).text for seq in range(2, 14)]
    assert all("<ins>" in step or "<del>" in step for step in steps)
    assert "failed" not in admin.submit(f"{path}/verify", STEP).text
    assert len(ok(admin.page(f"{path}/record"))["moves"]) == 12


def test_the_log_calls_rivals_by_their_names(http, admin):
    room, *players = start_game(http, game="serenissima")
    for player, bid in zip(players, (100, 200), strict=True):
        ok(player.move(room, f"bid {bid}"))
    step = re.search(r'<div id="step".*?</div>', admin.page(inspector_of(room)).text, re.DOTALL)[0]
    assert sorted(re.findall("Ada|Ben", step.partition("The bids")[2])) == ["Ada", "Ben"]


@pytest.mark.parametrize("seq", [1, 2])
def test_a_damaged_game_is_shown_in_the_overview_and_as_far_as_it_goes(http, admin, shared_server, seq):
    room, first, _ = start_game(http)
    first.move(room, "sail 7 8")
    beside(shared_server, lambda ctx: damage(ctx, room.rpartition("/")[2], seq, data={"odd": "a secret"}))
    path = inspector_of(room)

    plain, whole = admin.page(path).text, admin.page(f"{path}?eyes=all").text
    assert f"cannot be replayed from row {seq} on" in plain
    assert ("a secret" in plain, "a secret" in whole) == (False, True)
    with admin.socket("/admin/socket") as socket:
        assert f'href="{path}"' in frames_until(socket, lambda frame: 'id="attention"' in frame)[-1]
    assert admin.submit(f"{path}/repairs/abandon", seq="2", reason="Lost").status_code == 303
    assert f'href="{path}"' not in admin.page("/admin").text


def test_differences_name_their_place_and_what_left_or_joined_a_list():
    before = {"players": [{"gold": 5}, {"gold": 1}], "bag": [*"aabcd"], "turn": None, "same": 1}
    after = {"players": [{"gold": 5}, {"gold": 3}], "bag": [*"abcd"], "turn": "end", "same": 1}
    assert differences(before, after) == [("players.1.gold", "1", "3"), ("bag", "a", ""), ("turn", "–", "end")]


def test_a_chart_has_a_round_top_and_leaves_gaps_open():
    plot = bar_plot([0, 35], ["none", "some"])
    assert (plot.top, [(bar.y, bar.title) for bar in plot.bars]) == (40, [(12.5, "some")])
    assert line_plot([1, None, 2, 0]).lines == ["M12.5 50.0h0M62.5 0.0 87.5 100.0h0"]
