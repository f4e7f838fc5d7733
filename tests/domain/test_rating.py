from itertools import product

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


def test_forfeiting_never_raises_a_rating_and_never_does_better_than_playing_on():
    skills = [Skill(mu, sigma) for mu in (5, 25, 45) for sigma in (1, 25 / 3)]
    rose_by_losing = False
    for table in product(skills, repeat=3):
        for places in ((3, 1, 2), (3, 3, 1), (2, 1, 3), (1, 3, 3)):
            played_on, forfeited = (after_game(table, places, seats) for seats in ((), {0}))
            assert forfeited[0].rating <= min(table[0].rating, played_on[0].rating)
            assert forfeited[1:] == played_on[1:]
            rose_by_losing |= places[0] == 3 and played_on[0].rating > table[0].rating
    assert rose_by_losing
