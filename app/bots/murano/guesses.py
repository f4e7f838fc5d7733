"""Making up the secrets, in a way that fits what rivals have been seen to do."""

import random

from app.bots.murano.ground import ground_of
from app.bots.murano.outlook import outlook_for, turns_left
from app.bots.murano.prospects import prospect
from app.bots.murano.weights import Weights
from app.domain.murano.state import State
from app.domain.murano.view import View, imagine

_ALTERNATIVES = 2


def likely_state(view: View, weights: Weights, rng: random.Random) -> State:
    """People moor where their characters score, so each gondolier gets the best of a few cards for its island."""
    table, cards = imagine(view, rng)
    edition, unseen, hands = table.edition, list(cards.character_deck.unseen), list(map(list, cards.characters))
    for seat, hand in enumerate(hands):
        if seat == view.seat:
            continue
        outlook = outlook_for(table, seat, turns_left(table, weights), weights)
        moored = [each for each in edition.islands.values() for owner in table.moorings[each.index] if owner == seat]
        for held, island in enumerate(moored[: len(hand)]):
            ground = ground_of(island, table.lands[island.index], seat)
            for other in rng.sample(range(len(unseen)), min(_ALTERNATIVES, len(unseen))):
                now, instead = (edition.characters[card] for card in (hand[held], unseen[other]))
                if prospect(instead, ground, outlook) > prospect(now, ground, outlook):
                    hand[held], unseen[other] = instead.id, now.id
    deck = cards.character_deck._replace(unseen=tuple(unseen))
    return State(table, cards._replace(character_deck=deck, characters=tuple(map(tuple, hands))))
