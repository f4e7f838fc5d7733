from dataclasses import replace

import pytest

from app.domain.murano.card_progress import Gap, gaps_of, outlook_of
from app.domain.murano.characters import counts_for, worth_by_island
from app.domain.murano.counts import ISLAND_COUNTS, island_counts, sites_in
from app.domain.murano.edition import Sets, Steps
from app.domain.murano.scoring import reveals_of
from tests.domain.murano.test_characters import TOWN
from tests.support.murano import random_game, with_gondoliers, with_tiles

DONATO = TOWN.table.edition.islands["donato"]
BLANK = replace(TOWN.table.edition.characters["doge"], vp=0, when=())


def progress(card, state=TOWN):
    return outlook_of(state.table, 0, (card,)).cards[0]


@pytest.mark.parametrize(
    ("card", "gaps"),
    [
        ("doge", [("palaces", 3)]),
        ("architect", [("palaces", 1), ("factories", 1)]),
        ("mask-maker", [("shop_colours", 1)]),
        ("surveyor", [("empty_plots", -5)]),
        ("gardener", [("green_beads", 1)]),
        ("herald", []),
    ],
)
def test_a_card_says_what_its_best_island_lacks(card, gaps):
    assert (progress(card).best, progress(card).gaps) == (DONATO, tuple(Gap((name,), n) for name, n in gaps))


def test_an_island_with_too_many_tiles_is_never_the_best():
    assert progress("physician").best.id == "pietro"
    assert progress("physician").gaps == (Gap(("buildings",), 4),)


def test_an_island_without_a_free_mooring_is_not_the_best():
    assert progress("draper", with_gondoliers(TOWN, donato=(1, 2, 3, 1))).best.id == "pietro"


def test_a_card_names_a_better_island_than_the_one_where_it_scores():
    state = with_gondoliers(with_tiles(TOWN, "pietro", b1="street-red"), pietro=(0,))
    florist = progress("florist", state)
    assert (florist.scoring.id, florist.best.id, florist.places) == ("pietro", "donato", ("pietro-b1",))


@pytest.mark.parametrize(
    ("fields", "gaps"),
    [
        ({"sets": Sets(5, (("palaces", 3), ("shops", 1), ("specials", 2)))}, [("palaces", 2), ("specials", 1)]),
        ({"steps": Steps("palaces", (0, 0, 9))}, [("palaces", 2)]),
        ({"vp": 9, "most": ("palaces",)}, [("palaces", 1)]),
        ({"vp": 9, "fewest": ("shops",)}, [("shops", -2)]),
        ({"per": {"palaces_beside_special": 3}}, [("palaces_beside_special", 1)]),
    ],
)
def test_sets_steps_majorities_and_adjacency_say_what_is_missing(fields, gaps):
    card, table = replace(BLANK, **fields), with_tiles(TOWN, "pietro", a1="palace-1", a2="palace-2").table
    assert gaps_of(card, counts_for(card, table, DONATO, 0)) == tuple(Gap((name,), n) for name, n in gaps)


@pytest.mark.parametrize(
    ("name", "sites"),
    [
        ("own_buildings", "a1 b1"),
        ("red_customers", "a2 b2"),
        ("commonest_customers", "a2 b2"),
        ("top_rival_shops", "c1"),
        ("largest_group", "a1 b1 c1 d1"),
        ("shops_beside_factory", "b1"),
    ],
)
def test_a_count_names_the_sites_that_add_to_it(name, sites):
    found = sites_in(name, DONATO, TOWN.table.lands[0], 0)
    assert sorted(site.id.removeprefix("donato-") for site in found) == sites.split()


def test_in_a_whole_game_the_outlook_agrees_with_the_scoring_and_every_count_has_its_sites():
    states = list(random_game(4, "standard"))
    for table, cards in states[::40]:
        for seat, hand in enumerate(cards.characters):
            outlook = outlook_of(table, seat, hand)
            assert outlook.total == table.players[seat].vp + sum(each.vp for each in reveals_of(table, seat, hand))
            assert [each.worths for each in outlook.cards] == [
                worth_by_island(table.edition.characters[card], table, seat) for card in hand
            ]
    table = states[-1].table
    for island, land in zip(table.edition.islands.values(), table.lands, strict=True):
        for name in set(ISLAND_COUNTS) - {"customer_sets"}:
            assert bool(sites_in(name, island, land, 0)) == bool(island_counts(island, land, 0, ())[name]), name
