import json
import sys

import pytest

from app.cli import main
from app.services.bots.simulation import wilson_interval

OWN_BOTS = """
import os

class Chatty:
    def choose(self, situation, rng):
        print("hmm")
        return rng.choice(situation.legal_moves).upper()

class Idle:
    def choose(self, situation, rng):
        return situation.legal_moves[-1]

class Raises:
    def choose(self, situation, rng):
        raise ValueError("no\\nidea")

class Cheats:
    def choose(self, situation, rng):
        return ["sail 0 1", "gold"]

class Mute:
    def choose(self, situation, rng):
        return None

class Hasty:
    def choose(self, situation, rng):
        return ["sail 0 1", "buy shop", "end"]

class Quits:
    def choose(self, situation, rng):
        return "resign"

class Dies:
    def choose(self, situation, rng):
        os._exit(1)

class NoBot:
    pass
"""


@pytest.fixture(autouse=True)
def working_folder(tmp_path, monkeypatch):
    (tmp_path / "own_bots.py").write_text(OWN_BOTS)
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr(sys, "path", [*sys.path])
    yield
    sys.modules.pop("own_bots", None)


def simulate(bots, *more):
    main(["simulate", "--game", "murano", "--bots", bots, "--games", "2", "--seed", "7", "--jobs", "1", *more])


def failure_of(bots, *more):
    with pytest.raises(SystemExit) as stop:
        simulate(bots, *more)
    assert "\n" not in stop.value.code
    return stop.value.code


def test_wins_are_listed_in_the_order_of_the_bots_while_the_seats_rotate(capsys):
    simulate("random,normal", "--json")
    result = json.loads(capsys.readouterr().out)
    assert (result["games"], result["wins"], result["wins_by_seat"]) == (2, [0, 2], [1, 1])
    assert result["games_per_second"] > 0


def test_the_table_names_each_bot_and_the_seed(capsys):
    simulate("easy,random", "--variant", "preview")
    _, easy, _, summary = capsys.readouterr().out.splitlines()
    assert easy.split()[:3] == ["easy", "2.0", "100.0%"]
    assert summary.endswith("Seed: 7.")


def test_a_seed_gives_the_same_games_however_many_processes_play_them(tmp_path):
    def records(folder, *more):
        simulate("easy,own_bots:Chatty", "--save", folder, *more)
        return [path.read_text() for path in sorted((tmp_path / folder).iterdir())]

    alone = records("alone")
    assert len(set(alone)) == 2
    assert records("together", "--jobs", "2") == alone
    assert records("other", "--seed", "8") != alone


def test_a_saved_record_replays(capsys):
    simulate("random,random,random", "--save", "new/folder")
    main(["replay", "new/folder/game-2.json"])
    assert "moves are legal. The game is finished." in capsys.readouterr().out


def test_what_a_bot_prints_stays_out_of_the_result(capsys):
    simulate("own_bots:Chatty,random", "--json")
    printed = capsys.readouterr()
    assert sum(json.loads(printed.out)["wins"]) == 2
    assert "hmm" in printed.err


@pytest.mark.parametrize(
    ("bots", "said"),
    [
        ("genius,easy", "There is no bot level “genius” for murano."),
        ("easy", "--bots needs 2 to 4 names"),
        ("missing:Bot,easy", "Cannot load the bot missing:Bot: ModuleNotFoundError"),
        ("own_bots:Missing,easy", "has no attribute 'Missing'"),
        ("own_bots:NoBot,easy", "it has no method choose"),
        ("own_bots:Raises,easy", "game 1, move 1: own_bots:Raises in seat 0 raised ValueError: no idea (own_bots.py"),
        ("own_bots:Cheats,easy", "game 1, move 2: own_bots:Cheats in seat 0 gave the illegal move 'gold': "),
        ("own_bots:Mute,easy", "game 1, move 1: own_bots:Mute in seat 0 gave None, which is neither"),
        ("own_bots:Hasty,easy", "game 1, move 3: own_bots:Hasty in seat 0 sent 'end' after a move that draws"),
        ("own_bots:Quits,easy", "game 1, move 1: own_bots:Quits in seat 0 resigned"),
        ("own_bots:Idle,own_bots:Idle", "game 1 was stopped: it is not over after 3,000 turns."),
    ],
)
def test_a_failure_is_named_in_one_line(bots, said):
    assert said in failure_of(bots)


def test_an_unknown_game_or_variant_is_named():
    assert "no game “chess”" in failure_of("easy,easy", "--game", "chess")
    assert "no variant “fast”" in failure_of("easy,easy", "--variant", "fast")


def test_a_bot_that_kills_its_process_does_not_hang_the_command():
    assert "a process died in game 1" in failure_of("own_bots:Dies,random", "--jobs", "2")


def test_a_game_that_broke_off_is_saved_as_far_as_it_went(tmp_path):
    failure_of("own_bots:Cheats,easy", "--save", "kept")
    assert json.loads((tmp_path / "kept/game-1.json").read_text())["moves"] == [{"seat": 0, "move": "sail 0 1"}]


def test_a_folder_that_cannot_be_written_is_named():
    assert "Cannot write own_bots.py" in failure_of("random,random", "--save", "own_bots.py")


def test_intervals_are_wilsons():
    assert wilson_interval(70, 100) == pytest.approx((0.6041, 0.7811), abs=1e-4)
    assert wilson_interval(10, 10) == pytest.approx((0.7225, 1), abs=1e-4)
