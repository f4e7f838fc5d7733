import pytest

from app.domain.catalogue import game_for
from tests.support.refusals import refused
from tests.support.serenissima import new, setup


@pytest.mark.parametrize(("seats", "rounds"), [(2, 12), (3, 10), (4, 8)])
def test_each_power_has_its_capital_two_galleys_ten_sailors_and_2000_ducats(seats, rounds):
    table = new(seats).table
    assert (table.edition.rounds, table.ducats) == (rounds, (2000,) * seats)
    for seat, capital in enumerate(("venice", "genoa", "valencia", "istanbul")[:seats]):
        assert [(port.id, port.garrison) for port in table.ports_of(seat)] == [(capital, 8)]
        assert [(each.zone, each.sailors) for each in table.fleet(seat)] == [(capital, 1)] * 2
    assert sum(port.owner is None and not port.garrison for port in table.ports) == 23 - seats


def test_the_map_has_32_zones_whose_borders_run_both_ways():
    zones = new().table.edition.zones
    assert len(zones) == 32
    assert all(zone.id in zones[other].borders for zone in zones.values() for other in zone.borders)


def test_two_players_may_take_the_other_pair_of_capitals():
    assert new(capitals=["valencia", "istanbul"]).table.galley(3).zone == "istanbul"


@pytest.mark.parametrize(
    ("seats", "capitals"),
    [(2, ["venice", "istanbul"]), (2, "venice"), (2, None), (2, [["venice"], {}]), (3, ["venice", "genoa"])],
)
def test_other_capitals_are_refused_with_those_on_offer(seats, capitals):
    with refused("unknown_choice") as caught:
        game_for(setup(seats, capitals=capitals))
    assert f'With {seats} players, the option “capitals” must be one of: ["venice", "genoa"' in str(caught.value)
