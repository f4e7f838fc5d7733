"""The plan behind everything else: on which island each character is to score."""

from functools import lru_cache
from typing import NamedTuple

from app.bots.murano.ground import Ground
from app.bots.murano.outlook import Outlook
from app.bots.murano.prospects import counts_beads, prospect
from app.domain.murano.edition import Character
from app.domain.murano.state import Moorings, Numbers, Player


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
        return (None,) * owners.count(seat) + (numbers.own_mooring_price,) * own + others

    return tuple(map(berths, moorings))


@lru_cache(maxsize=8192)
def post(
    cards: tuple[Character, ...], grounds: tuple[Ground, ...], beads: tuple[str, ...], crew: Crew, outlook: Outlook
) -> Postings:
    """Greedily, the card with most to lose first: near enough to the best assignment, and far quicker."""
    weights, berths = outlook.weights, crew.berths
    worths = {card: _worths(card, grounds, outlook, beads if counts_beads(card) else ()) for card in cards}
    posted: list[tuple[Character, ...]] = [()] * len(grounds)
    unmoored: list[int] = []
    value = float(crew.spare_vp * sum([each.count(None) for each in berths]))
    at_stake, weakest = 0.0, weights.new_character

    def terms() -> list[tuple[float, float]]:
        """By island: the chance that the next card there gets its gondolier, and at what cost."""
        hires = max(0, len(unmoored) + 1 - crew.in_hand)
        turns_needed = (len(unmoored) + 1 + hires) * weights.turns_a_mooring
        chance = 0 if hires > crew.reserve else max(0, min(1, 1.2 * outlook.turns / turns_needed - 0.2))
        cost = weights.mooring_turn + (weights.hiring_turn + weights.fee * crew.hire_price if hires else 0)
        found: list[tuple[float, float]] = []
        for prices, there in zip(berths, posted, strict=True):
            if len(there) == len(prices):
                found.append((0, 0))
            else:
                price = prices[len(there)]
                found.append((1, crew.spare_vp) if price is None else (chance, cost + weights.fee * price))
        return found

    while worths:
        offered, urgent = terms(), (0.0, 0.0, cards[0], 0)
        for card, by_island in worths.items():
            gains = [chance * (vp - cost) for vp, (chance, cost) in zip(by_island, offered, strict=True)]
            *_, second, best = sorted(gains)
            if best > 0 and (urgency := best - 0.7 * max(0, second)) > urgent[0]:
                urgent = (urgency, best, card, gains.index(best))
        _, gain, card, island = urgent
        if not gain:
            break
        if berths[island][len(posted[island])] is not None:
            unmoored.append(island)
            at_stake += gain
        posted[island] += (card,)
        value += gain
        weakest = min(weakest, worths.pop(card)[island])
    # A new card will not suit every island, so the second cheapest berth counts too.
    *_, second, best = sorted([chance * (weights.new_character - cost) for chance, cost in terms()])
    vacancy = max((best + second) / 2, 0.6 * (weights.new_character - weakest))
    return Postings(value, tuple(posted), tuple(unmoored), at_stake, vacancy)


@lru_cache(maxsize=8192)
def _worths(card: Character, grounds: tuple[Ground, ...], outlook: Outlook, beads: tuple[str, ...]) -> list[float]:
    return [prospect(card, ground, outlook, beads) for ground in grounds]
