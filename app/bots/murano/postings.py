"""The plan behind everything else: on which island each character is to score."""

from functools import lru_cache
from operator import mul, sub
from typing import NamedTuple

from app.bots.murano.ground import Ground
from app.bots.murano.outlook import Outlook
from app.bots.murano.prospects import counts_beads, prospect
from app.domain.murano.edition import Character, Numbers
from app.domain.murano.state import Moorings, Player

# The price that closes each list of berths: more than any card is worth.
FULL = 999


class Crew(NamedTuple):
    # By island: what each further card would cost in gold there, cheapest first. None is a gondolier already moored.
    berths: tuple[tuple[int | None, ...], ...]
    in_hand: int
    reserve: int
    hire_price: int
    spare_vp: int


class Postings(NamedTuple):
    value: float
    # By island.
    cards: tuple[tuple[Character, ...], ...]
    # The islands that still await a gondolier, and the part of the value that hangs on them.
    unmoored: tuple[int, ...]
    at_stake: float
    # What one more character of the usual sort would add.
    vacancy: float


def crew_of(moorings: tuple[Moorings, ...], seat: int, player: Player) -> Crew:
    numbers = player.numbers
    berths = _berths(moorings, seat, numbers)
    return Crew(berths, player.gondoliers, player.reserve, numbers.hire_price, numbers.spare_gondolier_vp)


@lru_cache(maxsize=1024)
def _berths(moorings: tuple[Moorings, ...], seat: int, numbers: Numbers) -> tuple[tuple[int | None, ...], ...]:
    def berths(owners: Moorings) -> tuple[int | None, ...]:
        own = owners[seat] is None
        others = (numbers.other_mooring_price,) * (owners.count(None) - own)
        return (None,) * owners.count(seat) + (numbers.own_mooring_price,) * own + others + (FULL,)

    return tuple(map(berths, moorings))


@lru_cache(maxsize=8192)
def post(
    cards: tuple[Character, ...], grounds: tuple[Ground, ...], beads: tuple[str, ...], crew: Crew, outlook: Outlook
) -> Postings:
    """Greedily, the card with most to lose first: near enough to the best assignment, and far quicker."""
    weights, berths = outlook.weights, crew.berths
    worths = {card: _worths(card, grounds, outlook, beads if counts_beads(card) else ()) for card in cards}
    posted: list[tuple[Character, ...]] = [()] * len(grounds)
    prices = [each[0] for each in berths]
    unmoored: list[int] = []
    value = float(crew.spare_vp * sum([each.count(None) for each in berths]))
    at_stake, weakest = 0.0, weights.new_character

    def terms() -> tuple[list[float], list[float]]:
        """By island: the chance that the next card there gets its gondolier, and at what cost."""
        hires = max(0, len(unmoored) + 1 - crew.in_hand)
        turns_needed = (len(unmoored) + 1 + hires) * weights.turns_a_mooring
        chance = 0 if hires > crew.reserve else max(0, min(1, 1.2 * outlook.turns / turns_needed - 0.2))
        cost = weights.mooring_turn + (weights.hiring_turn + weights.fee * crew.hire_price if hires else 0)
        chances = [1 if price is None else chance for price in prices]
        return chances, [crew.spare_vp if price is None else cost + weights.fee * price for price in prices]

    while worths:
        (chances, costs), urgent = terms(), (0.0, 0.0, cards[0], 0)
        for card, by_island in worths.items():
            gains = list(map(mul, chances, map(sub, by_island, costs)))
            second, best = sorted(gains)[-2:]
            if (urgency := best - 0.7 * second if second > 0 else best) > urgent[0]:
                urgent = (urgency, best, card, gains.index(best))
        _, gain, card, island = urgent
        if not gain:
            break
        if prices[island] is not None:
            unmoored.append(island)
            at_stake += gain
        posted[island] += (card,)
        prices[island] = berths[island][len(posted[island])]
        value += gain
        weakest = min(weakest, worths.pop(card)[island])
    # A new card will not suit every island, so the second cheapest berth counts too.
    *_, second, best = sorted([chance * (weights.new_character - cost) for chance, cost in zip(*terms(), strict=True)])
    vacancy = max((best + second) / 2, 0.6 * (weights.new_character - weakest))
    return Postings(value, tuple(posted), tuple(unmoored), at_stake, vacancy)


@lru_cache(maxsize=8192)
def _worths(card: Character, grounds: tuple[Ground, ...], outlook: Outlook, beads: tuple[str, ...]) -> list[float]:
    return [prospect(card, ground, outlook, beads) for ground in grounds]
