import random

import pytest

from app.domain.murano.state import Deck
from tests.support.murano import GAME, assert_refused, at, legal, play, with_cards
from tests.support.refusals import refused

THREE = ["herald", "doge", "poet"]
NEVER_SEEN = ("baker", "dyer", "draper", "hermit", "painter")


def deck_of(unseen=(), under=()):
    return with_cards(at("recruit"), character_deck=Deck(NEVER_SEEN + unseen, under))


@pytest.mark.parametrize(
    ("held", "specials", "price"), [(0, (), 1), (3, (), 4), (0, ("embassy",), 0), (3, ("embassy",), 2)]
)
def test_the_nth_character_costs_n_gold(held, specials, price):
    state = play(at("recruit", character_count=held, specials=specials), "recruit", "keep doge", drew=THREE)
    assert (state.table.mover.gold, state.cards.characters) == (5 - price, (("doge",), ()))


def test_keeping_none_is_free():
    state = play(at("recruit"), "recruit", "keep none", drew=THREE)
    assert (state.table.mover.gold, state.cards.characters) == (5, ((), ()))


def test_you_must_be_able_to_pay_in_order_to_draw():
    assert_refused(at("recruit", gold=0), "recruit", "needs_gold")


def test_only_a_drawn_card_can_be_kept():
    assert_refused(at("recruit"), "keep doge", "nothing_drawn")
    drawn = play(at("recruit"), "recruit", drew=THREE)
    assert_refused(drawn, "keep baker", "not_on_offer")
    assert_refused(drawn, "end", "keep_first")


def test_cards_not_kept_go_under_the_deck_in_the_order_drawn():
    state = play(deck_of(tuple(THREE), ("abbess",)), "recruit", "keep doge", drew=["poet", "doge", "herald"])
    assert state.cards.character_deck == Deck(NEVER_SEEN, ("abbess", "poet", "herald"))


def test_cards_from_under_the_deck_come_up_in_order_once_the_unseen_are_gone():
    state = deck_of(("abbess",), tuple(THREE))
    assert play(state, "recruit", drew=["abbess", "herald", "doge"]).cards.character_deck == Deck(NEVER_SEEN, ("poet",))
    for impossible in (["abbess", "doge", "herald"], ["herald", "abbess", "doge"], ["abbess", "baker", "herald"]):
        with refused("draw_impossible"):
            play(state, "recruit", drew=impossible)


def test_a_short_deck_gives_what_it_has():
    assert legal(play(deck_of(under=("poet",)), "recruit", drew=["poet"])) == ["keep poet", "keep none"]


def test_five_characters_are_never_seen():
    assert_refused(deck_of(), "recruit", "deck_empty")


def test_the_theatre_draws_six():
    state = GAME.play(at("recruit", specials=("theatre",)), 0, "recruit", random.Random(1)).state
    assert len(set(state.cards.on_offer)) == 6
