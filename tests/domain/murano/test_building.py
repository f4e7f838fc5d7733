import pytest

from app.domain.murano.state import Deck
from tests.support.murano import GAME, assert_refused, at, legal, play, with_cards, with_piles, with_tiles


def builder(*tiles, **mover):
    return with_tiles(at("build", tiles=tiles, **mover), b2="street")


def test_a_street_is_turned_up_and_then_laid_anywhere():
    state = play(at("build"), "pave", drew=["street-red"])
    assert len(legal(state)) == len(legal(state, "lay")) == 35
    assert play(state, "lay donato-a2").table.lands == with_tiles(state, a2="street-red").table.lands


@pytest.mark.parametrize(("tile", "vp", "owner"), [("factory", 1, 0), ("shop-red", 2, 0), ("palace-2", 3, None)])
def test_a_building_scores_at_once(tile, vp, owner):
    state = play(builder(tile), f"build {tile} donato-b1")
    assert (state.table.mover.vp, state.table.mover.tiles) == (5 + vp, ())
    assert state.table.lands == with_tiles(builder(), b1=(tile, owner)).table.lands


def test_a_building_needs_a_street_along_an_edge_not_at_a_corner():
    assert legal(builder("factory"), "build") == ["build factory donato-b1"]
    assert_refused(builder("factory"), "build factory donato-a1", "no_street_beside")


def test_a_build_ends_after_one_to_three_tiles():
    state = builder("factory")
    assert_refused(state, "end", "act_first")
    state = play(state, "pave", "lay donato-a2", drew=["street"])
    assert "end" in legal(state)
    assert legal(play(state, "build factory donato-a1", "pave", "lay donato-c2", drew=["street"])) == ["end"]


def paved_over():
    state = at("build")
    for site in state.table.edition.sites.values():
        island, place = site.id.split("-")
        state = with_tiles(state, island, **{place: "street"}) if site.is_street else state
    return state


@pytest.mark.parametrize(
    ("state", "move", "code"),
    [
        (builder(), "build factory donato-b1", "tile_not_in_hand"),
        (builder("factory"), "build factory donato-c2", "not_a_plot"),
        (builder("factory"), "build factory serenella-a1", "unknown_site"),
        (with_tiles(builder("factory"), b1="palace-1"), "build factory donato-b1", "site_taken"),
        (builder(), "lay donato-a2", "no_street_drawn"),
        (with_piles(builder(), street=()), "pave", "pile_empty"),
        (paved_over(), "pave", "no_street_space"),
        (at("gold"), "pave", "wrong_quay"),
    ],
)
def test_a_refused_build_says_why(state, move, code):
    assert_refused(state, move, code)


@pytest.mark.parametrize(
    ("move", "code"), [("end", "lay_first"), ("lay donato-a1", "not_a_street_space"), ("lay donato-b2", "site_taken")]
)
def test_a_street_that_was_turned_up_must_be_laid_on_a_free_street_space(move, code):
    assert_refused(play(builder(), "pave", drew=["street"]), move, code)


def test_a_special_building_offers_three_cards_of_which_one_must_be_kept():
    state = play(builder("special"), "build special donato-b1", drew=["mint", "basilica", "treasury"])
    assert legal(state) == ["keep mint", "keep basilica", "keep treasury"]
    assert_refused(state, "keep none", "must_keep_one")
    assert play(state, "keep basilica").table.mover.vp == 10
    assert play(state, "keep treasury").table.mover.gold == 12


def test_a_special_card_counts_from_its_owners_next_turn():
    state = play(
        builder("special"),
        "build special donato-b1",
        "keep toll-bridge",
        "pave",
        "lay donato-a2",
        drew=["toll-bridge", "mint", "harbor", "street"],
    )
    assert state.table.mover.gold == 5
    assert [player.numbers.street_gold for player in play(state, "end").table.players] == [1, 0]


def test_with_no_special_cards_left_the_build_goes_on():
    state = with_cards(builder("special"), special_deck=Deck(()))
    assert legal(play(state, "build special donato-b1")) == ["pave", "end"]


def test_keeping_a_special_card_shows_it_and_so_cannot_be_undone():
    state = play(builder("special"), "build special donato-b1", drew=["mint", "basilica", "treasury"])
    assert GAME.play(state, 0, "keep mint", chance=None).final
