import random

import pytest

from app.bots import LEVELS, situation_of, think
from app.bots.murano.determinization import determinize
from app.bots.murano.weights import TUNED
from app.domain.murano.state import Phase, replaced


def with_another_secret(match, rival):
    """The same game, but that the rival holds a card from the deck in place of their first."""
    cards = match.state.cards
    (held, *hand), (other, *unseen) = cards.characters[rival], cards.character_deck.unseen
    cards = cards._replace(
        characters=replaced(cards.characters, rival, (other, *hand)),
        character_deck=cards.character_deck._replace(unseen=(held, *unseen)),
    )
    return match._replace(state=match.state._replace(cards=cards))


@pytest.fixture
def positions(planned_game):
    """Seat 0 is to sail, and seat 1 has a secret: early, in the middle and at the very end."""
    found = [
        match
        for match in planned_game
        if match.to_move == (0,) and match.state.table.turn.phase is Phase.SAIL and match.state.cards.characters[1]
    ]
    return [found[0], found[len(found) // 2], found[-2]]


@pytest.mark.parametrize("level", LEVELS)
def test_a_bot_plays_the_same_whatever_a_rival_secretly_holds(positions, level):
    for seed, match in enumerate(positions):
        twin = with_another_secret(match, rival=1)
        assert twin.view(1) != match.view(1)
        assert think(level, situation_of(twin, 0), seed) == think(level, situation_of(match, 0), seed)


def test_what_hard_imagines_agrees_with_all_that_it_sees(positions):
    for match in positions:
        state = determinize(match.view(0), TUNED, random.Random(1))
        characters = [card for cards in (*state.cards.characters, *state.cards.character_deck) for card in cards]
        assert match._replace(state=state).view(0) == match.view(0)
        assert sorted(characters) == sorted(state.table.edition.characters)
