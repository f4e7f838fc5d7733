"""Murano as the expert sees it: the candidates of the other levels and a few more, and where each leads."""

import random
from collections.abc import Sequence
from pathlib import Path

from app.bots.expert.model import Candidate, Effort, Features, Judge, Outcomes
from app.bots.murano.building import next_tile_candidates, rest_of_build
from app.bots.murano.candidates import list_candidates
from app.bots.murano.determinization import by_moorings_and_plans, determinize
from app.bots.murano.evaluation import Evaluation, ScoredMoves
from app.bots.murano.features import Pending, describe
from app.bots.murano.forecast import forecast_for, turns_left
from app.bots.murano.game_end import ends_the_game, urge_to_end
from app.bots.murano.placement import tile_counts
from app.bots.murano.production import production_actions
from app.bots.murano.weights import TUNED
from app.domain.chance import ReplayedChance
from app.domain.murano import Murano
from app.domain.murano.building import Pave
from app.domain.murano.cards import Recruit
from app.domain.murano.market import Buy
from app.domain.murano.notation import parse
from app.domain.murano.production import Produce
from app.domain.murano.state import Phase, State
from app.domain.murano.view import View, view_of

# The weight of a candidate's gain by the rules of thumb. In an even game, a point by the network weighs about 3.
PRIOR_SHARE = 1.0
_MAX_CANDIDATES = 14
_MAX_FIRST_TILES = 3
_REPLIES_TRIED = 3
# By the number of seats, the most imagined states in which the finalists are played one round on.
_FINAL_SAMPLES = {2: 6, 3: 3, 4: 2}
# The weight of what later turns gain. They are played roughly, and in only a few imagined states.
_LATER_SHARE = 0.6
# The network can always find a reason to wait, so the rules of thumb alone decide once a game has run long.
MAX_URGE_TO_SEARCH = 4
# The usual network knows Lagoon's prices and cards, and is too sure of itself elsewhere. Other editions get one that
# was trained on many random editions.
_LAGOON_EDITIONS = ("lagoon", "lagoon-2")
CUSTOM_WEIGHTS_FILE = Path(__file__).with_name("expert_custom.npz")
_GAME = Murano()


class MuranoModel:
    weights_file = Path(__file__).with_name("expert.npz")

    def imagine(self, view: View, rng: random.Random) -> State:
        table = view.table
        if table.turn.phase is Phase.OVER:
            return _GAME.imagine(view, rng)
        return determinize(view, TUNED, rng, by_moorings_and_plans)

    def features(self, state: State) -> Features:
        """In the middle of a turn, a choice among drawn things is first made by the rules of thumb."""
        table = state.table
        turns = turns_left(table, TUNED)
        while (phase := state.table.turn.phase) in (Phase.LAY, Phase.SELL, Phase.KEEP_CHARACTER, Phase.KEEP_SPECIAL):
            (move,) = max(quick_candidates(state)).moves
            state = parse(move).play(state, ReplayedChance(())).state
        if phase is Phase.ACT:
            moves = max(quick_candidates(state)).moves
            return self.outcomes(state, table.turn.seat, moves, random.Random(0))[0][1]
        return _features(state, turns)

    def candidates(self, view: View, legal_moves: Sequence[str], rng: random.Random) -> list[Candidate]:
        table, found = view.table, sorted(list_candidates(view, TUNED), reverse=True)
        if len(found) == 1 or urge_to_end(table) > MAX_URGE_TO_SEARCH:
            return [Candidate(0, found[0].moves)]
        candidates = [Candidate(PRIOR_SHARE * gain, moves) for gain, moves in found]
        # The rules of thumb see little use in a better character, so recruiting is always tried.
        candidates[_MAX_CANDIDATES:] = [each for each in candidates[_MAX_CANDIDATES:] if each.moves[-1] == "recruit"]
        if table.turn.phase in (Phase.SAIL, Phase.ACT):
            candidates += _other_first_tiles(view, candidates)
        return sorted(
            [each._replace(ends_game=ends_the_game(table, each.moves[-1])) for each in candidates], reverse=True
        )

    def ends_candidate(self, move: str) -> bool:
        return not move.startswith("sail")

    def effort(self, view: View) -> Effort:
        """A try costs more with more seats. What a tile does for a rival varies widely, so it takes many samples."""
        phase, seats = view.table.turn.phase, len(view.table.players)
        endings = 64 // seats
        if phase in (Phase.BUILD, Phase.LAY):
            return Effort(
                samples=12,
                tries=120 // seats,
                window=10,
                finalists=3,
                final_samples=48 // seats,
                ending_samples=endings,
            )
        if phase in (Phase.SAIL, Phase.ACT):
            finals = _FINAL_SAMPLES[seats]
            return Effort(
                samples=5,
                tries=100 // seats,
                window=8,
                finalists=4,
                final_samples=finals,
                looks_ahead=True,
                ending_samples=endings,
            )
        return Effort(samples=2, tries=16, window=5)

    def outcomes(self, state: State, seat: int, moves: Sequence[str], rng: random.Random) -> Outcomes:
        # All candidates share one forecast, whose steps would otherwise look like gains.
        turns = turns_left(state.table, TUNED)
        *first, last = map(parse, moves)
        for move in first:
            state = move.play(state, rng).state
        if isinstance(last, Recruit | Produce | Pave):
            return [(1, _features(state, turns, last))]
        if isinstance(last, Buy) and last.ware not in state.table.edition.tiles:
            pile = state.table.piles.of(last.kind)
            return [
                (count / len(pile), _features(last.play(state, ReplayedChance([tile])).state, turns))
                for tile, count in tile_counts(pile).items()
            ]
        state = last.play(state, rng).state
        return [(1, self.features(state) if state.table.turn.phase is Phase.ACT else _features(state, turns))]

    def look_ahead(self, state: State, seat: int, moves: Sequence[str], rng: random.Random, judge: Judge) -> Outcomes:
        """Plays on through the seat's next turn, or to the end of the game.

        Each turn adds what its mover could expect from it, and not what it drew, so luck hardly matters. Once the last
        round has begun, the final scores count instead.
        """
        start, gains = state, list[tuple[float, Features]]()
        state = _after_turn(state, moves, rng)
        share = 1 if state.table.finisher is not None else _LATER_SHARE
        while (turn := state.table.turn).phase is not Phase.OVER:
            reply, outcomes = self._best_reply(state, rng, judge)
            if state.table.finisher is None:
                gains += [(-share, self.features(state)), *_scaled(outcomes, share)]
                if turn.seat == seat:
                    return gains
            state = _after_turn(state, reply, rng)
        return [(share, self.features(state)), *_scaled(self.outcomes(start, seat, moves, rng), -share)]

    def _best_reply(self, state: State, rng: random.Random, judge: Judge) -> tuple[tuple[str, ...], Outcomes]:
        """The best of a few actions by the rules of thumb, and of any that ends the game."""
        table, seat = state.table, state.table.turn.seat
        by_action = {each.moves[-1]: each for each in sorted(quick_candidates(state))}
        replies = sorted(by_action.values(), reverse=True)
        replies[_REPLIES_TRIED:] = [each for each in replies[_REPLIES_TRIED:] if ends_the_game(table, each.moves[-1])][
            :1
        ]
        outcomes = [self.outcomes(state, seat, each.moves, rng) for each in replies]
        scores = [PRIOR_SHARE * gain + worth for (gain, _), worth in zip(replies, judge(seat, outcomes), strict=True)]
        best = scores.index(max(scores))
        return replies[best].moves, outcomes[best]


def _scaled(outcomes: Outcomes, factor: float) -> Outcomes:
    return [(factor * weight, position) for weight, position in outcomes]


def _after_turn(state: State, moves: Sequence[str], rng: random.Random) -> State:
    """Plays the moves, and the rest of the turn by the rules of thumb."""
    while True:
        for move in moves:
            state = parse(move).play(state, rng).state
        if moves[-1] == "end":
            return state
        moves = max(quick_candidates(state)).moves


def _other_first_tiles(view: View, candidates: list[Candidate]) -> list[Candidate]:
    """The rules of thumb start a build in one way only. This adds the next best ways, at the best build quay."""
    build = next((each for each in candidates if each.moves[-1].startswith(("build", "pave"))), None)
    if build is None:
        return []
    table, seat = view.table, view.table.turn.seat
    evaluation = Evaluation(table, seat, view.characters, forecast_for(table, seat, turns_left(table, TUNED), TUNED))
    tiles = sorted([each for each in next_tile_candidates(evaluation) if each.moves != ("end",)], reverse=True)
    return [
        Candidate(build.prior + PRIOR_SHARE * (gain - tiles[0].gain), (*build.moves[:-1], move))
        for gain, (move,) in tiles[:_MAX_FIRST_TILES]
        if move != build.moves[-1]
    ]


def evaluations_of(state: State, turns: float) -> list[Evaluation]:
    """Each seat's. The network sees what a tile does for the rivals' cards, so the rules of thumb need not guess."""
    table = state.table
    return [
        Evaluation(table, seat, hand, forecast_for(table, seat, turns, TUNED), minds_rivals=False)
        for seat, hand in enumerate(state.cards.characters)
    ]


def quick_candidates(state: State) -> list[ScoredMoves]:
    """The mover's candidates by the rules of thumb, without their slow guesses about rivals' cards."""
    return list_candidates(view_of(state, state.table.turn.seat), TUNED, minds_rivals=False)


def _features(state: State, turns: float, draw: Recruit | Produce | Pave | None = None) -> Features:
    """Describes the state before `draw` is made. The network has learnt what such a draw is worth on average."""
    if state.table.turn.phase is Phase.END:
        state = parse("end").play(state, ReplayedChance(())).state
    table, turn = state.table, state.table.turn
    if turn.phase is Phase.OVER:
        return Features((), _GAME.standing(state))
    if isinstance(draw, Pave) and ends_the_game(table, "pave"):
        table = table._replace(piles=table.piles._replace(street=()))
    if not turns_left(table, TUNED):
        turns = 0
    evaluations = evaluations_of(State(table, state.cards), turns)
    if turn.phase is Phase.SAIL:
        position = describe(evaluations, turn.seat, Pending())
    else:
        position = describe(evaluations, (turn.seat + 1) % len(evaluations), _pending(evaluations[turn.seat], draw))
    return position if table.edition.id in _LAGOON_EDITIONS else position._replace(weights_file=CUSTOM_WEIGHTS_FILE)


def _pending(evaluation: Evaluation, draw: Recruit | Produce | Pave | None) -> Pending:
    if isinstance(draw, Recruit):
        return Pending(recruits=True)
    if isinstance(draw, Produce):
        # The rules of thumb list no production of very many beads, which is worse than their largest.
        actions = {int(action.move.split()[1]): action for action in production_actions(evaluation)}
        listed = min(draw.count, max(actions))
        _, gain, gold = actions[listed]
        gain -= (draw.count - listed) * evaluation.player.numbers.bead_vp_cost
        gold_value, held = evaluation.forecast.gold_value, evaluation.player.gold
        return Pending(gain + gold_value(held + gold) - gold_value(held), gold, produces=True)
    turn, paves = evaluation.table.turn, draw is not None
    tiles = evaluation.player.numbers.tiles_per_build - turn.tiles_placed
    gain = rest_of_build(evaluation, tiles, paves)
    return Pending(gain, paves=paves, draws_specials=turn.phase is Phase.KEEP_SPECIAL, tiles=tiles - paves)
