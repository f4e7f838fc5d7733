"""A game's review: what each turn gave away, which turns mattered, and each seat's accuracy."""

from bisect import bisect_right
from enum import Enum
from statistics import fmean
from typing import NamedTuple

MAX_KEY_TURNS_PER_SEAT = 3
# Points count too, so that choices still matter once a game is as good as decided.
_POINTS_FOR_A_WIN = 10
_MIN_POINTS_TO_MENTION = 1


class Grade(Enum):
    """Each value is the least loss with that grade."""

    BLUNDER = 0.15
    MISTAKE = 0.10
    INACCURACY = 0.05


class Verdict(NamedTuple):
    """What the bot thinks of one decision: some moves of a seat, between which it learns nothing new."""

    best: tuple[str, ...]
    # The chance to win, and the points of final lead, that the player's moves give away.
    loss: float = 0
    points: float = 0

    @property
    def grade(self) -> Grade | None:
        return grade_of(self.loss)

    @property
    def cost(self) -> float:
        return self.points + _POINTS_FOR_A_WIN * self.loss


class ReviewedTurn(NamedTuple):
    """Moves are numbered from 1, as in the record."""

    move: int
    seat: int
    # Before the turn, with every secret known.
    chances: tuple[float, ...]
    luck: float
    # From 0 to 1, for each decision that counts: one in which the seat's own player had a choice.
    accuracies: tuple[float, ...]
    # A bot played some of the turn, in place of a player who was out of time, away or had resigned.
    by_bot: bool
    # The sums over the turn's decisions.
    loss: float
    points: float
    # The first and last move of the costliest decision, and what the bot plays instead. Empty if it agrees throughout.
    decision: tuple[int, int]
    better: tuple[str, ...]
    # The whole turn if the bot agrees with it. Otherwise its moves before `decision`, and then `better`.
    best: tuple[str, ...]

    @property
    def judged(self) -> bool:
        return bool(self.accuracies)

    @property
    def grade(self) -> Grade | None:
        return grade_of(self.loss)

    @property
    def cost(self) -> float:
        return Verdict((), self.loss, self.points).cost


class SeatSummary(NamedTuple):
    # From 0 to 100. It is 100 for a seat that never had a choice.
    accuracy: float
    luck: float
    loss: float
    judged_decisions: int


class Review(NamedTuple):
    seat_count: int
    turns: tuple[ReviewedTurn, ...]

    @property
    def seats(self) -> list[SeatSummary]:
        return [_summary([turn for turn in self.turns if turn.seat == seat]) for seat in range(self.seat_count)]

    def key_turns(self, seat: int) -> list[ReviewedTurn]:
        """The seat's costliest turns, the worst first. A seat without a graded turn still gets its weakest one."""
        own = [turn for turn in self.turns if turn.seat == seat]
        graded = sorted((turn for turn in own if turn.grade), key=lambda turn: -turn.loss)
        weakest = sorted((turn for turn in own if turn.points >= _MIN_POINTS_TO_MENTION), key=lambda turn: -turn.cost)
        return graded[:MAX_KEY_TURNS_PER_SEAT] or weakest[:1]

    def turn_of(self, move: int) -> ReviewedTurn | None:
        """The last turn to begin with this move or before it."""
        index = bisect_right(self.turns, move, key=lambda turn: turn.move)
        return self.turns[index - 1] if index else None


def grade_of(loss: float) -> Grade | None:
    return next((grade for grade in Grade if loss >= grade.value), None)


def _summary(turns: list[ReviewedTurn]) -> SeatSummary:
    accuracies = [100 * each for turn in turns for each in turn.accuracies]
    luck, loss = sum(turn.luck for turn in turns), sum(turn.loss for turn in turns)
    return SeatSummary(round(fmean(accuracies or [100]), 1), round(luck, 4), round(loss, 4), len(accuracies))
