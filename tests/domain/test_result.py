import pytest

from app.domain.game import Standing
from app.domain.result import result_of


@pytest.mark.parametrize(
    ("scores", "money", "resigned", "places"),
    [
        ((5, 9, 7), (0, 0, 0), (), (3, 1, 2)),
        ((9, 9, 1), (2, 3, 9), (), (2, 1, 3)),
        ((9, 9, 1), (2, 2, 9), (), (1, 1, 3)),
        ((9, 5, 1), (0, 0, 0), (0,), (3, 1, 2)),
        ((9, 5, 1), (0, 0, 0), (0, 1), (3, 3, 1)),
        ((9, 5), (0, 0), (0, 1), (1, 1)),
    ],
)
def test_points_then_money_give_the_places_and_a_forfeit_the_last(scores, money, resigned, places):
    assert result_of(Standing(scores, money), resigned).places == places


def test_a_seat_left_to_a_bot_comes_after_those_that_played_on_and_before_those_that_resigned():
    result = result_of(Standing((40, 30, 20, 10), (0, 0, 0, 0)), resigned={0}, left_to_bot={0, 1})

    assert (result.places, result.ranking, result.winners) == ((4, 3, 1, 2), (2, 3, 1, 0), (2,))
    assert result.forfeited == {0, 1}
