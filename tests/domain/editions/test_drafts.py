import json

import pytest

from app.domain.editions import drafts
from app.domain.editions.reading import read_edition, shipped_editions
from app.domain.murano.editions import unfinished
from tests.support.refusals import refused

LAGOON = drafts.as_form_data(shipped_editions()["lagoon"])


def edited(**changes):
    return drafts.with_text(LAGOON, json.dumps(LAGOON.data | {"id": "mine"} | changes))


def places(content):
    return [(each.key, each.is_warning) for each in drafts.check(content).problems]


def test_a_draft_with_mistakes_is_kept_and_has_the_same_ones_as_text():
    content = edited(name="", beads={"red": "", "green": 1.5, "blue": 3}, characters={})
    assert [key for key, _ in places(content)] == ["name", "beads.red", "beads.green", "characters"]
    assert places(drafts.as_toml(content)) == places(content)
    assert drafts.name_of(content) is None


def test_warnings_show_beside_mistakes():
    ring = {"spaces": ["gold", "shop", "factory", "palace", "special", "gondolier"], "ships": [0]}
    assert places(edited(ring=ring)) == [("ring.spaces", False), ("ring.spaces", True)]


def test_the_text_of_a_draft_is_the_same_edition():
    content = edited(name='"Box" \\ <b>{1}')
    assert read_edition(drafts.as_toml(content).text.encode()) == drafts.check(content).file


@pytest.mark.parametrize(
    "changes",
    [{"ring": []}, {"name": None}, {"name": "\ud800"}, {"other": 1}, {"game": "serenissima"}, {"islands": {"a": {}}}],
    ids=ascii,
)
def test_data_that_the_forms_could_not_show_is_refused(changes):
    with refused("draft_unreadable"):
        edited(**changes)


def test_the_board_can_be_drawn_before_the_cards_and_the_newest_island_are_done():
    islands = LAGOON.data["islands"] | {"new": {"name": "", "map": ["."]}, "newer": {"name": "", "map": ["#="]}}
    board = unfinished.board_of(edited(islands=islands, characters={}).data, 4)
    assert list(board.data["islands"]) == [*LAGOON.data["islands"], "newer"]
    assert unfinished.board_of(edited(islands={}).data, 4) is None
    assert unfinished.board_of(edited(ring={"spaces": ["gold"] * 4, "ships": [4]}).data, 4) is None
