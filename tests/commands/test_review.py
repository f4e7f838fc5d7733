import json

import pytest

from app.services.gameplay.records import file_of
from tests.support.reviews import murano_blunder, serenissima_blunder


def saved(game, folder):
    path = folder / "game.json"
    path.write_text(file_of(game.record).model_dump_json(exclude_none=True))
    return path


def test_a_review_names_the_blunder_and_gives_the_same_json_each_time(murano, tmp_path):
    game, move = serenissima_blunder()
    path = saved(game, tmp_path)

    text, first, second = murano("review", path), murano("review", path, "--json"), murano("review", path, "--json")

    assert "Move 1: Blunder" in text.output
    assert "It leaves more ducats in the treasury." in text.output
    assert first == second
    review = json.loads(first.output)
    (turn,) = review["turns"]
    assert list(turn) == ["move", "seat", "chances", "loss", "luck", "best"]
    assert (turn["move"], [list(seat) for seat in review["seats"]]) == (move, [["accuracy", "luck"]] * 2)


@pytest.mark.parametrize(
    ("change", "options", "words"),
    [({"moves": [{"seat": 0, "move": "gold"}]}, (), "move 1"), ({}, ("--edition", "mediterranean"), "serenissima")],
)
def test_a_record_that_does_not_replay_is_refused_in_one_line(murano, tmp_path, change, options, words):
    path = saved(murano_blunder()[0], tmp_path)
    path.write_text(json.dumps(json.loads(path.read_text()) | change))

    assert words in murano("review", path, *options).failure
