import pytest

from app.domain.murano.quays import action_previews
from tests.support.murano import new, with_piles, with_table


@pytest.mark.parametrize(
    ("state", "action", "code"),
    [
        (new(), "income", "no_shop"),
        (new(), "production", "no_factory"),
        (with_piles(new(tiles=("factory",)), street=()), "build", "nothing_to_build"),
        (with_table(new(), moorings=((1,) * 4,) * 5), "gondolier", "no_mooring"),
        (new(gondoliers=0, reserve=0), "crew", "no_reserve"),
    ],
)
def test_a_quay_with_nothing_to_do_says_why(state, action, code):
    assert action_previews(state.table)[action].obstacle.code == code
