import math
import pickle
import random
from collections import Counter
from dataclasses import replace

import pytest

from app.bots import LEVELS, Situation, bot_named, situation_of, think
from app.commands.simulate import build_series
from app.domain.clock import Clock
from app.domain.errors import Invalid
from app.domain.game_session import GameSession
from app.domain.murano.state import Phase
from app.domain.record import replay
from app.services.bots.simulation import play_game
from murano_game import new_match


def situation_of_mover(match):
    return situation_of(match, match.to_move[0])


def games(bots, count, variant="standard"):
    series = build_series("murano", variant, bots, count, seed=1)
    return [play_game(series, number + 1) for number in range(count)]


def test_an_unknown_level_is_refused_by_name():
    with pytest.raises(
        Invalid, match=r"“genius” for murano\. Choose from: easy, normal, hard, random, expert"
    ) as refusal:
        bot_named("genius", "murano")
    assert refusal.value.reason.code == "unknown_level"


def test_random_picks_a_kind_of_move_before_a_move():
    situation = Situation("murano", 0, None, (*(f"sail 0 {to}" for to in range(1, 18)), "pass"))
    chosen = Counter(think("random", situation, seed) for seed in range(400))
    assert 160 < chosen["pass",] < 240


@pytest.mark.parametrize(
    ("level", "each_phase"), [("easy", 60), ("normal", 60), ("hard", 4), ("random", 10), ("expert", 4)]
)
def test_a_bot_goes_on_from_any_phase_of_a_turn_that_another_began(random_games, level, each_phase):
    rng = random.Random(1)
    for phase in set(Phase) - {Phase.OVER}:
        positions = [match for match in random_games if match.state.table.turn.phase is phase]
        assert positions
        for match in positions[:: math.ceil(len(positions) / each_phase)]:
            situation = situation_of_mover(match)
            moves = think(level, situation, seed=1)
            # The session refuses an illegal move, and any move after a draw.
            session = GameSession(match, (), 1, (1,) * 4, Clock.new(None, 4), move_counts=(0,) * 4)
            _, row = session.play(situation.seat, moves, rng)
            assert row.played[0].move in situation.legal_moves


def test_a_situation_pickles_small_and_comes_back_with_the_same_edition_and_tiles(planned_game):
    situation = situation_of_mover(planned_game[-1])
    sent = pickle.dumps(situation)
    assert len(sent) < 5000
    assert pickle.loads(sent) == situation


@pytest.mark.parametrize("variant", ["standard", "preview"])
@pytest.mark.parametrize("bots", ["normal,normal", "easy,easy,easy", "normal,easy,random,normal"])
def test_a_game_of_bots_alone_ends(bots, variant):
    (outcome,) = games(bots, 1, variant)
    assert outcome.position.finished
    assert outcome.turns < 300


@pytest.mark.parametrize("level", ["easy", "normal"])
def test_a_bot_ends_the_game_even_if_its_rival_only_ever_passes(level):
    rng = random.Random(1)
    match = new_match(2, rng)
    while not match.finished and match.state.table.turn.number < 400:
        situation = situation_of_mover(match)
        for move in think(level, situation, rng.getrandbits(32)) if situation.seat else situation.legal_moves[-1:]:
            match, _ = match.play(situation.seat, move, rng)
    assert match.position().winners == (1,)


@pytest.mark.parametrize(("lead", "ends_it"), [(4, True), (-4, False)])
def test_hard_takes_the_last_tile_when_that_wins_and_not_when_it_loses(lead, ends_it):
    match = new_match(2, random.Random(1))
    table = match.state.table
    me, rival = (player._replace(gold=6, vp=20) for player in table.players)
    table = table._replace(
        players=(me._replace(vp=20 + lead), rival),
        piles=table.piles._replace(shop=(), factory=("factory",)),
    )
    situation = situation_of_mover(match._replace(state=match.state._replace(table=table)))
    assert (think("hard", situation, seed=1)[-1] == "buy factory") is ends_it


@pytest.mark.parametrize("bots", ["easy,random", "normal,easy"])
@pytest.mark.slow
def test_each_level_outscores_the_one_below(bots):
    points = Counter()
    for outcome in games(bots, 4):
        points.update(dict(zip(outcome.seating, outcome.position.scores, strict=True)))
    assert points[0] > points[1]


@pytest.mark.parametrize("level", ["easy", "normal"])
def test_a_bot_moors_where_its_characters_score(level):
    (outcome,) = games(f"{level},{level}", 1)
    *_, match = replay(outcome.record)
    assert sum(reveal.vp >= 8 for reveal in match.view(None).reveals) >= 6


@pytest.mark.slow
def test_hard_plays_a_whole_game_and_wins_it_against_random(monkeypatch):
    hurried = replace(bot_named("hard", "murano", math.inf), steps=1)
    monkeypatch.setattr(
        "app.services.bots.simulation.load_bot",
        lambda name, game: hurried if name == "hard" else bot_named(name, game),
    )
    (outcome,) = games("hard,random", 1)
    assert outcome.position.winners == (0,)


@pytest.mark.parametrize("level", [level for level in LEVELS if level != "random"])
def test_a_bot_spends_its_last_turn_on_the_character_that_has_no_gondolier(planned_game, level):
    match = next(each for each in planned_game if each.state.table.finisher is not None)
    table = match.state.table
    seat = table.turn.seat
    player = table.mover._replace(gold=12, gondoliers=1, tiles=(), character_count=1)
    table = table._replace(
        players=tuple(player if index == seat else each for index, each in enumerate(table.players)),
        moorings=((None,) * 4,) * len(table.moorings),
    )
    view = match.view(seat)._replace(table=table, characters=("mosaicist",))
    *_, action = think(level, Situation("murano", seat, view, ()), seed=1)
    assert action.startswith("moor donato")


def test_hard_gives_its_best_so_far_when_its_clock_runs_out(planned_game):
    readings = []

    def clock():
        readings.append(3.0 * len(readings))
        return readings[-1]

    situation = situation_of_mover(planned_game[0])
    moves = replace(bot_named("hard", "murano"), clock=clock).choose(situation, random.Random(1))
    assert moves[0] in situation.legal_moves
    assert len(readings) == 2
