"""Reviews a game turn by turn with the expert's analyst.

A decision is judged from its player's view, with seeds that depend only on the number of moves before it. So neither
a rival's secret nor a later move can change a verdict, and a review is the same however it is cut into pieces.
"""

import random
import time
from collections.abc import Iterator, Sequence
from statistics import fmean
from typing import NamedTuple

from app.bots import analyst_for
from app.bots.bot import Situation, situation_of
from app.bots.expert.analyst import Analyst, Value
from app.bots.random_bot import RandomBot
from app.domain.chance import RecordingChance, ReplayedChance
from app.domain.log_entries import PlayedMove
from app.domain.match import RESIGN, Match, normalize_move
from app.domain.record import Record
from app.domain.review import Grade, ReviewedTurn, Verdict

_DIGITS = 4
# With only one seed, rivals could learn the expert's sealed bids.
_SEEDS_FOR_A_SEALED_MOVE = 4
_SEED_SPACING = 1_000_000
_RANDOM_CHOICES = 3
# In points. Where less than this is at stake, the search's own noise would decide the accuracy.
_LEAST_STAKE = 0.5


class Piece(NamedTuple):
    turns: list[ReviewedTurn]
    # The number of the game's moves that are reviewed, with those of earlier pieces.
    moves_done: int


class _Decision(NamedTuple):
    first: int
    played: tuple[str, ...]
    verdict: Verdict
    # None if the decision does not count.
    accuracy: float | None
    by_bot: bool


def review_turns(match: Match, record: Record, done: int = 0) -> Iterator[Piece]:
    """Yields a piece for each turn, and an empty one for each resignation. `match` is the game after `done` moves."""
    analyst, moves = _analyst(match.game.id), record.moves
    while done < len(moves):
        if normalize_move(moves[done].move) == RESIGN:
            match, done = _play(match, moves[done]), done + 1
            yield Piece([], done)
        else:
            turn, match, done = _review_turn(analyst, match, record, done)
            yield Piece([turn], done)


def review_piece(match: Match, record: Record, done: int, seconds: float) -> Piece:
    """Reviews whole turns until `seconds` have passed. The arguments pickle, so a worker process can run this."""
    deadline, turns = time.monotonic() + seconds, list[ReviewedTurn]()
    for piece in review_turns(match, record, done):
        turns, done = turns + piece.turns, piece.moves_done
        if time.monotonic() >= deadline:
            break
    return Piece(turns, done)


def expert_seeds(match: Match, seat: int, moves_before: int) -> range:
    """The seeds with which `expert` plays or hints this decision, so that a review never faults its choice."""
    _, step = match.play(seat, match.legal_moves(seat)[0], random.Random(0))
    count = _SEEDS_FOR_A_SEALED_MOVE if step.sealed or step.reveals else 1
    return range(moves_before, moves_before + count * _SEED_SPACING, _SEED_SPACING)


def judge(situation: Situation, moves: Sequence[str], seeds: Sequence[int]) -> Verdict:
    """Judges one decision. What `expert` plays with any of the seeds loses nothing."""
    analyst, (seed, *others) = _analyst(situation.game), seeds
    verdict = _compare(analyst, situation, moves, random.Random(seed))
    if verdict.cost and any(analyst.choose(situation, random.Random(each)) == tuple(moves) for each in others):
        return Verdict(tuple(moves))
    if verdict.grade is None:
        return verdict
    # The search samples secrets and draws, so a graded loss must also hold in a second search.
    second = _compare(analyst, situation, moves, random.Random(f"again {seed}"))
    if second.best == tuple(moves):
        return second
    verdict = _milder(verdict, second)
    if verdict.loss < Grade.MISTAKE.value:
        return verdict
    # A search picks the plan whose dice fell best, so a mistake is measured once more with new dice.
    pair = analyst.value_pair(situation, verdict.best, tuple(moves), random.Random(f"pair {seed}"))
    return _milder(verdict, _verdict(verdict.best, *pair))


def _milder(verdict: Verdict, other: Verdict) -> Verdict:
    return Verdict(verdict.best, min(verdict.loss, other.loss), min(verdict.points, other.points))


def ends_decision(before: Match, played: PlayedMove, after: Match) -> bool:
    """A decision ends where the bot's own would, so that like is compared with like."""
    model = _analyst(before.game.id).model
    return bool(played.drew) or _ends_turn(before, played.seat, after) or model.ends_candidate(played.move)


def _ends_turn(before: Match, seat: int, after: Match) -> bool:
    return seat not in after.to_move or after.occasion != before.occasion


def _review_turn(analyst: Analyst, start: Match, record: Record, first: int) -> tuple[ReviewedTurn, Match, int]:
    """Returns the turn that begins after `first` moves, and the match and the number of moves at its end."""
    moves = record.moves
    seat, match, done, luck = moves[first].seat, start, first, 0.0
    decisions: list[_Decision] = []
    began, texts, had_choice = match, list[str](), False
    while True:
        played = moves[done]._replace(move=normalize_move(moves[done].move))
        before, match, done = match, _play(match, played), done + 1
        texts.append(played.move)
        had_choice = had_choice or len(before.legal_moves(seat)) > 1
        if played.drew:
            luck += analyst.luck(before, seat, played.move, match, random.Random(done))[seat]
        interrupted = done == len(moves) or moves[done].seat != seat or normalize_move(moves[done].move) == RESIGN
        is_complete = ends_decision(before, played, match)
        if is_complete or interrupted:
            # A bot that stands in always finishes the decision, whoever began it.
            by_bot, earlier = seat in match.resigned or done in record.stand_in_moves, done - len(texts)
            verdict, accuracy = Verdict(tuple(texts)), None
            if had_choice and is_complete and not by_bot:
                verdict = judge(situation_of(began, seat), texts, expert_seeds(began, seat, earlier))
                accuracy = _accuracy(analyst, began, seat, verdict, random.Random(f"stake {earlier}"))
            decisions.append(_Decision(earlier + 1, tuple(texts), verdict, accuracy, by_bot))
            if interrupted or _ends_turn(before, seat, match):
                return _summed(decisions, seat, analyst.chances(start), luck), match, done
            began, texts, had_choice = match, [], False


def _accuracy(analyst: Analyst, match: Match, seat: int, verdict: Verdict, rng: random.Random) -> float:
    """1 for the best choice, and 0 for one that gives away as much as a random choice does.

    The loss alone would flatter a seat that has ruined its position, since it has little left to give away.
    """
    if not verdict.cost:
        return 1
    imagined = match._replace(state=analyst.model.imagine(match.view(seat), rng))
    choices, seed = [_random_choice(imagined, seat, rng) for _ in range(_RANDOM_CHOICES)], rng.getrandbits(32)
    outcomes = [
        analyst.model.outcomes(imagined.state, seat, each, random.Random(seed)) for each in (verdict.best, *choices)
    ]
    best, *others = analyst.utilities(seat, outcomes)
    stake = max(_LEAST_STAKE, fmean(max(0, best - each) for each in others))
    return max(0, 1 - Value(verdict.loss, verdict.points).utility / stake)


def _random_choice(match: Match, seat: int, rng: random.Random) -> tuple[str, ...]:
    """Random moves, up to the end of the decision."""
    move, chance = RandomBot().choose(situation_of(match, seat), rng), RecordingChance(rng)
    after, _ = match.play(seat, move, chance)
    if ends_decision(match, PlayedMove(seat, move, chance.drawn), after):
        return (move,)
    return (move, *_random_choice(after, seat, rng))


def _summed(decisions: list[_Decision], seat: int, chances: Sequence[float], luck: float) -> ReviewedTurn:
    differing = [each for each in decisions if each.verdict.best != each.played]
    worst = max(differing, key=lambda each: each.verdict.cost, default=decisions[0])
    agreed = [move for each in decisions if each.first < worst.first or not differing for move in each.played]
    better = worst.verdict.best if differing else ()
    return ReviewedTurn(
        move=decisions[0].first,
        seat=seat,
        chances=_rounded_shares(chances),
        luck=round(luck, _DIGITS) + 0.0,
        accuracies=tuple(round(each.accuracy, 2) for each in decisions if each.accuracy is not None),
        by_bot=any(each.by_bot for each in decisions),
        loss=round(min(1.0, sum(each.verdict.loss for each in decisions)), _DIGITS),
        points=round(sum(each.verdict.points for each in decisions), 2),
        decision=(worst.first, worst.first + len(worst.played) - 1),
        better=better,
        best=(*agreed, *better),
    )


def _compare(analyst: Analyst, situation: Situation, moves: Sequence[str], rng: random.Random) -> Verdict:
    best, given = analyst.compare(situation, moves, rng)
    return _verdict(best.moves, best.value, given.value)


def _verdict(moves: tuple[str, ...], best: Value, given: Value) -> Verdict:
    if given.utility >= best.utility:
        return Verdict(moves)
    return Verdict(moves, max(0.0, best.chance - given.chance), max(0.0, best.margin - given.margin))


def _rounded_shares(shares: Sequence[float]) -> tuple[float, ...]:
    """The largest share takes up the rounding, so that they still sum to 1."""
    rounded = [round(share, _DIGITS) for share in shares]
    largest = rounded.index(max(rounded))
    rounded[largest] = round(rounded[largest] + 1 - sum(rounded), _DIGITS)
    return tuple(rounded)


def _play(match: Match, played: PlayedMove) -> Match:
    return match.play(played.seat, normalize_move(played.move), ReplayedChance(played.drew))[0]


def _analyst(game: str) -> Analyst:
    analyst = analyst_for(game)
    if analyst is None:
        raise LookupError(f"{game} has no expert")
    return analyst
