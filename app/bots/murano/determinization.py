"""Determinization: guessing the hidden cards in a way that fits what rivals have been seen to do."""

import random
from collections.abc import Callable, Mapping
from functools import lru_cache
from math import exp

from app.bots.murano.character_values import character_value, counts_beads
from app.bots.murano.forecast import Forecast, forecast_for, turns_left
from app.bots.murano.island_stats import IslandStats, stats_by_island
from app.bots.murano.weights import Weights
from app.domain.murano.edition import Edition
from app.domain.murano.state import Deck, State, Table
from app.domain.murano.view import View, imagine

# Each card's odds of being one particular card of a rival's hand.
Odds = Mapping[str, float]
# Given a rival and its forecast, returns the odds for as many of its cards as anything is known about.
Guess = Callable[[Table, int, Forecast], list[Odds]]
# How much a point of value raises a card's log-odds: each of its first `_GOOD_CARD` points, and each further one.
_Slopes = tuple[float, float]
_GOOD_CARD = 10
# At this rate, guessed hands score about as much as real ones.
_SIMPLE_SLOPES = (0.55, 0.55)
# These are logistic regressions on games between planners: for a card that has its gondolier, and one that has not.
_MOORED_SLOPES, _UNMOORED_SLOPES = (0.73, 0.38), (0.48, 0.07)


def by_moorings(table: Table, seat: int, forecast: Forecast) -> list[Odds]:
    """Players moor where their characters score, so each gondolier gets a card that is likely to do well there."""
    return [_odds(table.edition, (stats,), forecast, (), _SIMPLE_SLOPES) for stats in _moored_at(table, seat)]


def by_moorings_and_plans(table: Table, seat: int, forecast: Forecast) -> list[Odds]:
    """Also reads the seat's beads, and gives each gondolier to come a card that would do well at a free mooring."""
    edition, player = table.edition, table.players[seat]
    found = [_odds(edition, (stats,), forecast, player.beads, _MOORED_SLOPES) for stats in _moored_at(table, seat)]
    free = [
        stats for stats in stats_by_island(edition, table.lands, seat) if None in table.moorings[stats.island.index]
    ]
    if free and len(found) < player.character_count:
        unmoored = _odds(edition, tuple(free), forecast, player.beads, _UNMOORED_SLOPES)
        found += [unmoored] * (player.gondoliers + player.reserve)
    return found


def determinize(view: View, weights: Weights, rng: random.Random, guess: Guess = by_moorings) -> State:
    """Returns a full state that fits the view."""
    table, cards = imagine(view, rng)
    deck, turns = cards.character_deck, turns_left(table, weights)
    rivals = [seat for seat in range(len(table.players)) if seat != view.seat]
    unknown = [*deck.unseen, *deck.under, *(card for seat in rivals for card in cards.characters[seat])]
    hands = {seat: list[str]() for seat in rivals}
    for seat, hand in hands.items():
        for odds in guess(table, seat, forecast_for(table, seat, turns, weights))[
            : table.players[seat].character_count
        ]:
            hand += rng.choices(unknown, list(map(odds.__getitem__, unknown)))
            unknown.remove(hand[-1])
    rng.shuffle(unknown)
    for seat, hand in hands.items():
        hand += [unknown.pop() for _ in range(table.players[seat].character_count - len(hand))]
    deck = Deck(tuple(unknown[: len(deck.unseen)]), tuple(unknown[len(deck.unseen) :]))
    characters = tuple(tuple(hands.get(seat, held)) for seat, held in enumerate(cards.characters))
    return State(table, cards._replace(character_deck=deck, characters=characters))


def _moored_at(table: Table, seat: int) -> list[IslandStats]:
    """The island of each of the seat's moored gondoliers."""
    islands = zip(stats_by_island(table.edition, table.lands, seat), table.moorings, strict=True)
    return [stats for stats, owners in islands for owner in owners if owner == seat]


@lru_cache(maxsize=128)
def _odds(
    edition: Edition, islands: tuple[IslandStats, ...], forecast: Forecast, beads: tuple[str, ...], slopes: _Slopes
) -> Odds:
    """Each card's odds, by its value on the best of these islands."""
    (first, further), odds = slopes, {}
    for name, card in edition.characters.items():
        value = max([character_value(card, stats, forecast, beads if counts_beads(card) else ()) for stats in islands])
        odds[name] = exp(further * value + (first - further) * min(value, _GOOD_CARD))
    return odds
