import json
import random
from collections import Counter

import pytest

from app.bots import situation_of, think
from app.cli import main
from app.commands.simulate import build_series
from app.domain.game_session import GameSession
from app.domain.match import Match
from app.domain.record import replay
from app.services.bots.simulation import play_game
from tests.support.serenissima import GAME, during, galley, new, play, setup

OURS = ("easy", "normal", "hard")


def game_of(bots, variant="standard", number=1):
    return play_game(build_series(GAME.id, variant, bots, 1, seed=1), number)


def plan(state, level="normal"):
    return think(level, situation_of(Match(GAME, state), GAME.to_move(state)[0]), seed=1)


@pytest.fixture(scope="module")
def outcomes():
    return [game_of("hard,normal"), game_of("easy,hard,random,normal", "new-markets"), game_of("normal,random,easy")]


def test_bots_trade_hire_fight_and_conquer_to_the_end(outcomes):
    assert [(each.fault, each.position.finished) for each in outcomes] == [(None, True)] * 3
    for level in OURS:
        moves = (
            played for each in outcomes for played in each.record.moves if each.record.players[played.seat] == level
        )
        assert {played.move.split()[0] for played in moves} >= {"load", "sell", "hire", "attack", "land"}


@pytest.mark.parametrize("level", OURS)
def test_a_bot_with_one_galley_and_a_shipyard_builds_another(level):
    state = during("buy", galley(0, "ragusa", 3), number=2, venice={"warehouse": ("lumber", "iron")})
    assert "launch venice garrison" in plan(state, level)


@pytest.mark.parametrize("level", OURS)
def test_a_bot_goes_on_from_the_middle_of_anyones_phase_or_question(outcomes, level):
    rng, seen = random.Random(1), Counter()
    session, _ = GameSession.start(GAME, setup(4), rng)
    for match in (match for each in outcomes for match in list(replay(each.record))[-2::-5]):
        turn = match.state.table.turn
        seen[kind := (turn.phase, type(turn.question), bool(turn.voyage))] += 1
        if seen[kind] <= 4:
            situation = situation_of(match, match.to_move[0])
            # The ledger refuses an illegal move, and any move after a draw or a question.
            _, row = session._replace(match=match).play(situation.seat, think(level, situation, seed=1), rng)
            assert row.played[0].move in situation.legal_moves
    assert len({phase for phase, *_ in seen}) == 7


def test_a_bot_is_told_the_same_whatever_lies_sealed():
    low, high = (situation_of(Match(GAME, play(new(), bid)), 1) for bid in ("bid 0", "bid 1000"))
    assert low == high


def test_every_level_outscores_random_play(outcomes):
    """How the levels rank takes hundreds of games, which the benchmark plays."""
    points = dict(zip(outcomes[1].record.players, outcomes[1].position.scores, strict=True))
    assert min(points[level] for level in OURS) > points["random"]


FULL = ("wine", "iron", "cloth", "spice")


def test_in_the_last_round_a_bot_sails_for_a_rivals_full_port_that_nobody_guards():
    state = during("move", galley(0, "sicily", 3), number=12, tripoli={"owner": 1, "warehouse": FULL})
    assert plan(state)[-2:] == ("sail 1 tripoli", "end")


def test_a_bot_garrisons_a_full_port_only_when_a_raider_is_in_reach():
    def hired(zone):
        state = during("buy", galley(1, zone, 4), number=12, tripoli={"owner": 0, "warehouse": FULL})
        return plan(state).count("hire tripoli")

    assert (hired("malta") >= 3, hired("black-sea")) == (True, 0)


def test_a_bot_attacks_the_weak_and_leaves_the_strong_alone():
    assert plan(during("attack", galley(0, "malta", 5), galley(1, "malta", 1))) == ("attack 1 2",)
    assert plan(during("attack", galley(0, "malta", 1), galley(1, "malta", 5))) == ("end",)


def test_a_bot_does_not_fill_a_rivals_capital_for_it():
    stock = ("wine", "lumber", "cloth", "spice", "gold")
    assert plan(during("sell", galley(0, "genoa", 1, "gems"), number=12, genoa={"warehouse": stock})) == ("end",)


def test_hard_sends_galleys_together_against_a_capital_that_none_could_take_alone():
    fleet = [galley(0, zone, 5) for zone in ("sardinia", "marseille", "barcelona")]
    moves = plan(during("move", *fleet, number=12, genoa={"garrison": 6}), "hard")
    assert sum(move.endswith("genoa") for move in moves) >= 2


def test_a_simulated_game_is_saved_with_its_capitals_and_replays(tmp_path, capsys):
    options = '{"capitals": ["valencia", "istanbul"]}'
    arguments = ["--game", GAME.id, "--bots", "random,random", "--games", "1", "--jobs", "1", "--options", options]
    main(["simulate", *arguments, "--save", str(tmp_path)])
    assert json.loads((tmp_path / "game-1.json").read_text())["options"] == json.loads(options)
    main(["replay", str(tmp_path / "game-1.json")])
    assert "The game is finished." in capsys.readouterr().out


def test_a_bot_that_rearranges_for_ever_is_stopped(monkeypatch):
    class Fidget:
        def choose(self, situation, rng):
            return situation.legal_moves[:1] if "end" not in situation.legal_moves else situation.legal_moves[-2]

    monkeypatch.setattr("app.services.bots.simulation.load_bot", lambda name, game: Fidget())
    assert "has not ended its turn after 2,000 moves" in game_of("a,b").fault
