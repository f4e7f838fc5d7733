"""Estimates chances to win, and finds and values moves by trying them in imagined states."""

import math
import os
import random
import time
from collections import defaultdict
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import cache
from pathlib import Path
from statistics import fmean
from typing import TYPE_CHECKING, Any, NamedTuple

from app.bots.bot import Situation
from app.bots.expert.model import Candidate, Effort, Features, Model, Outcomes
from app.domain.game import Standing
from app.domain.match import Match
from app.domain.result import result_of

if TYPE_CHECKING:
    from app.bots.expert.network import Network

# Moves are ranked by their margin plus this many points times their chance to win. So the chance decides a close
# game, and points still count in a game that is as good as decided.
_POINTS_FOR_A_WIN = 80
_VIEW_SAMPLES = 8
_LUCK_SAMPLES = 12
_DUEL_SAMPLES = 8
_BLAS_THREADS = ("OPENBLAS_NUM_THREADS", "MKL_NUM_THREADS", "VECLIB_MAXIMUM_THREADS")

Moves = tuple[str, ...]


class Value(NamedTuple):
    """What one seat can expect."""

    chance: float
    # Its final score less its rivals' mean.
    margin: float

    @property
    def utility(self) -> float:
        return self.margin + _POINTS_FOR_A_WIN * self.chance


class Choice(NamedTuple):
    moves: Moves
    value: Value


class Comparison(NamedTuple):
    best: Choice
    given: Choice


@dataclass(frozen=True)
class Analyst:
    model: Model
    # The time limit is only a failsafe: the model's `effort` bounds the search.
    seconds: float = math.inf
    clock: Callable[[], float] = time.monotonic
    # Training passes the network that it is fitting.
    network: "Network | None" = None

    def choose(self, situation: Situation, rng: random.Random) -> tuple[str, ...]:
        candidates = self.model.candidates(situation.view, situation.legal_moves, rng)
        return candidates[0].moves if len(candidates) == 1 else self._search(situation, candidates, rng).best.moves

    def best(self, situation: Situation, rng: random.Random) -> Choice:
        """The moves that `choose` gives with the same seed, and their value."""
        return self._search(situation, self.model.candidates(situation.view, situation.legal_moves, rng), rng).best

    def compare(self, situation: Situation, moves: Sequence[str], rng: random.Random) -> Comparison:
        """Values the best moves and the given ones, with the same imagined secrets and draws."""
        candidates = self.model.candidates(situation.view, situation.legal_moves, rng)
        return self._search(situation, candidates, rng, tuple(moves))

    def duel(self, situation: Situation, first: Moves, second: Moves, rng: random.Random) -> tuple[Value, Value]:
        """Values two choices in more imagined states than a search gives them, so that their dice matter less."""
        model, seat, both, found = self.model, situation.seat, [first, second], []
        for _ in range(_DUEL_SAMPLES):
            state, seed = model.imagine(situation.view, rng), rng.getrandbits(32)
            found.append(self._values(seat, [model.outcomes(state, seat, each, random.Random(seed)) for each in both]))
        values = [_mean(each) for each in zip(*found, strict=True)]
        if looks := model.effort(situation.view).looks:
            gains = self._look_ahead(situation, both, looks, rng, math.inf)
            values = [
                Value(value.chance + gains[each].chance, value.margin + gains[each].margin)
                for each, value in zip(both, values, strict=True)
            ]
        return values[0], values[1]

    def chances(self, match: Match) -> tuple[float, ...]:
        """Each seat's chance to win, with every secret known. A seat that has resigned has none."""
        if match.finished:
            return _shares(match.game.standing(match.state), match.resigned)
        ((_, chances),) = self._evaluate([self.model.features(match.state)])
        playing = [0 if seat in match.resigned else max(chance, 1e-9) for seat, chance in enumerate(chances)]
        return tuple(chance / sum(playing) for chance in playing)

    def chances_seen(self, view: Any, rng: random.Random) -> tuple[float, ...]:
        """Each seat's chance to win, as far as one view tells."""
        positions = [self.model.features(self.model.imagine(view, rng)) for _ in range(_VIEW_SAMPLES)]
        sums = [sum(each) for each in zip(*(chances for _, chances in self._evaluate(positions)), strict=True)]
        return tuple(each / sum(sums) for each in sums)

    def luck(self, before: Match, seat: int, move: str, after: Match, rng: random.Random) -> tuple[float, ...]:
        """What the move's draws gave each seat: its chance after them, less its mean chance over other draws."""
        others = [self.chances(before.play(seat, move, rng)[0]) for _ in range(_LUCK_SAMPLES)]
        usual = map(fmean, zip(*others, strict=True))
        return tuple(chance - mean for chance, mean in zip(self.chances(after), usual, strict=True))

    def utilities(self, seat: int, outcomes: Sequence[Outcomes]) -> list[float]:
        """The points that each list of outcomes is worth to the seat, counting its chance to win."""
        return [value.utility for value in self._values(seat, outcomes)]

    def _values(self, seat: int, outcomes: Sequence[Outcomes]) -> list[Value]:
        estimates = iter(self._evaluate([position for each in outcomes for _, position in each]))
        values = []
        for each in outcomes:
            chance = margin = 0.0
            for (probability, _), (leads, chances) in zip(each, estimates, strict=False):
                chance += probability * chances[seat]
                margin += probability * leads[seat] * len(leads) / (len(leads) - 1)
            values.append(Value(chance, margin))
        return values

    def _search(
        self, situation: Situation, candidates: Sequence[Candidate], rng: random.Random, given: Moves = ()
    ) -> Comparison:
        """The given moves never change which are best, so that `compare` agrees with `choose`."""
        effort, deadline = self.model.effort(situation.view), self.clock() + self.seconds
        priors, seed = {each.moves: each.prior for each in candidates}, rng.getrandbits(32)
        values, finalists = self._race(situation, priors, given, effort, rng, deadline)
        endings = [each.moves for each in candidates if each.ends_game]
        if endings and not set(endings) & set(finalists):
            finalists.append(max(endings, key=lambda moves: priors[moves] + values[moves].utility))
        best = finalists[0]
        if len(finalists) > 1:
            gains = self._look_ahead(situation, finalists, effort.looks, random.Random(seed), deadline)
            best = max(finalists, key=lambda moves: priors[moves] + values[moves].utility + gains[moves].utility)
            if given in finalists and given != best:
                chance, margin = (
                    now + its - its_best
                    for now, its, its_best in zip(values[given], gains[given], gains[best], strict=True)
                )
                values[given] = Value(max(0, min(1, chance)), margin)
        return Comparison(Choice(best, values[best]), Choice(given or best, values[given or best]))

    def _race(
        self,
        situation: Situation,
        priors: dict[Moves, float],
        given: Moves,
        effort: Effort,
        rng: random.Random,
        deadline: float,
    ) -> tuple[dict[Moves, Value], list[Moves]]:
        """Tries the candidates in one imagined state after another, and drops those that fall behind.

        Returns the values of all the moves, and the finalists from the best down.
        """
        model, seat, running, tries = self.model, situation.seat, list(priors), 0
        found = defaultdict[Moves, list[Value]](list)
        for sample in range(1, effort.samples + 1):
            # Every candidate is tried with the same secrets and the same draws.
            state, seed = model.imagine(situation.view, rng), rng.getrandbits(32)
            tried = list(dict.fromkeys([*running, given] if given else running))
            outcomes = [model.outcomes(state, seat, moves, random.Random(seed)) for moves in tried]
            for moves, value in zip(tried, self._values(seat, outcomes), strict=True):
                found[moves].append(value)
            tries += len(running)
            scores = {moves: priors[moves] + _mean(found[moves]).utility for moves in running}
            running.sort(key=scores.__getitem__, reverse=True)
            least = scores[running[0]] - effort.window / math.sqrt(sample)
            # At least half of the tries that are left are kept for later samples.
            room = max(2, effort.finalists, (effort.tries - tries) // 2)
            running = [moves for moves in running[:room] if scores[moves] >= least]
            decided = len(running) == 1 and given in ((), running[0])
            if decided or tries >= effort.tries or self.clock() > deadline:
                break
        return {moves: _mean(values) for moves, values in found.items()}, running[: effort.finalists]

    def _look_ahead(
        self, situation: Situation, finalists: list[Moves], looks: int, rng: random.Random, deadline: float
    ) -> dict[Moves, Value]:
        """Returns what the next turns add to each finalist's value."""
        model, seat, found = self.model, situation.seat, []
        for _ in range(looks):
            state, seed = model.imagine(situation.view, rng), rng.getrandbits(32)
            later = [model.look_ahead(state, seat, moves, random.Random(seed), self.utilities) for moves in finalists]
            found.append(self._values(seat, later))
            if self.clock() > deadline:
                break
        return dict(zip(finalists, map(_mean, zip(*found, strict=True)), strict=True))

    def _evaluate(self, positions: Sequence[Features]) -> list[tuple[Sequence[float], Sequence[float]]]:
        """Returns for each position the seats' leads over the mean score, and their chances."""
        network = self.network or _load(self.model.weights_file)
        unfinished = [position.rows for position in positions if position.final is None]
        estimates = iter(network.evaluate(unfinished) if unfinished else ())
        return [
            ([score - fmean(final.scores) for score in final.scores], _shares(final)) if final else next(estimates)
            for _, final in positions
        ]


class Expert:
    """The `expert` level. It hides its analyst, because all that a built-in bot shows is public."""

    def __init__(self, analyst: Analyst) -> None:
        self._analyst = analyst

    def choose(self, situation: Situation, rng: random.Random) -> tuple[str, ...]:
        return self._analyst.choose(situation, rng)


def _mean(values: Sequence[Value]) -> Value:
    return Value(*map(fmean, zip(*values, strict=True)))


def _shares(standing: Standing, resigned: frozenset[int] = frozenset()) -> tuple[float, ...]:
    winners = result_of(standing, resigned).winners
    return tuple((seat in winners) / len(winners) for seat in range(len(standing.scores)))


@cache
def _load(path: Path) -> "Network":
    """Imports numpy with one BLAS thread: the matrices are small, and the other cores serve other games."""
    unset = [name for name in _BLAS_THREADS if name not in os.environ]
    os.environ.update(dict.fromkeys(unset, "1"))
    try:
        from app.bots.expert.network import Network
    finally:
        for name in unset:
            os.environ.pop(name, None)
    return Network.load(path)
