"""Making up the secrets, in a way that fits what rivals have been seen to do."""

import random
from math import exp

from app.bots.murano.ground import ground_of
from app.bots.murano.outlook import outlook_for, turns_left
from app.bots.murano.prospects import prospect
from app.bots.murano.weights import Weights
from app.domain.murano.state import Deck, State
from app.domain.murano.view import View, imagine

# How strongly a point of worth speaks for a card. At this, imagined hands score about as much as real ones.
_PULL = 0.55


def likely_state(view: View, weights: Weights, rng: random.Random) -> State:
    """People moor where their characters score, so a gondolier probably has a card that does well on its island."""
    table, cards = imagine(view, rng)
    edition, deck = table.edition, cards.character_deck
    rivals = [seat for seat in range(len(table.players)) if seat != view.seat]
    unknown = [*deck.unseen, *deck.under, *(card for seat in rivals for card in cards.characters[seat])]
    hands = {seat: list[str]() for seat in rivals}
    for seat, hand in hands.items():
        outlook = outlook_for(table, seat, turns_left(table, weights), weights)
        moored = [each for each in edition.islands.values() for owner in table.moorings[each.index] if owner == seat]
        for island in moored[: table.players[seat].character_count]:
            ground = ground_of(island, table.lands[island.index], seat)
            odds = [exp(_PULL * prospect(edition.characters[card], ground, outlook)) for card in unknown]
            hand += rng.choices(unknown, odds)
            unknown.remove(hand[-1])
    rng.shuffle(unknown)
    for seat, hand in hands.items():
        hand += [unknown.pop() for _ in range(table.players[seat].character_count - len(hand))]
    deck = Deck(tuple(unknown[: len(deck.unseen)]), tuple(unknown[len(deck.unseen) :]))
    characters = tuple(tuple(hands.get(seat, held)) for seat, held in enumerate(cards.characters))
    return State(table, cards._replace(character_deck=deck, characters=characters))
