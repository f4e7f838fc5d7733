"""At the production quay: how many beads to make, and which to sell."""

from collections import Counter
from functools import lru_cache

from app.bots.murano.appraisal import Appraisal
from app.bots.murano.choice import Choice, Deal
from app.bots.murano.prospects import counts_beads, prospect
from app.domain.murano.production import LARGEST_SALE, sale_gold

# More than this is never worth the points, where the variant would allow it.
_MOST_BEADS = 5

Beads = tuple[str, ...]


def production_deals(mine: Appraisal) -> list[Deal]:
    if not mine.factories:
        return []
    table, player, numbers = mine.table, mine.player, mine.player.numbers
    most = min(_MOST_BEADS, len(table.bag), mine.factories if table.edition.one_bead_per_factory else _MOST_BEADS)
    if numbers.bead_vp_cost and not table.edition.vp_may_go_negative:
        most = min(most, player.vp // numbers.bead_vp_cost)
    counter, purse = _Counter(mine), mine.outlook.purse
    deals = []
    for count in range(most + 1):
        gain, gold = float(numbers.production_vp - count * numbers.bead_vp_cost), 0.0
        for beads, chance in _draws(player.beads, table.bag, count):
            worth, takings, _ = max(counter.sales(beads))
            gain += chance * worth
            gold += chance * takings
        deals.append(Deal(f"produce {count}", gain - purse(player.gold + gold) + purse(player.gold), gold))
    return deals


def sale_choices(mine: Appraisal) -> list[Choice]:
    return [
        Choice(gain, (f"sell {sold[0]} {len(sold)}" if sold else "end",))
        for gain, _, sold in _Counter(mine).sales(mine.player.beads)
    ]


class _Counter:
    """Where beads are weighed against gold."""

    def __init__(self, mine: Appraisal) -> None:
        self._mine = mine
        self._collectors = [card for cards in mine.postings.cards for card in cards if counts_beads(card)]
        self._worths: dict[Beads, float] = {}
        gold, purse = mine.player.gold, mine.outlook.purse
        takings = [sale_gold(mine.player.numbers, count + 1) for count in range(LARGEST_SALE)]
        self._takings = [(purse(gold + each) - purse(gold), each) for each in takings]
        self._before = self._worth(mine.player.beads)

    def sales(self, beads: Beads) -> list[tuple[float, int, Beads]]:
        """Each with its gain, its gold and the beads sold. The first sells nothing."""
        found: list[tuple[float, int, Beads]] = [(self._worth(beads) - self._before, 0, ())]
        for sold, kept in _splits(beads):
            gain, gold = self._takings[len(sold) - 1]
            found.append((gain + self._worth(kept) - self._before, gold, sold))
        return found

    def _worth(self, beads: Beads) -> float:
        if beads not in self._worths:
            mine = self._mine
            to_cards = sum([prospect(card, mine.grounds[0], mine.outlook, beads) for card in self._collectors])
            self._worths[beads] = mine.stock(beads) + to_cards
        return self._worths[beads]


@lru_cache(maxsize=1024)
def _splits(beads: Beads) -> list[tuple[Beads, Beads]]:
    """Beads are kept sorted, so those of a colour lie together."""
    return [
        ((colour,) * count, beads[: beads.index(colour)] + beads[beads.index(colour) + count :])
        for colour, held in Counter(beads).items()
        for count in range(1, min(held, LARGEST_SALE) + 1)
    ]


@lru_cache(maxsize=1024)
def _draws(held: Beads, bag: Beads, count: int) -> list[tuple[Beads, float]]:
    """Each hand that drawing so many may leave, with its chance."""
    if not count:
        return [(held, 1)]
    hands: dict[Beads, float] = {}
    for hand, chance in _draws(held, bag, count - 1):
        for colour, in_bag in Counter(bag).items():
            if left := in_bag - hand.count(colour) + held.count(colour):
                after = tuple(sorted((*hand, colour)))
                hands[after] = hands.get(after, 0) + chance * left / (len(bag) - count + 1)
    return list(hands.items())
