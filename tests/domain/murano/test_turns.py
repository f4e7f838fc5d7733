import pytest

from tests.support.murano import GAME, assert_refused, legal, new, play, with_piles


def plain_turn(state):
    return play(state, legal(state)[0], "pass", "end")


def test_a_turn_is_sail_act_end():
    assert_refused(new(), "pass", "sail_first")
    assert_refused(play(new(), "sail 0 1"), "end", "act_first")
    assert_refused(play(new(), "sail 0 1", "pass"), "sail 2 3", "already_acted")
    assert GAME.to_move(plain_turn(new())) == (1,)


def test_one_empty_pile_does_not_end_the_game():
    assert plain_turn(with_piles(new(), shop=())).table.finisher is None


@pytest.mark.parametrize(("seats", "last_turns"), [(2, [0]), (3, [2, 0]), (4, [2, 3, 0])])
def test_after_two_piles_are_empty_each_other_player_has_one_more_turn(seats, last_turns):
    state = plain_turn(with_piles(plain_turn(new(seats)), shop=(), street=()))
    for seat in last_turns:
        assert GAME.to_move(state) == (seat,)
        state = plain_turn(state)
    assert GAME.to_move(state) == ()
