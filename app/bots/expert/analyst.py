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
from statistics import fmean, pstdev
from typing import TYPE_CHECKING, Any, NamedTuple

from app.bots.bot import Situation
from app.bots.expert.model import Candidate, Features, Model, Outcomes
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
_PAIR_SAMPLES = 8
# Finalists already have some samples, so this share of the first window is enough to drop one.
_FINAL_WINDOW = 0.65
# A move that ends the game with this chance to win is played, whatever points are still to be had.
_SURE_WIN = 0.98
# Ending and playing on are compared until their difference is twice its standard error. A few samples can agree by
# accident, so this many points are added to their spread.
_EXTRA_SPREAD = 6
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


class _Sample(NamedTuple):
    """One try of a choice."""

    now: Value
    # What the next turns added, if they were played.
    later: Value | None = None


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
        """Values the best moves and the given ones, with the same imagined secrets and draws.

        This is quicker than `best`, because it does not choose among the finalists: any of them counts as the best.
        """
        candidates = self.model.candidates(situation.view, situation.legal_moves, rng)
        return self._search(situation, candidates, rng, tuple(moves))

    def value_pair(self, situation: Situation, first: Moves, second: Moves, rng: random.Random) -> tuple[Value, Value]:
        """Values two choices in more imagined states than a search gives them, so that their dice matter less."""
        effort, both = self.model.effort(situation.view), [first, second]
        looks = effort.looks_ahead * (effort.final_samples + 1) // 2
        samples = [self._try(situation, both, rng, looks_ahead=number < looks) for number in range(_PAIR_SAMPLES)]
        one, other = (_total([sample[moves] for sample in samples]) for moves in both)
        return one, other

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
        return [value.utility for value in self.values(seat, outcomes)]

    def values(self, seat: int, outcomes: Sequence[Outcomes]) -> list[Value]:
        """What the seat can expect from each list of outcomes."""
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
        """The given moves never change the finalists, so that `compare` never faults what `choose` plays."""
        deadline, later_rng = self.clock() + self.seconds, random.Random(rng.getrandbits(32))
        endings = {each.moves: each.prior for each in candidates if each.ends_game}
        priors = {each.moves: each.prior for each in candidates if not each.ends_game} or endings
        samples, finalists = self._shortlist(situation, priors, given, rng, deadline)
        values = {moves: _total(each) for moves, each in samples.items()}
        if endings and priors is not endings:
            _, (ending, *_) = self._shortlist(situation, endings, (), later_rng, deadline)
            ends, its_values = self._should_end(situation, ending, finalists[0], given, later_rng, deadline)
            if ends:
                finalists, values = [ending], its_values
            elif given and given not in finalists:
                values = its_values
        best = given if given in finalists else finalists[0]
        if len(finalists) > 1 and not given:
            samples = {moves: samples[moves] for moves in finalists}
            best = self._best_finalist(situation, priors, samples, later_rng, deadline)
        return Comparison(Choice(best, values[best]), Choice(given or best, values[given or best]))

    def _shortlist(
        self, situation: Situation, priors: dict[Moves, float], given: Moves, rng: random.Random, deadline: float
    ) -> tuple[dict[Moves, list[_Sample]], list[Moves]]:
        """Tries the candidates in one imagined state after another, and drops those that fall behind.

        Returns the samples of all the moves, and the finalists from the best down.
        """
        effort, running, tries = self.model.effort(situation.view), list(priors), 0
        samples = defaultdict[Moves, list[_Sample]](list)
        for number in range(1, effort.samples + 1):
            for moves, sample in self._try(situation, [*running, given] if given else running, rng).items():
                samples[moves].append(sample)
            tries += len(running)
            # At least half of the tries that are left are kept for later samples.
            room = max(2, effort.finalists, (effort.tries - tries) // 2)
            running = _leaders(running, priors, samples, effort.window / math.sqrt(number))[:room]
            decided = len(running) == 1 and given in ((), running[0])
            if decided or tries >= effort.tries or self.clock() > deadline:
                break
        return samples, running[: effort.finalists]

    def _best_finalist(
        self,
        situation: Situation,
        priors: dict[Moves, float],
        samples: dict[Moves, list[_Sample]],
        rng: random.Random,
        deadline: float,
    ) -> Moves:
        """Adds more samples to the finalists' own, until one is left."""
        effort, running = self.model.effort(situation.view), list(samples)
        for number in range(1, effort.final_samples + 1):
            if len(running) == 1 or self.clock() > deadline:
                break
            for moves, sample in self._try(situation, running, rng, effort.looks_ahead).items():
                samples[moves].append(sample)
            running = _leaders(running, priors, samples, _FINAL_WINDOW * effort.window / math.sqrt(number))
        return running[0]

    def _should_end(
        self, situation: Situation, ending: Moves, other: Moves, given: Moves, rng: random.Random, deadline: float
    ) -> tuple[bool, dict[Moves, Value]]:
        """Whether to end the game or play on, and the values. The rivals' secrets decide it, so it takes long."""
        samples, gaps = defaultdict[Moves, list[_Sample]](list), []
        for number in range(1, self.model.effort(situation.view).ending_samples + 1):
            for moves, sample in self._try(situation, [ending, other, given or other], rng, looks_ahead=True).items():
                samples[moves].append(sample)
            gaps.append(_total(samples[ending][-1:]).utility - _total(samples[other][-1:]).utility)
            sure, gap = _total(samples[ending]).chance >= _SURE_WIN, fmean(gaps)
            clear = number > 1 and abs(gap) * math.sqrt(number) > 2 * (pstdev(gaps) + _EXTRA_SPREAD)
            # A win that still looks sure overrules the points, so it is tested to the last sample.
            if (clear and (gap > 0 or not sure)) or self.clock() > deadline:
                break
        return sure or gap > 0, {moves: _total(each) for moves, each in samples.items()}

    def _try(
        self, situation: Situation, choices: Sequence[Moves], rng: random.Random, looks_ahead: bool = False
    ) -> dict[Moves, _Sample]:
        """Tries each choice in one imagined state, with the same draws."""
        model, seat, choices = self.model, situation.seat, list(dict.fromkeys(choices))
        state, seed = model.imagine(situation.view, rng), rng.getrandbits(32)
        now = self.values(seat, [model.outcomes(state, seat, moves, random.Random(seed)) for moves in choices])
        if not looks_ahead:
            return dict(zip(choices, map(_Sample, now), strict=True))
        later = [model.look_ahead(state, seat, moves, random.Random(seed), self.utilities) for moves in choices]
        return dict(zip(choices, map(_Sample, now, self.values(seat, later)), strict=True))

    def _evaluate(self, positions: Sequence[Features]) -> list[tuple[Sequence[float], Sequence[float]]]:
        """Returns for each position the seats' leads over the mean score, and their chances."""
        unfinished = [position for position in positions if position.final is None]
        estimates = iter(self._network_for(unfinished[0]).evaluate(unfinished) if unfinished else ())
        return [
            ([score - fmean(final.scores) for score in final.scores], _shares(final)) if final else next(estimates)
            for _, final, *_ in positions
        ]

    def _network_for(self, position: Features) -> "Network":
        return self.network or _load(position.weights_file or self.model.weights_file)


class Expert:
    """The `expert` level. It hides its analyst, because all that a built-in bot shows is public."""

    def __init__(self, analyst: Analyst) -> None:
        self._analyst = analyst

    def choose(self, situation: Situation, rng: random.Random) -> tuple[str, ...]:
        return self._analyst.choose(situation, rng)


def _leaders(
    running: list[Moves], priors: dict[Moves, float], samples: dict[Moves, list[_Sample]], window: float
) -> list[Moves]:
    """The moves that trail the best by no more than `window`, from the best down."""
    scores = {moves: priors[moves] + _total(samples[moves]).utility for moves in running}
    least = max(scores.values()) - window
    return sorted([moves for moves in running if scores[moves] >= least], key=scores.__getitem__, reverse=True)


def _total(samples: Sequence[_Sample]) -> Value:
    now, gains = _mean([each.now for each in samples]), [each.later for each in samples if each.later]
    if not gains:
        return now
    gain = _mean(gains)
    return Value(max(0, min(1, now.chance + gain.chance)), now.margin + gain.margin)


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
