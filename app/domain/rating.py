"""How a game's places change its players' ratings: openskill's Plackett-Luce model, with its defaults."""

from collections.abc import Collection, Sequence
from typing import NamedTuple

from openskill.models import PlackettLuce

_MODEL = PlackettLuce()
_INITIAL_RATING = 1000
_SCALE = 40


class Skill(NamedTuple):
    """A player's accumulated skill estimate and game counts."""

    mu: float = _MODEL.mu
    sigma: float = _MODEL.sigma
    games: int = 0
    wins: int = 0

    @property
    def rating(self) -> float:
        """A cautious estimate, so that one lucky game does not top the leaderboard."""
        return _INITIAL_RATING + _SCALE * (self.mu - 3 * self.sigma)


def after_game(skills: Sequence[Skill], places: Sequence[int], forfeited: Collection[int] = ()) -> list[Skill]:
    teams = _MODEL.rate([[_MODEL.rating(each.mu, each.sigma)] for each in skills], [float(each) for each in places])
    updated = []
    for seat, ((rated,), before, place) in enumerate(zip(teams, skills, places, strict=True)):
        after = Skill(rated.mu, rated.sigma, before.games + 1, before.wins + (place == 1))
        if seat in forfeited and after.rating > before.rating:
            # Forfeiting never raises a rating. Even a last place could, because every game makes sigma smaller.
            after = after._replace(mu=min(before.mu, after.mu), sigma=max(before.sigma, after.sigma))
        updated.append(after)
    return updated
