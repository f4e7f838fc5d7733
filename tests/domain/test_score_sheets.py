import random

import pytest

from app.domain.catalogue import GAMES, game_for, new_setup
from app.domain.game_session import GameSession
from app.domain.room import Room, Seat, User
from app.domain.seat_results import seat_results
from app.web.games.registry import PRESENTERS
from app.web.rendering.templates import renderer_for


def finished(game, seats, **choices):
    setup, chance = new_setup(game, seats, **choices), random.Random(seats)
    session, _ = GameSession.start(game_for(setup), setup, chance)
    while session.match.to_move:
        seat = session.match.to_move[0]
        legal = session.match.legal_moves(seat)
        actions = [move for move in legal if not move.startswith(("sail", "pass"))] if game == "murano" else []
        session, _ = session.play(seat, [chance.choice(actions or legal)], chance)
    users = tuple(Seat(User(str(seat), str(seat))) for seat in range(seats))
    return seat_results(Room("id", "", setup, True, "0", None, users), session)


@pytest.mark.parametrize("game", GAMES)
@pytest.mark.parametrize("seats", [2, pytest.param(3, marks=pytest.mark.slow), pytest.param(4, marks=pytest.mark.slow)])
def test_the_sources_of_points_have_labels_and_add_up_to_the_score(game, seats):
    results, labels = finished(game, seats), PRESENTERS[game].sheet_labels(renderer_for("en"))
    for each in results:
        assert sum(each.sheet.points.values()) == each.score
        assert sum(points for _, points in each.sheet.characters) == each.sheet.points.get("characters", 0)
        assert (each.sheet.points.keys() <= labels.keys(), each.played_out, each.ranked) == (True, True, True)
    best, second = sorted((each.score for each in results), reverse=True)[:2]
    assert sum(each.margin for each in results) == best - second


def test_a_game_with_house_rules_sets_no_record():
    results = finished("murano", 2, options={"pass_gold": 2})
    assert [(each.played_out, each.ranked) for each in results] == [(True, False)] * 2
