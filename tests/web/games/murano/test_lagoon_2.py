"""The rebalanced edition: what it shares with Lagoon, and how it is offered, played and drawn."""

import re

import pytest

from app.domain.catalogue import new_setup
from app.domain.editions.reading import check_edition, shipped_editions, warnings_of
from app.domain.record import replay
from app.services.bots.simulation import Series, play_game
from app.services.gameplay.records import file_of, read_record
from tests.support.clients import Person, ok, open_room

OLD, NEW = shipped_editions()["lagoon"], shipped_editions()["lagoon-2"]
START_POINTS = {2: [5, 5], 3: [5, 5, 6], 4: [5, 5, 6, 7]}


def test_it_passes_the_checks_of_any_edition():
    assert not warnings_of(check_edition(NEW.data))


@pytest.mark.parametrize("deck", ["characters", "specials"])
def test_cards_keep_their_ids_and_names_and_only_unchanged_ones_are_marked_as_published(deck):
    old, new = OLD.data[deck], NEW.data[deck]
    assert {key: card["name"] for key, card in new.items()} == {key: card["name"] for key, card in old.items()}
    assert all(card == old[key] for key, card in new.items() if card.get("published"))


@pytest.mark.parametrize("seats", [2, *(pytest.param(seats, marks=pytest.mark.slow) for seats in (3, 4))])
def test_bots_play_it_to_the_end_and_its_record_replays(seats):
    played = play_game(Series(new_setup("murano", seats, edition="lagoon-2"), ("normal",) * seats, 1, seed=1), 1)
    record = read_record(file_of(played.record).model_dump_json(exclude_none=True).encode())
    *_, last = replay(record)
    assert (record.setup.source, last.finished) == ("lagoon-2", True)
    assert last.position() == played.position


@pytest.mark.parametrize("seats", START_POINTS)
def test_its_table_is_drawn_and_later_seats_start_with_more_points(http, ada, seats):
    room = open_room(ada, *(Person(http, f"Guest {seat}") for seat in range(1, seats)), edition="lagoon-2")
    assert ok(ada.api("POST", f"{room}/start"))["scores"] == START_POINTS[seats]
    page = ada.page(room).text
    assert len(set(re.findall('<text class="island-name"[^>]*>([^<]+)', page))) == (6 if seats == 4 else 5)
    assert set(re.findall(r'<use href="#([^"]+)"', page)) <= set(re.findall(r' id="([^"]+)"', page))
    assert start_points(ada.page(room.replace("/rooms/", "/rules/murano?room="))) == [START_POINTS[seats]]


def test_the_rules_page_has_the_start_points_for_each_number_of_players(ada):
    assert start_points(ada.page("/rules?edition=lagoon-2")) == list(START_POINTS.values())
    assert "You begin with 5 gold, 5 VP" in ada.page("/rules?edition=lagoon").text


def test_the_pages_offer_it_first_and_a_program_still_gets_lagoon(ada):
    assert '<option value="lagoon-2" selected>' in ada.page("/").text
    assert ada.look(ada.submit("/solo", game="murano", level="easy").headers["location"])["edition"] == "lagoon-2"
    assert ada.look(open_room(ada))["edition"] == "lagoon"


def start_points(response):
    rows = re.findall(r"VP at the start</th>(.*?)</tr>", response.text)
    return [list(map(int, re.findall(r"\d+", row))) for row in rows]
