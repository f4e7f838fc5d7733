from app.domain.murano import notation
from app.web.languages import LANGUAGES, voice_for
from app.web.murano.advice import advice
from tests.support.murano import legal, random_game


def test_every_kind_of_move_is_put_as_advice_in_each_language():
    verbs = set()
    for variant in ("standard", "preview"):
        states = random_game(4, variant)[:-1]
        edition, moves = states[0].table.edition, sorted({move for state in states for move in legal(state)})
        moves += [f"keep {card}" for card in (*edition.characters, *edition.specials)]
        verbs |= {move.split()[0] for move in moves}
        for move, *lines in zip(moves, *(advice(voice_for(each), edition, moves) for each in LANGUAGES), strict=True):
            assert len({line.text for line in lines}) == len(LANGUAGES), move
    assert verbs == set(notation._BY_VERB)
