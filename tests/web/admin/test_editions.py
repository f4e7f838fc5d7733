"""Editions and house rules, through the pages and the API."""

import json
import re
from html import unescape

import pytest

from app.domain.catalogue import format_of
from app.domain.editions.export import export_edition
from app.domain.editions.file import LEAVE_OUT
from app.domain.editions.reading import check_edition, read_edition, shipped_editions
from app.domain.serenissima.edition import Rulings
from app.services.gameplay.records import file_of
from app.web.games.registry import HOUSE_RULES
from tests.support.accounts import signed_in
from tests.support.clients import Person, ok, open_room, problem
from tests.support.random_editions import random_edition, random_game, random_setup

NAME = "<b>{0}</b> & =Box"
ESCAPED = "&lt;b&gt;{0}&lt;/b&gt; &amp; =Box"


def box(edition_id, gold=9):
    data = shipped_editions()["lagoon"].data | {"id": edition_id, "name": NAME}
    data["start"]["gold"] = gold
    data["characters"]["my-card"] = {"name": NAME, "vp": 3}
    data["specials"]["my-hall"] = {"name": NAME, "vp": 2}
    data["islands"]["donato"]["name"] = NAME
    return check_edition(data)


def upload(http, admin, content):
    return http.post("/admin/editions", files={"file": ("box.toml", content)}, headers=admin.cookie)


@pytest.fixture
def add(http, admin):
    """Imports an edition for one test, since the server is shared."""
    added = set()

    def run(file):
        assert upload(http, admin, export_edition(file)).status_code == 303
        added.add(file.id)

    yield run
    for edition in added:
        admin.submit(f"/admin/editions/{edition}/retired", retired=True)


def html(response, status=200):
    assert response.status_code == status, response.text
    assert "<b>{0}" not in response.text
    return response.text


def made(person, **form):
    response = person.submit("/rooms", name="Ada", **{"seats": 2} | form)
    assert response.status_code == 303, response.text
    return response.headers["location"]


def rules_of(person, room):
    return html(person.page(unescape(re.search(r'href="(/rules/\w+\?room=\w+)"', person.page(room).text)[1])))


def missing_pictures(page):
    return set(re.findall(r'<use href="#([^"]+)"', page)) - set(re.findall(r' id="([^"]+)"', page))


@pytest.mark.parametrize("edition", shipped_editions().values(), ids=shipped_editions())
def test_every_house_rule_has_words(edition):
    words = HOUSE_RULES[edition.game]
    assert {*words.flags, *words.numbers} == format_of(edition.game).house_rules(edition).keys.keys() - {LEAVE_OUT}


def test_an_imported_edition_is_played_exported_and_retired(http, admin, ada, add):
    add(box("played"))
    assert {"id": "played", "game": "murano", "name": NAME, "rated": False} in ok(ada.api("GET", "/editions"))["items"]
    room = open_room(ada, Person(http, "Ben"), edition="played", public=True)
    assert all(ESCAPED in html(ada.page(path)) for path in ("/", room, "/rules?edition=played"))
    assert ok(ada.api("POST", f"{room}/start"))["money"] == [9, 9]

    add(box("played", gold=11))
    assert read_edition(admin.page("/admin/editions/played/file").content) == box("played", gold=11)
    assert read_edition(admin.page("/admin/editions/played/file?version=1").content) == box("played")
    assert admin.submit("/admin/editions/played/retired", retired=True).status_code == 303
    assert problem(ada.api("POST", "/rooms", game="murano", seats=2, edition="played")) == (422, "edition_retired")
    assert ada.look(room)["edition"] == "played"
    assert "You begin with 9 gold" in rules_of(ada, room)
    for page in (ada.page(room), admin.page(room.replace("/rooms", "/admin/games")), admin.page("/admin/editions")):
        assert ESCAPED in html(page)
        assert not missing_pictures(page.text)

    ok(ada.api("POST", f"{room}/resign"))
    balance = html(admin.page(f"/admin/balance/murano?edition=played.{box('played').digest}"))
    assert f"selected>{ESCAPED}, version 1<" in balance
    assert "1 game" in balance
    assert "1 game" not in html(admin.page("/admin/balance/murano?edition=played"))


def test_a_file_with_mistakes_is_refused_with_all_of_them(http, admin):
    text = export_edition(box("wrong")).replace('"build"', '"biuld"', 1).replace("\ngold = 9", "\ngodl = 9")
    page = html(upload(http, admin, text), 422)
    assert "Did you mean “build”?" in page
    assert "Did you mean “gold”?" in page
    assert "over 200 kB" in html(upload(http, admin, "#" * 300_000), 422)
    assert 'id="edition-wrong"' not in admin.page("/admin/editions").text


def test_the_pages_offer_the_admins_default_and_a_program_still_gets_lagoon(admin, ada, add):
    add(box("chosen"))
    assert admin.submit("/admin/editions/chosen/default").status_code == 303
    assert '<option value="chosen" selected>' in ada.page("/").text
    assert ada.look(ada.submit("/solo", game="murano", level="easy").headers["location"])["edition"] == "chosen"
    assert ada.look(open_room(ada))["edition"] == "lagoon"
    assert "do not count for ratings" in html(ada.submit("/rooms", name="Ada", edition="chosen", rated=True), 409)
    admin.submit("/admin/editions/chosen/rated", rated=True)
    assert ada.look(made(ada, edition="chosen", rated=True))["rated"]


def test_those_who_join_see_the_house_rules_and_the_rules_page_follows_them(ada, stranger):
    ticks = ["ships_sail_once:false", "leave_out:pilgrim", "leave_out:of-another-edition", "sold_beads_return:true"]
    room = made(ada, house_rules=ticks, **{"rule.start_gold": " 5;  7 ", "rule.start_vp": "", "rule.tile_limit": "0"})
    assert ada.look(room)["options"] == {"start_gold": [5, 7], "ships_sail_once": False, "leave_out": ["pilgrim"]}
    rules = rules_of(stranger, room)
    for page in (stranger.page(room).text, rules):
        for rule in ("Gold at the start, by seat: 5, 7", "A ship may sail again in a turn", "Left out: Pilgrim"):
            assert rule in page
    assert "No ship sails twice" not in rules
    assert "<h3>Pilgrim" not in rules
    assert "<h3>Pilgrim" in stranger.page("/rules").text


def test_a_wrong_number_is_refused_and_the_form_keeps_what_was_chosen(ada):
    page = html(ada.submit("/rooms", name="Ada", house_rules="leave_out:poet", **{"rule.start_gold": "lots"}), 422)
    assert "Gold at the start: type a whole number from 0 to 99." in page
    assert 'value="lots"' in page
    assert 'value="leave_out:poet" checked' in page


def test_changed_house_rules_need_consent_and_untouched_ones_are_kept(http, ada, add):
    add(box("agreed"))
    ben = Person(http, "Ben")
    room = open_room(ada, ben, options={"start_gold": 8, "gold_breaks_ties": False})
    form = {"rule.start_gold": "", "unchanged": "rule.start_gold house_rules=gold_breaks_ties:false"}
    ada.submit(f"{room}/settings", seats=2, edition="agreed", house_rules="leave_out:my-card", **form)
    assert ada.look(room)["options"] == {"start_gold": 8, "gold_breaks_ties": False, "leave_out": ["my-card"]}
    assert re.findall(r"<del>(.*?)</del> → <ins>(.*?)</ins>", html(ben.page(room))) == [
        ("Lagoon", ESCAPED),
        ("As usual", f"Left out: {ESCAPED}"),
    ]


def test_a_tournament_and_a_challenge_link_to_their_own_rules(http, stranger, add):
    add(box("contested"))
    host, rival = signed_in(http), signed_in(http)
    terms = {"game": "murano", "edition": "contested", "options": {"leave_out": ["my-card"], "start_gold": 31}}
    cup = ok(host.api("POST", "/tournaments", name="Cup", format="swiss", table_size=2, rounds=1, **terms), 201)
    ok(host.api("POST", "/challenges", players=[rival.id], terms=terms | {"seats": 2}), 201)
    add(box("contested", gold=11))
    for person, path in ((stranger, f"/tournaments/{cup['id']}"), (rival, "/games")):
        page = html(person.page(path))
        rules = html(person.page(re.search(r'href="(/rules/murano\?\w+=\w+)"', page)[1]))
        assert all(f"Left out: {ESCAPED}" in each for each in (page, rules))
        assert "You begin with 31 gold" in rules
    assert stranger.page("/rules/murano?tournament=none").status_code == 404


def test_serenissimas_rules_page_works_its_examples_in_the_edition_and_words_every_ruling(ada, add):
    data = shipped_editions()["mediterranean"].data | {"id": "examples", "name": NAME}
    data["numbers"] |= {"hold": 2, "divisor": 7, "capital_points": 20}
    data["zones"]["tunis"] |= {"good": "gems", "warehouse": 2}
    add(check_edition(data))
    flags = HOUSE_RULES["serenissima"].flags
    options = dict.fromkeys(flags, False) | {"garrison_limit": 2, "sailor_limit": 44, "goods_limit": 15}
    usual = html(ada.page("/rules/serenissima"))
    rules = rules_of(ada, open_room(ada, game="serenissima", edition="examples", options=options))

    assert all(f"{flag.if_true}†" in usual and f"{flag.if_false}†" in rules for flag in flags.values())
    # Each mark but those in the page's two explanations is a house rule.
    assert usual.count("†") - 2 == len(Rulings._fields)
    for text in ("Tunis produces gold", "brings 400 ducats", "10 + 10 + 5 + 2 + 2 = 29", "lose 1, and the defenders 2"):
        assert text in usual
    for text in ("Tunis produces gems", "brings 300 ducats", "20 + 10 + 2 + 2 + 2 = 36", "lose 0, and the defenders 1"):
        assert text in rules


def test_murano_help_and_tips_follow_the_house_rules_and_numbers(ada, add):
    data = box("helped").data
    data["numbers"] |= {"own_mooring_price": 5, "sale_3": 33}
    add(check_edition(data))
    room = open_room(ada, edition="helped", options={"ships_sail_once": False, "tile_limit": 2})
    usual = ada.page(ada.submit("/solo", level="easy").headers["location"]).text
    ok(ada.api("POST", f"{room}/bots", level="easy"))
    ok(ada.api("POST", f"{room}/start"))
    page = html(ada.page(room))
    for text in ("A ship may sail again in a turn", "You may hold at most 2 tiles", "three of a colour sell for 33"):
        assert (text in page, text in usual) == (True, False)
    assert ["own colour is cheaper" in each for each in (page, usual)] == [False, True]


def test_a_host_saves_a_set_which_only_they_see_and_can_export_and_delete(ada, stranger, add):
    add(box("saved"))
    saved = html(ada.submit("/house-rules/save", edition="saved", set_name=NAME, **{"rule.start_gold": "8"}))
    assert json.loads(unescape(re.search(r'data-rules="(.*?)"', saved)[1]))["numbers"] == [["start_gold", "8"]]
    assert ESCAPED in ada.page("/").text
    assert ESCAPED not in stranger.page("/").text.partition('id="rule-sets"')[2].partition("</div>")[0]
    assert ada.page("/account/export").json()["house_rules"][0]["options"] == {"start_gold": 8}
    assert ada.submit("/house-rules/save", set_name="Nothing").status_code == 422
    assert ESCAPED not in html(ada.submit("/house-rules/delete", game="murano", set_name=NAME))


@pytest.mark.parametrize("game", ["murano", "serenissima"])
def test_every_page_draws_a_random_edition(http, admin, ada, add, game, slow):
    for seed in range(3 if slow else 1):
        setup = random_setup(seed, game, house_rules=True)
        file = check_edition(random_edition(seed, game).data | {"id": f"{game}-{seed}"})
        add(file)
        others = [Person(http, name) for name in ("Ben", "Cy", "Di")[: setup.seats - 1]]
        room = open_room(ada, *others, game=game, edition=file.id, variant=setup.variant, options=setup.options)
        pages = [html(ada.page(room)), rules_of(ada, room), html(ada.page(f"/rules/{game}?edition={file.id}"))]
        ok(ada.api("POST", f"{room}/start"))
        pages += [html(ada.page(room)), html(admin.page(room.replace("/rooms", "/admin/games")))]
        if slow:
            pages += _history_pages(http, ada, random_game(setup, seed)[0])
        assert [missing_pictures(page) for page in pages] == [set()] * len(pages)


def _history_pages(http, person, record):
    """The table through a whole game, as its first seat saw it, with the score sheet at the end."""
    content = file_of(record).model_dump_json(exclude_none=True)
    first = http.post("/records", files={"record": content}, headers=person.cookie).headers["location"]
    moves = [len(record.moves) * step // 4 for step in range(1, 5)]
    pages = [html(person.page(f"{first.removesuffix('/0')}/{move}?seat=0")) for move in moves]
    return [*pages, rules_of(person, first)]
