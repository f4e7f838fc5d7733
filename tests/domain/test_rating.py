from app.domain.rating import Skill, after_game


def test_a_first_game_moves_two_ratings_as_the_manual_says():
    assert round(Skill().rating) == 1000
    assert [(round(each.rating), each.games, each.wins) for each in after_game([Skill()] * 2, [2, 1])] == [
        (927, 1, 0),
        (1138, 1, 1),
    ]


def test_beating_a_stronger_player_earns_more():
    gains = [after_game([Skill(), Skill(mu, 3)], [1, 2])[0].rating for mu in (15, 25, 35)]
    assert gains == sorted(set(gains))
