"""Candidates at the production quay: how many beads to make, and which to sell."""

from collections import Counter
from functools import lru_cache

from app.bots.murano.character_values import character_value, counts_beads
from app.bots.murano.evaluation import ActionValue, Evaluation, ScoredMoves
from app.domain.murano.production import LARGEST_SALE, fewest_beads, sale_gold

# The preview variant allows more beads than this, but they are never worth their cost in points.
_MAX_BEADS = 5

Beads = tuple[str, ...]


def production_actions(evaluation: Evaluation) -> list[ActionValue]:
    if not evaluation.factories:
        return []
    table, player, numbers = evaluation.table, evaluation.player, evaluation.player.numbers
    most = min(_MAX_BEADS, len(table.bag), evaluation.factories if table.edition.one_bead_per_factory else _MAX_BEADS)
    if numbers.bead_vp_cost and not table.edition.vp_may_go_negative:
        most = min(most, player.vp // numbers.bead_vp_cost)
    bead_sales, gold_value = _BeadSales(evaluation), evaluation.forecast.gold_value
    actions = []
    for count in range(fewest_beads(table), most + 1):
        gain, gold = float(numbers.production_vp - count * numbers.bead_vp_cost), 0.0
        for beads, chance in _possible_hands(player.beads, table.bag, count):
            value, takings, _ = max(bead_sales.sales(beads))
            gain += chance * value
            gold += chance * takings
        actions.append(
            ActionValue(f"produce {count}", gain - gold_value(player.gold + gold) + gold_value(player.gold), gold)
        )
    return actions


def sale_candidates(evaluation: Evaluation) -> list[ScoredMoves]:
    return [
        ScoredMoves(gain, (f"sell {sold[0]} {len(sold)}" if sold else "end",))
        for gain, _, sold in _BeadSales(evaluation).sales(evaluation.player.beads)
    ]


class _BeadSales:
    """Compares selling beads for gold with keeping them for characters or for a later sale."""

    def __init__(self, evaluation: Evaluation) -> None:
        self._evaluation = evaluation
        self._bead_characters = [
            (card, stats)
            for stats, cards in zip(evaluation.island_stats, evaluation.plan.cards, strict=True)
            for card in cards
            if counts_beads(card)
        ]
        self._values: dict[Beads, float] = {}
        gold, gold_value = evaluation.player.gold, evaluation.forecast.gold_value
        takings = [sale_gold(evaluation.player.numbers, count + 1) for count in range(LARGEST_SALE)]
        self._takings = [(gold_value(gold + each) - gold_value(gold), each) for each in takings]
        self._before = self._value(evaluation.player.beads)

    def sales(self, beads: Beads) -> list[tuple[float, int, Beads]]:
        """Returns each possible sale as (gain, gold, beads sold). The first entry sells nothing."""
        found: list[tuple[float, int, Beads]] = [(self._value(beads) - self._before, 0, ())]
        for sold, kept in _splits(beads):
            gain, gold = self._takings[len(sold) - 1]
            found.append((gain + self._value(kept) - self._before, gold, sold))
        return found

    def _value(self, beads: Beads) -> float:
        if beads not in self._values:
            forecast = self._evaluation.forecast
            to_cards = sum([character_value(card, stats, forecast, beads) for card, stats in self._bead_characters])
            self._values[beads] = self._evaluation.beads_value(beads) + to_cards
        return self._values[beads]


@lru_cache(maxsize=256)
def _splits(beads: Beads) -> list[tuple[Beads, Beads]]:
    """Returns each possible (sold, kept) pair. `beads` must be sorted, so that equal colours are adjacent."""
    return [
        ((colour,) * count, beads[: beads.index(colour)] + beads[beads.index(colour) + count :])
        for colour, held in Counter(beads).items()
        for count in range(1, min(held, LARGEST_SALE) + 1)
    ]


@lru_cache(maxsize=256)
def _possible_hands(held: Beads, bag: Beads, count: int) -> list[tuple[Beads, float]]:
    """Returns each hand that can result from drawing `count` beads, with its probability."""
    if not count:
        return [(held, 1)]
    hands: dict[Beads, float] = {}
    for hand, chance in _possible_hands(held, bag, count - 1):
        for colour, in_bag in Counter(bag).items():
            if left := in_bag - hand.count(colour) + held.count(colour):
                after = tuple(sorted((*hand, colour)))
                hands[after] = hands.get(after, 0) + chance * left / (len(bag) - count + 1)
    return list(hands.items())
