"""Determinization: guessing the hidden cards in a way that fits what rivals have been seen to do."""

import random
from functools import lru_cache
from math import exp

from app.bots.murano.character_values import character_value
from app.bots.murano.forecast import Forecast, forecast_for, turns_left
from app.bots.murano.island_stats import IslandStats, stats_for
from app.bots.murano.weights import Weights
from app.domain.murano.edition import Edition
from app.domain.murano.state import Deck, State
from app.domain.murano.view import View, imagine

# How much a point of value raises a card's odds. At this rate, guessed hands score about as much as real ones.
_LOG_ODDS_PER_POINT = 0.55


def determinize(view: View, weights: Weights, rng: random.Random) -> State:
    """Returns a full state that fits the view.

    Players moor where their characters score, so each rival gondolier is dealt a card that is likely to do well on its
    island.
    """
    table, cards = imagine(view, rng)
    edition, deck = table.edition, cards.character_deck
    rivals = [seat for seat in range(len(table.players)) if seat != view.seat]
    unknown = [*deck.unseen, *deck.under, *(card for seat in rivals for card in cards.characters[seat])]
    hands = {seat: list[str]() for seat in rivals}
    for seat, hand in hands.items():
        forecast = forecast_for(table, seat, turns_left(table, weights), weights)
        moored = [each for each in edition.islands.values() for owner in table.moorings[each.index] if owner == seat]
        for island in moored[: table.players[seat].character_count]:
            stats = stats_for(island, table.lands[island.index], seat)
            hand += rng.choices(unknown, list(map(_odds(edition, stats, forecast).__getitem__, unknown)))
            unknown.remove(hand[-1])
    rng.shuffle(unknown)
    for seat, hand in hands.items():
        hand += [unknown.pop() for _ in range(table.players[seat].character_count - len(hand))]
    deck = Deck(tuple(unknown[: len(deck.unseen)]), tuple(unknown[len(deck.unseen) :]))
    characters = tuple(tuple(hands.get(seat, held)) for seat, held in enumerate(cards.characters))
    return State(table, cards._replace(character_deck=deck, characters=characters))


@lru_cache(maxsize=128)
def _odds(edition: Edition, stats: IslandStats, forecast: Forecast) -> dict[str, float]:
    """Each card's odds of being the one for which a gondolier is moored on this island."""
    cards = edition.characters.items()
    return {name: exp(_LOG_ODDS_PER_POINT * character_value(card, stats, forecast)) for name, card in cards}
