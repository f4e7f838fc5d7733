import itertools
import json

import pytest

from app.domain.record import replay
from app.services.gameplay.records import read_record
from tests.support.murano import RECORDS


def test_all_ten_games_are_here():
    assert len(RECORDS) == 10


@pytest.mark.parametrize("path", RECORDS, ids=lambda path: path.stem)
def test_a_game_from_an_independent_reading_of_the_rules_replays(path):
    expected = json.loads(path.read_bytes())
    matches = list(replay(read_record(path.read_bytes())))
    for number, (move, (before, after)) in enumerate(
        zip(expected["moves"], itertools.pairwise(matches), strict=True), 1
    ):
        moves, mover = before.legal_moves(move["seat"]), after.state.table.players[move["seat"]]
        assert move["move"] in moves
        assert {"legal": len(moves), "gold": mover.gold, "vp": mover.vp} == move["check"], f"move {number}"
    end = matches[-1].position()
    assert (end.finished, [*end.scores], [*end.winners]) == (True, expected["scores"], expected["winners"])
