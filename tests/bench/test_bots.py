"""The bots' benchmark resumes from its log."""

import pytest

from bench.bots import main


@pytest.fixture
def run(capsys):
    def run(*more):
        main(["edition", "--seats", "2", "--jobs", "1", *map(str, more)])
        return capsys.readouterr().out

    return run


def test_a_resumed_run_prints_what_an_unbroken_one_does(run, tmp_path):
    run("--games", 1, "--log", tmp_path)
    assert run("--games", 2, "--log", tmp_path, "--only-logged").startswith("2 players, 1 games")
    assert run("--games", 2, "--log", tmp_path) == run("--games", 2)
    assert [len(log.read_text().splitlines()) for log in tmp_path.iterdir()] == [2]


def test_games_of_another_edition_seed_or_level_are_not_counted(run, tmp_path):
    run("--games", 1, "--log", tmp_path)
    for other in (["--edition", "lagoon-2"], ["--seed", 1], ["--level", "easy"], ["--options", '{"start_gold": 6}']):
        assert run("--log", tmp_path, "--only-logged", *other) == "2 players, 0 games\n"
