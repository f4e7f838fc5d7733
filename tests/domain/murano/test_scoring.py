import itertools
import random

from app.domain.match import Match
from app.domain.murano.scoring import best_assignment
from tests.support.murano import GAME, new, with_cards, with_gondoliers, with_player, with_table


def result(state):
    return Match(GAME, GAME.stop(state)).position()


def test_a_gondolier_without_a_character_scores_one_and_a_character_scores_once():
    state = with_cards(with_gondoliers(new(), donato=[0, 0, 1], pietro=[0]), characters=(("hermit",), ("doge",)))
    assert result(state).scores == (5 + 10 + 1 + 1, 5 + 1)


def test_characters_add_nothing_to_the_score_before_the_end():
    state = with_cards(with_gondoliers(new(), donato=[0]), characters=(("hermit",), ()))
    assert GAME.standing(state).scores == (5, 5)


def test_a_character_gives_way_to_one_that_can_score_nowhere_else():
    state = with_cards(with_gondoliers(new(), pietro=[0], mattia=[0]), characters=(("hermit", "bell-ringer"), ()))
    assert result(state).scores[0] == 5 + 10 + 3


def test_the_reveals_start_with_the_player_who_finished():
    state = GAME.stop(with_table(with_gondoliers(new(3), donato=[0, 1, 2]), finisher=1))
    assert [reveal.seat for reveal in GAME.view(state, None).reveals] == [1, 2, 0]


def test_points_win_then_gold_and_then_the_win_is_shared():
    assert result(with_player(new(3, gold=50), 2, vp=6)).winners == (2,)
    assert result(with_player(new(3), 1, gold=6)).winners == (1,)
    assert result(with_player(new(3), 1, gold=4)).winners == (0, 2)


def test_no_assignment_beats_the_one_that_the_game_finds():
    chance = random.Random(1)
    for _ in range(150):
        gondoliers = tuple(chance.randrange(3) for _ in range(3))
        worths = tuple(tuple(chance.choice([0, 1, 2, 9, 10, 16]) for _ in range(3)) for _ in range(chance.randrange(6)))
        totals = {
            places: sum(worths[card][island] - 1 for card, island in enumerate(places) if island is not None)
            for places in itertools.product([None, 0, 1, 2], repeat=len(worths))
            if all(places.count(island) <= free for island, free in enumerate(gondoliers))
        }
        assert totals[best_assignment(worths, gondoliers, 1)] == max(totals.values())
