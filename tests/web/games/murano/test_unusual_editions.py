"""The table's words are right for editions that are valid, but unlike those that ship."""

from dataclasses import replace

import pytest

from app.domain.catalogue import new_setup
from app.domain.murano.edition import Character, Kind, Special
from app.domain.murano.state import Phase, Placed
from app.web.games.murano import board, card_text, hand, help_text, panels, prompt, rules_page
from app.web.games.murano.hints import hint_steps
from app.web.rendering.templates import renderer_for
from tests.support.murano import GAME, at, new, with_cards, with_table

ENGLISH = renderer_for("en")
EDITION = new().table.edition


def with_character(state, card):
    return with_table(state, edition=replace(EDITION, characters={**EDITION.characters, card.id: card}))


def rendered(region):
    return region.render(ENGLISH, *region.args)


def test_a_hint_names_a_card_whose_name_has_braces():
    state = with_character(new(), Character("doge", "The {Doge}", 1, {}, None, (), None, False))
    assert hint_steps(ENGLISH, state.table, ["keep doge"])[0].text == "Keep the card The {Doge}."


def test_a_drawn_character_is_valued_as_kept_and_paid_for():
    card = Character("miser", "Miser", 0, {"characters": 10, "gold": 1}, None, (), None, False)
    state = with_cards(with_character(new(gold=5), card), on_offer=("miser",))
    state = with_table(state, turn=state.table.turn._replace(phase=Phase.KEEP_CHARACTER))
    assert 'data-worths="14 14 ' in hand.cards_on_offer(ENGLISH, GAME.view(state, 0))


def test_every_palace_that_is_set_aside_is_named():
    table = with_table(new(), set_aside=("palace-1", "palace-3")).table
    assert "Set aside: palace with 1 crest and palace with 3 crests." in rendered(panels.piles_region(table))


@pytest.mark.parametrize(("dismiss_gold", "label"), [(3, ">±3<"), (1, ">−3<")])
def test_the_crew_quay_shows_a_gain_only_if_it_equals_the_price(dismiss_gold, label):
    state = new(numbers=EDITION.numbers._replace(dismiss_gold=dismiss_gold))
    assert label in rendered(board.quays_region(GAME.view(state, 0)))


def test_the_build_quay_says_why_nothing_can_be_placed_when_every_street_space_is_paved():
    street = Placed(next(tile for tile in EDITION.tiles.values() if tile.kind is Kind.STREET), None)
    lands = tuple(tuple(street if site.is_street else None for site in each.sites) for each in EDITION.islands.values())
    view = GAME.view(with_table(at("build"), lands=lands), 0)
    assert "No street can be laid" in prompt._my_turn(ENGLISH, view, False)


@pytest.mark.parametrize(
    ("changes", "ending"),
    [
        ({"street_gold": -1}, "gives you up to 1 gold less."),
        ({"ship_discount": -2}, "costs you up to 2 gold more."),
        ({"sale_1": 1, "sale_2": 2}, "gold. Two sell for 14."),
        ({"sale_1": 1, "shop_price": -1, "sale_2": 2}, "gold. Two beads sell for 14 gold."),
        ({"characters_drawn": -2}, "you draw 1 character."),
    ],
)
def test_a_special_card_reads_as_it_works(changes, ending):
    assert card_text.special(ENGLISH, Special("card", "Card", 0, 0, changes, False), EDITION).endswith(ending)


def test_the_help_counts_one_tile_in_the_singular():
    edition = replace(EDITION, numbers=EDITION.numbers._replace(tiles_per_build=1))
    assert help_text.quay_topics(renderer_for("it"), edition)[-1].text.startswith("Piazza 1 tessera:")


def test_the_rules_page_adds_nothing_to_the_cache_of_card_texts_when_it_is_opened_again():
    rules_page.context(ENGLISH, new_setup("murano", 2))
    misses = card_text.character.cache_info().misses
    rules_page.context(ENGLISH, new_setup("murano", 2))
    assert card_text.character.cache_info().misses == misses
