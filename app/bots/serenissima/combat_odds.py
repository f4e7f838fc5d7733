"""The likely outcome of a fight of several rolls. It depends only on sailors and forts, so results are cached."""

from collections.abc import Iterator
from functools import lru_cache
from typing import NamedTuple

from app.domain.serenissima.battle import odds
from app.domain.serenissima.edition import Numbers

MAX_BESIEGERS = 3
# An attack on a port is not tried if its probability of success is below this.
_MIN_SIEGE_PROBABILITY = 0.08
# One galley that must keep a sailor to land is assumed to kill at most this many of a garrison.
_MAX_KILLS_PER_GALLEY = 6


class Siege(NamedTuple):
    """The outcome of attacking a garrison with several galleys."""

    # The probability that the garrison falls and we have a sailor left to land.
    taken: float = 0
    # The expected numbers of our sailors lost, our galleys sunk and their sailors killed.
    lost: float = 0
    sunk: float = 0
    killed: float = 0
    # The size of the crew that should attack first, or 0 if none should.
    first: int = 0


class Duel(NamedTuple):
    """The outcome of a fight between two galleys."""

    # The probabilities that their galley is emptied, that we can take it as a prize, and that ours is emptied.
    beaten: float
    prize: float
    sunk: float
    # The probability, for each side, that it keeps a sailor to land.
    we_land: float
    they_land: float
    lost: float
    killed: float


def _rolls(numbers: Numbers, ours: int, theirs: int, fort: bool) -> Iterator[tuple[int, int, float]]:
    """Yields (our losses, their losses, probability) for one roll. A roll without losses is rolled again."""
    chances = odds(numbers, ours, theirs, fort)
    idle = dict(chances.attacker_losses).get(0, 0) * dict(chances.defender_losses).get(0, 0)
    for lost, our_chance in chances.attacker_losses:
        for killed, their_chance in chances.defender_losses:
            if lost or killed:
                yield lost, killed, our_chance * their_chance / (1 - idle)


def siege(numbers: Numbers, crews: tuple[int, ...], garrison: int, fort: bool) -> Siege:
    return _siege(numbers, tuple(sorted(crews)[-MAX_BESIEGERS:]), garrison, fort)


@lru_cache(maxsize=8192)
def _siege(numbers: Numbers, crews: tuple[int, ...], garrison: int, fort: bool) -> Siege:
    if not crews or crews[-1] < 2 or garrison > _MAX_KILLS_PER_GALLEY * len(crews):
        return Siege()
    if not garrison:
        return Siege(taken=1)
    best = Siege()
    for index, crew in enumerate(crews):
        others = crews[:index] + crews[index + 1 :]
        taken = all_lost = sunk = all_killed = 0.0
        for lost, killed, chance in _rolls(numbers, crew, garrison, fort):
            left = others if lost == crew else tuple(sorted((*others, crew - lost)))
            then = _siege(numbers, left, garrison - killed, fort)
            taken += chance * then.taken
            all_lost += chance * (lost + then.lost)
            sunk += chance * ((lost == crew) + then.sunk)
            all_killed += chance * (killed + then.killed)
        if taken >= _MIN_SIEGE_PROBABILITY and (not best.first or taken - sunk / 4 > best.taken - best.sunk / 4):
            best = Siege(taken, all_lost, sunk, all_killed, crew)
    return best


@lru_cache(maxsize=256)
def duel(numbers: Numbers, ours: int, theirs: int) -> Duel:
    """The outcome of attacking a galley once, and again for as long as our crew is the larger."""
    sums = [0.0] * len(Duel._fields)
    for lost, killed, chance in _rolls(numbers, ours, theirs, False):
        we, they = ours - lost, theirs - killed
        then = (
            duel(numbers, we, they)
            if we > they > 0
            else Duel(not they, not they and we > 1, not we, we > 1, they > 1, 0, 0)
        )
        then = then._replace(lost=then.lost + lost, killed=then.killed + killed)
        sums = [total + chance * each for total, each in zip(sums, then, strict=True)]
    return Duel(*sums)
