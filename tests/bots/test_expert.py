import os
import random
import subprocess
import sys
from collections import Counter
from dataclasses import replace

import pytest

from app.bots import analyst_for, bot_named, situation_of, think
from app.bots.expert.network import Network
from app.bots.murano.expert import CUSTOM_WEIGHTS_FILE
from app.commands.simulate import build_series
from app.domain.catalogue import game_for
from app.domain.match import Match
from app.domain.murano.state import Phase
from app.domain.record import replay
from app.services.bots.simulation import play_game
from murano_game import new_match
from tests.support.random_editions import random_game, random_setup
from tests.support.serenissima import GAME, during, galley, new, play

MURANO, SERENISSIMA = analyst_for("murano"), analyst_for("serenissima")


def game_of(game, bots, number=1):
    return play_game(build_series(game, "standard", bots, 1, seed=1), number)


def with_table(match, **changes):
    return match._replace(state=match.state._replace(table=match.state.table._replace(**changes)))


def with_points(match, seat, more):
    players = match.state.table.players
    return with_table(match, players=tuple(p._replace(vp=p.vp + more * (i == seat)) for i, p in enumerate(players)))


def one_of_each(matches, kind, count):
    seen = Counter()
    for match in matches:
        seen[kind(match)] += 1
        if seen[kind(match)] <= count:
            yield match


@pytest.fixture(scope="module")
def positions(random_games):
    """A few of each phase, question and number of seats, in both games."""
    voyages = list(replay(game_of("serenissima", "normal,random,easy").record))[-2::-3]
    return [
        *one_of_each(random_games[::-7], lambda match: (match.state.table.turn.phase, match.state.table.edition), 1),
        *one_of_each(voyages, lambda match: (match.state.table.turn.phase, type(match.state.table.turn.question)), 1),
    ]


def test_chances_sum_to_one_at_any_move_from_any_side(positions):
    for match in positions[::2]:
        analyst, seats = analyst_for(match.game.id), len(match.position().scores)
        seen = [analyst.chances_seen(match.view(seat), random.Random(1)) for seat in (None, 0)]
        for chances in (analyst.chances(match), *seen):
            assert len(chances) == seats
            assert min(chances) >= 0
            assert sum(chances) == pytest.approx(1)


def test_any_legal_move_can_be_compared_with_the_best_which_is_legal(positions):
    rng = random.Random(1)
    for match in positions:
        situation = situation_of(match, match.to_move[0])
        move = rng.choice(situation.legal_moves)
        best, given = analyst_for(match.game.id).compare(situation, [move], rng)
        assert given.moves == (move,)
        assert -1e-6 <= given.value.chance <= 1 + 1e-6
        for each in best.moves:
            match, _ = match.play(situation.seat, each, rng)


def test_the_experts_own_choice_loses_nothing_and_a_seed_repeats(positions):
    for match in positions[::5]:
        analyst, situation = analyst_for(match.game.id), situation_of(match, match.to_move[0])
        moves = think("expert", situation, seed=3)
        best, given = analyst.compare(situation, moves, random.Random(3))
        assert best == given == analyst.best(situation, random.Random(3))


def test_points_count_for_more_as_the_end_comes_nearer(planned_game):
    early, late = planned_game[0], planned_game[-12]
    assert MURANO.chances(early)[1] < MURANO.chances(with_points(early, 1, 30))[1] < 0.97
    assert MURANO.chances(with_points(late, 1, 60))[1] > 0.99


def test_a_finished_game_is_certain_and_a_resigned_seat_has_no_chance(planned_game):
    over, _ = planned_game[-1].play(planned_game[-1].to_move[0], "end", random.Random(1))
    assert MURANO.chances(over)[over.position().winners[0]] == 1
    assert MURANO.chances_seen(over.view(0), random.Random(1)) == MURANO.chances(over)
    resigned, _ = planned_game[100].play(1, "resign", random.Random(1))
    assert MURANO.chances(resigned)[1] == 0


def test_a_seats_estimate_does_not_depend_on_a_sealed_bid():
    low, high = (Match(GAME, play(new(), bid)) for bid in ("bid 0", "bid 1000"))
    assert SERENISSIMA.best(situation_of(low, 1), random.Random(1)) == SERENISSIMA.best(
        situation_of(high, 1), random.Random(1)
    )


@pytest.mark.parametrize(("lead", "ends_it"), [(4, True), (-4, False)])
def test_the_expert_takes_the_last_tile_when_that_wins_and_not_when_it_loses(lead, ends_it):
    """A first character would promise more points than the lead, but not a sure win."""
    match = new_match(2, random.Random(1))
    piles = match.state.table.piles._replace(shop=(), factory=("factory",))
    match = with_table(match, piles=piles)
    match = with_points(with_points(match, 0, 15 + lead), 1, 15)
    assert (think("expert", situation_of(match, 0), seed=1)[-1] == "buy factory") is ends_it


def test_throwing_away_a_good_character_is_a_loss(planned_game):
    match = next(each for each in planned_game if each.state.table.turn.phase is Phase.KEEP_CHARACTER)
    view = match.view(match.to_move[0])._replace(on_offer=("pilgrim", "stoker", "mosaicist"))
    situation = situation_of(match, view.seat)._replace(view=view)
    best, given = MURANO.compare(situation, ["keep none"], random.Random(1))
    assert best.value.margin > given.value.margin + 1
    assert best.value.chance > given.value.chance


def test_bidding_away_all_ducats_is_a_loss():
    best, given = SERENISSIMA.compare(situation_of(Match(GAME, new()), 0), ["bid 2000"], random.Random(1))
    assert best.value.chance > given.value.chance + 0.1


def test_good_dice_are_good_luck_and_bad_dice_bad():
    before = Match(GAME, during("attack", galley(0, "genoa", 4), number=12, genoa={"garrison": 2}))

    def luck(*dice):
        rolls = iter(dice)
        after, _ = before.play(0, "attack 1 garrison", type("Dice", (), {"choice": lambda _, faces: next(rolls)})())
        return SERENISSIMA.luck(before, 0, "attack 1 garrison", after, random.Random(1))

    assert luck("6", "1")[0] > 0 > luck("1", "6")[0]
    assert sum(luck("6", "1")) == pytest.approx(0, abs=1e-6)


def test_the_expert_gives_its_best_so_far_when_its_clock_runs_out():
    readings = []

    def clock():
        readings.append(3.0 * len(readings))
        return readings[-1]

    situation = situation_of(Match(GAME, new()), 0)
    (move,) = replace(SERENISSIMA, seconds=2, clock=clock).choose(situation, random.Random(1))
    assert move in situation.legal_moves
    assert len(readings) == 2


def test_numpy_is_loaded_only_when_the_expert_plays_and_starts_no_threads():
    program = """
import os, random, sys
from murano_game import bot_named, new_match, situation_of
rng = random.Random(1)
situation, expert = situation_of(new_match(2, rng), 0), bot_named("expert", "murano")
bot_named("normal", "murano").choose(situation, rng)
print("numpy" in sys.modules)
expert.choose(situation, rng)
import psutil
print("numpy" in sys.modules, psutil.Process().num_threads(), "OPENBLAS_NUM_THREADS" in os.environ)
"""
    env = {name: value for name, value in os.environ.items() if not name.endswith("_THREADS")}
    done = subprocess.run([sys.executable, "-c", program], env=env, capture_output=True, text=True, check=True)
    assert done.stdout.split() == ["False", "True", "1", "False"]


@pytest.mark.slow
@pytest.mark.parametrize(("game", "bots"), [("murano", "expert,easy"), ("serenissima", "expert,easy")])
def test_the_expert_plays_a_whole_game_and_wins_it(game, bots):
    outcome = game_of(game, bots)
    assert (outcome.fault, outcome.position.winners) == (None, (0,))


@pytest.mark.slow
def test_the_expert_ends_a_long_game_even_if_its_rival_only_ever_passes():
    rng, expert = random.Random(1), bot_named("expert", "murano")
    match = new_match(2, rng)
    match = with_table(match, turn=match.state.table.turn._replace(number=141))
    while not match.finished and match.state.table.turn.number < 400:
        situation = situation_of(match, match.to_move[0])
        for move in expert.choose(situation, rng) if situation.seat else situation.legal_moves[-1:]:
            match, _ = match.play(situation.seat, move, rng)
    assert match.position().winners == (1,)


def test_only_the_lagoon_editions_are_judged_by_the_network_that_was_trained_in_lagoon():
    lagoons = replace(MURANO, network=Network.load(MURANO.model.weights_file))
    customs = replace(MURANO, network=Network.load(CUSTOM_WEIGHTS_FILE))
    for edition in ("lagoon", "lagoon-2"):
        match = new_match(3, random.Random(1), edition=edition, options={"tile_limit": 2})
        assert MURANO.chances(match) == lagoons.chances(match) != customs.chances(match)
    setup = random_setup(1)
    match = Match(game_for(setup), game_for(setup).start(setup, random.Random(1)))
    assert MURANO.chances(match) == customs.chances(match) != lagoons.chances(match)


@pytest.mark.slow
@pytest.mark.parametrize("game", ["murano", "serenissima"])
@pytest.mark.parametrize("seed", range(6))
def test_the_expert_judges_any_move_in_any_edition_with_any_house_rules(game, seed):
    record, _ = random_game(random_setup(seed, game, house_rules=True), seed)
    analyst, rng, matches = analyst_for(game), random.Random(seed), list(replay(record))
    for number in rng.sample(range(len(record.moves)), 5):
        match, played = matches[number], record.moves[number]
        assert sum(analyst.chances(match)) == pytest.approx(1)
        best, _ = analyst.compare(situation_of(match, played.seat), [played.move], rng)
        for move in best.moves:
            match, _ = match.play(played.seat, move, rng)
