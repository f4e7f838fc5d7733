from datetime import UTC, datetime

import pytest

from app.domain.room import User
from app.domain.tournaments.standings import TieBreak, points_of, standings_of
from app.domain.tournaments.tournament import Format, Outcome, Pairing, Participant, Tournament


def standings(form, players, *games):
    tables = tuple(Pairing(n, n, seated, "room" if seated[1:] else None, end) for n, (seated, end) in enumerate(games))
    entered = tuple(Participant(number, User(str(number), "")) for number in range(players))
    about = ("id", "Cup", "murano", form, 2, 3, True, User("", ""), datetime.now(UTC), {}, "id")
    return standings_of(Tournament(*about, players=entered, tables=tables))


@pytest.mark.parametrize(
    ("places", "forfeited", "points"),
    [
        ((2, 1, 4, 3), (), [4, 6, 0, 2]),
        ((1, 1, 3), (), [4.5, 4.5, 0]),
        ((1, 4, 4, 4), (1, 2, 3), [6, 0, 0, 0]),
        ((1, 1), (0, 1), [0, 0]),
    ],
)
def test_places_give_points(places, forfeited, points):
    assert [points_of(Outcome(places, (), forfeited), seat) for seat in range(len(places))] == points


def test_a_bye_is_no_rival_and_no_win():
    rows = standings(Format.SWISS, 3, ((1, 2), Outcome((1, 2), (40, 30))), ((0,), Outcome((1,))))

    assert [(row.player.number, row.points, row.ahead_on) for row in rows] == [
        (1, 6, TieBreak.WINS),
        (0, 6, None),
        (2, 0, None),
    ]


def test_a_closer_defeat_ranks_higher_and_equal_players_share_a_rank():
    rows = standings(Format.LEAGUE, 4, ((0, 1), Outcome((1, 2), (40, -3))), ((2, 3), Outcome((1, 2), (20, 15))))

    assert [(row.player.number, row.rank, row.tie_breaks[TieBreak.SHARE]) for row in rows] == [
        (0, 1, 100),
        (2, 1, 100),
        (3, 3, 75),
        (1, 4, 0),
    ]
