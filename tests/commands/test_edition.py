import json
import random
from pathlib import Path

import pytest

import murano_game


@pytest.fixture
def mine(murano):
    """A copy of Lagoon in which everyone starts with 9 gold."""
    text = (
        murano("edition", "export", "lagoon").output.replace('"lagoon"', '"mine"').replace("\ngold = 5", "\ngold = 9")
    )
    Path("mine.toml").write_text(text, "utf-8")
    return Path("mine.toml")


def test_check_sums_up_a_valid_file(murano, mine):
    lines = [" ".join(line.split()) for line in murano("edition", "check", mine).output.splitlines()]
    assert lines[0] == "Lagoon (mine) is a valid edition of Murano."
    assert {"Players 2 3 4", "Islands 5 5 6"} < set(lines)
    assert not Path("data").exists()


def test_check_lists_every_mistake_and_fails(murano, mine):
    mine.write_text(mine.read_text("utf-8").replace('"crew"', '"crow"').replace("\nred =", "\nrot ="), "utf-8")
    output, failure = murano("edition", "check", mine)
    assert "ring.spaces[17]: “crow” is unknown here. Did you mean “crew”?" in output
    assert "beads.rot: There is no key “rot” here." in output
    assert "3 mistakes" in failure


def test_an_unknown_edition_is_refused_with_those_that_ship(murano):
    assert "“lagon” is neither an edition (lagoon" in murano("edition", "export", "lagon").failure


def test_the_schema_is_printed(murano):
    assert "zones" in json.loads(murano("edition", "schema", "serenissima").output)["properties"]


def test_a_simulated_game_carries_its_edition_and_replays_without_the_file(murano, mine):
    assert not murano("simulate", "--edition", mine, "--bots", "random,random", "--games", 1, "--save", ".").failure
    record = json.loads(Path("game-1.json").read_text("utf-8"))
    assert (record["format"], record["edition"]) == (3, "mine")
    Path("bare.json").write_text(json.dumps(record | {"format": 1}))
    assert "no edition “mine”" in murano("replay", "bare.json").failure
    with_file = murano("replay", "bare.json", "--edition", mine)
    mine.unlink()
    assert "The game is finished" in with_file.output
    assert murano("replay", "game-1.json") == with_file
    record["edition_file"]["ring"]["ships"] = [99]
    Path("game-1.json").write_text(json.dumps(record))
    assert "ring.ships[0]" in murano("replay", "game-1.json").failure


def test_an_edition_that_ships_is_not_carried_and_chooses_the_game(murano):
    Path("sea.toml").write_text(murano("edition", "export", "Mediterranean").output, "utf-8")
    murano("simulate", "--edition", "sea.toml", "--bots", "random,random", "--games", 1, "--save", ".")
    record = json.loads(Path("game-1.json").read_text("utf-8"))
    assert (record["format"], record["game"], record.get("edition_file")) == (1, "serenissima", None)
    failure = murano("simulate", "--game", "murano", "--edition", "sea.toml", "--bots", "easy,easy").failure
    assert "is for the game “serenissima”" in failure


@pytest.mark.slow
def test_worker_processes_play_the_same_edition(murano, mine):
    def scores(jobs):
        arguments = ("--edition", mine, "--bots", "easy,random", "--games", 2, "--seed", 1, "--jobs", jobs, "--json")
        return json.loads(murano("simulate", *arguments).output)["mean_scores"]

    assert scores(2) == scores(1)


def test_a_program_gets_lagoon_unless_it_names_an_edition(mine):
    def begun(**choices):
        table = murano_game.new_match(2, random.Random(1), **choices).view(0).table
        return table.edition.id, table.players[0].gold

    assert begun() == begun(edition="lagoon") == ("lagoon", 5)
    assert begun(edition=mine) == begun(edition="mine.toml") == ("mine", 9)


def test_an_added_edition_is_listed_simulated_by_its_id_and_keeps_its_versions(murano, mine):
    assert "neither an edition" in murano("edition", "export", "mine").failure
    assert not Path("data").exists()
    assert murano("edition", "add", mine).output == "Lagoon (mine) is on offer for new rooms.\n"
    assert "already" in murano("edition", "add", mine).output
    Path(mine).write_text(Path(mine).read_text("utf-8").replace("\ngold = 9", "\ngold = 11"), "utf-8")
    assert "version 2" in murano("edition", "add", mine).output
    Path(mine).unlink()
    assert not murano("edition", "retire", "mine").failure
    assert "mine murano 2 retired Lagoon" in " ".join(murano("edition", "list").output.split())
    assert "\ngold = 11" in murano("edition", "export", "Mine").output
    assert "\ngold = 9" in murano("edition", "export", "mine", "--version", 1).output
    assert "no such version" in murano("edition", "export", "mine", "--version", 3).failure
    assert not murano("simulate", "--edition", "mine", "--bots", "random,random", "--games", 1).failure


def test_a_restored_site_has_its_editions(murano, mine):
    murano("edition", "add", mine)
    assert not murano("backup", "site.backup").failure
    assert not murano("restore", "site.backup", data_dir="restored").failure
    restored = murano("edition", "export", "mine", data_dir="restored").output
    assert restored == murano("edition", "export", mine).output
