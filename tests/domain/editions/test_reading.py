import codecs
import re
from importlib.resources import files

import pytest

from app.domain.editions.export import export_edition
from app.domain.editions.problems import MAX_PROBLEMS, BadEdition
from app.domain.editions.reading import MAX_EDITION_BYTES, read_edition, shipped_editions, warnings_of
from app.domain.murano.edition import Kind
from app.domain.murano.editions import edition_for


def copy_of(game, edition):
    text = files(f"app.domain.{game}.editions").joinpath(f"{edition}.toml").read_text("utf-8")
    return text.replace(f'id = "{edition}"', 'id = "mine"')


LAGOON, SEA = copy_of("murano", "lagoon"), copy_of("serenissima", "mediterranean")
SHIPS = "ships = [0, 2, 5, 7, 9, 11, 14, 16]"


def edited(text, changes):
    for old, new in changes.items():
        assert old in text
        text = text.replace(old, new)
    return text


def problems(content):
    with pytest.raises(BadEdition) as caught:
        read_edition(content if isinstance(content, bytes) else content.encode())
    return caught.value.problems


@pytest.mark.parametrize("file", shipped_editions().values(), ids=shipped_editions())
def test_an_edition_that_ships_passes_its_own_checks_after_an_export(file):
    assert read_edition(export_edition(file).encode()) == file
    assert warnings_of(file) == []


@pytest.mark.parametrize(
    ("text", "changes", "key", "code", "suggestion"),
    [
        (LAGOON, {"take_gold = 2\n": "take_glod = 2\n"}, "numbers.take_glod", "key_misspelt", "take_gold"),
        (LAGOON, {'"crew"': '"crwe"'}, "ring.spaces[17]", "word_misspelt", "crew"),
        (
            LAGOON,
            {"{ grey_shops": "{ gray_shops"},
            "characters.silversmith.per.gray_shops",
            "word_misspelt",
            "grey_shops",
        ),
        (LAGOON, {'"shops >= 3"': '"shop >= 3"'}, "characters.merchant.when[0]", "word_misspelt", "shops"),
        (LAGOON, {'"shops >= 3"': '"shops = 3"'}, "characters.merchant.when[0]", "not_a_condition", None),
        (LAGOON, {'island = "mattia"': 'island = "matia"'}, "characters.ferryman.island", "word_misspelt", "mattia"),
        (LAGOON, {"hire_price = 3\n": ""}, "numbers.hire_price", "key_missing", None),
        (LAGOON, {"hire_price = 3": "hire_price = true"}, "numbers.hire_price", "not_a_number", None),
        (LAGOON, {"reserve = 2": "reserve = 2\nRESERVE = 3"}, "start.reserve", "given_twice", None),
        (LAGOON, {'"####.",': '"##x#.",'}, "islands.donato.map[0]", "not_a_map_row", None),
        (LAGOON, {'"Herald"': '"Her\\u001bald"'}, "characters.herald.name", "not_a_name", None),
        (LAGOON, {'"build"': '"gold"'}, "ring.spaces", "no_build_quay", None),
        (LAGOON, {SHIPS: f"ships = {[*range(18)]}"}, "ring.ships", "no_room_to_sail", None),
        (
            LAGOON,
            {SHIPS: f"{SHIPS}\n[players.2.ring]\nships = [18]"},
            "players.2.ring.ships[0]",
            "ship_off_the_ring",
            None,
        ),
        (
            LAGOON,
            {'"shop",': '"gold",', '"palace",': '"gold",', '"special",': '"gold",', "[9, 5]": "[9, 6]"},
            "piles",
            "cannot_end",
            None,
        ),
        (LAGOON, {"[12, 11]": "0", "[12, 9]": "0"}, "piles", "over_at_once", None),
        (LAGOON, {"pass_gold = 1": "pass_gold = 0", '"gold",': '"crew",'}, "numbers.pass_gold", "no_gold", None),
        (LAGOON, {"characters = 5": "characters = 38"}, "set_aside.characters", "no_character_left", None),
        (LAGOON, {"palaces = [0, 1]": "palaces = 13"}, "set_aside.palaces", "too_few_palaces", None),
        (LAGOON, {"\nmint =": "\nnone ="}, "specials.none", "reserved_id", None),
        (LAGOON, {"\nmint =": "\ndoge ="}, "specials.doge", "id_in_both_decks", None),
        (LAGOON, {'"Doge", vp = 14': '"Doge"'}, "characters.doge", "scores_nothing", None),
        (LAGOON, {'"mine"': '"lagoon"', "sale_1 = 5": "sale_1 = 6"}, "id", "id_ships", None),
        (SEA, {'good = "gems"': 'good = "gem"'}, "zones.cyrene.good", "word_misspelt", "gems"),
        (SEA, {'good = "gems", ': ""}, "zones.cyrene.good", "port_incomplete", None),
        (SEA, {'["ragusa"]': '["ragusa", "genoa"]'}, "zones.venice.borders", "fixed_by_chart", None),
        (SEA, {'[["venice", "genoa"],': '[["venise", "genoa"],'}, "setups.2.capitals[0][0]", "word_misspelt", "venice"),
        (SEA, {"prices = [200, 300],": "prices = [200],"}, "warehouses.2.prices", "not_the_length", None),
        (SEA, {"highest_quote = 300": "highest_quote = 50"}, "numbers.highest_quote", "at_least", None),
        (SEA, {"coin = 100": "coin = 5"}, "numbers.ducats", "at_most", None),
    ],
    ids=lambda value: value if isinstance(value, str) and len(value) < 50 else "",
)
def test_a_mistake_is_named_with_its_place_and_a_suggestion(text, changes, key, code, suggestion):
    [problem] = problems(edited(text, changes))
    assert (problem.key, problem.message.reason.code, problem.suggestion) == (key, code, suggestion)
    assert str(problem.located).startswith(f"line {problem.line}, {key}: ")


def test_all_mistakes_are_listed_each_with_its_line():
    text = edited(LAGOON, {"\nvp = 5": "\nvp = -5", '"Doge", vp': '"Doge", pv', "street-red =": "street-rde ="})
    lines = text.splitlines()
    assert [lines[each.line - 1].split()[0] for each in problems(text)] == ["vp", "street-rde", "doge"]


def test_a_missing_name_is_not_blamed_on_an_islands_line():
    [problem] = problems(re.sub(r"(?m)^name = .*", "", LAGOON, count=1))
    assert (problem.key, problem.line) == ("name", None)


def test_a_plot_that_no_street_can_reach_is_only_a_warning():
    [problem] = warnings_of(read_edition(edited(LAGOON, {'"####.",': '"####.#",'}).encode()))
    assert str(problem.located).startswith("islands.donato.map[0]: Nothing can be built on donato-f1.")


def shouted(text):
    parts = re.split(r'((?<=name = )"[^"]*"|\btrue\b|\bfalse\b)', text)
    return "".join(part if index % 2 else part.upper() for index, part in enumerate(parts))


@pytest.mark.parametrize("text", [LAGOON, SEA], ids=["murano", "serenissima"])
def test_a_file_as_people_save_it_gives_the_same_edition(text):
    windows = text.replace("\n", "\r\n")
    saved = [
        codecs.BOM_UTF8 + windows.encode(),
        windows.encode("utf-16"),
        text.replace("\n", "\r").encode(),
        ("\n\n" + text.replace("\n", " \t\n\n")).encode(),
        shouted(text).encode(),
        text.replace("San Donato", "San\N{NO-BREAK SPACE}Donato ").encode(),
    ]
    assert set(map(read_edition, saved)) == {read_edition(text.encode())}


@pytest.mark.parametrize(
    ("content", "code"),
    [
        (b"#" * (MAX_EDITION_BYTES + 1), "edition_too_large"),
        (b"# nothing\n", "edition_empty"),
        ('name = "Zoë"'.encode("cp1252"), "edition_not_text"),
        (b"a = 1\nb = True", "edition_not_toml"),
        ("a = 1\nb =\N{NO-BREAK SPACE}2".encode(), "edition_odd_space"),
        (b"a = " + b"9" * 9000, "edition_not_toml"),
        (b"a = " + b"[" * 90_000, "edition_too_deep"),
        (b"a" + b".a" * 90_000 + b" = 1", "edition_too_deep"),
        (b"[a" + b' . "\\""' * 20_000 + b"]", "edition_too_deep"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_a_file_that_is_no_edition_is_refused_by_its_cause(content, code):
    assert [each.message.reason.code for each in problems(content)] == [code]


def test_a_file_full_of_mistakes_is_given_up():
    assert len(problems("".join(f"key{number} = 1\n" for number in range(10_000)))) == MAX_PROBLEMS


def test_maps_rings_piles_and_start_values_follow_the_players():
    changes = {
        SHIPS: f"{SHIPS}\n[players.2.ring]\nships = [3]",
        "\ngold = 5": "\ngold = [5, 6, 7]",
        'name = "San Donato"': 'name = "San Donato"\nmaps = { 3 = ["#="] }',
        'name = "Navagero"': 'name = "Navagero"\nmax_players = 2',
        "[12, 11]": "[12, 10, 8]",
        '"Doge",': '"Doge", min_players = 3,',
    }
    file = read_edition(edited(LAGOON, changes).encode())
    two, three, four = editions = [edition_for(file, "standard", seats) for seats in (2, 3, 4)]
    assert [len(each.ships) for each in editions] == [1, 8, 8]
    assert [start.gold for start in four.starts] == [5, 6, 7, 7]
    assert [len(each.islands["donato"].sites) for each in editions] == [19, 2, 19]
    assert [len(each.piles[Kind.FACTORY]) for each in editions] == [8, 10, 12]
    assert set(two.characters) ^ set(three.characters) == {"doge", "shipwright"}
