import pickle

import pytest

from app.domain.catalogue import new_setup
from app.domain.editions.export import export_edition
from app.domain.editions.reading import check_edition, read_edition, shipped_editions
from app.domain.record import replay
from app.services.bots.simulation import Series, play_game
from app.services.gameplay.records import file_of, read_record
from tests.support.random_editions import random_edition, random_game, random_setup

GAMES = ["murano", "serenissima"]


def seeds(quick, long):
    return [*range(quick), *(pytest.param(seed, marks=pytest.mark.slow) for seed in range(quick, long))]


@pytest.mark.parametrize("seed", seeds(2, 24))
@pytest.mark.parametrize("game", GAMES)
def test_a_random_edition_is_played_to_the_end_and_its_record_replays_alone(game, seed):
    record, last = random_game(random_setup(seed, game, house_rules=seed % 2), seed)
    *_, replayed = replay(read_record(file_of(record).model_dump_json(exclude_none=True).encode()))
    assert replayed.finished
    assert replayed.state == last.state
    assert pickle.loads(pickle.dumps(last.view(0))) == last.view(0)


@pytest.mark.parametrize("seed", seeds(1, 12))
@pytest.mark.parametrize("game", GAMES)
def test_an_export_reads_back_equal(game, seed):
    file = random_edition(seed, game)
    assert read_edition(export_edition(file).encode()) == file


@pytest.mark.parametrize("seed", seeds(1, 8))
@pytest.mark.parametrize("game", GAMES)
def test_bots_finish_a_game_with_legal_moves_under_any_edition_and_house_rules(game, seed):
    setup = random_setup(seed, game, house_rules=True)
    played = play_game(Series(setup, ("normal", "easy", "easy", "normal")[: setup.seats], 1, seed), 1)
    assert played.fault is None
    assert played.position.finished


@pytest.mark.slow
def test_bots_play_the_same_game_of_serenissima_if_all_amounts_are_ten_times_as_large():
    data = shipped_editions()["mediterranean"].data | {"id": "tenfold"}
    data["numbers"] |= {key: 10 * amount for key, amount in data["numbers"].items() if amount >= 100}
    for warehouse in data["warehouses"].values():
        warehouse["prices"] = [10 * price for price in warehouse["prices"]]
    usual, tenfold = (
        play_game(Series(new_setup("serenissima", 3, edition=edition), ("hard", "normal", "easy"), 1, 1), 1)
        for edition in ("mediterranean", check_edition(data))
    )
    assert any(each.move.startswith("quote") for each in tenfold.record.moves)
    assert (tenfold.fault, tenfold.position.scores) == (None, usual.position.scores)
