from app.domain.murano import notation
from app.web.games.murano.hints import hint_steps
from app.web.i18n.languages import LANGUAGES
from app.web.rendering.templates import renderer_for
from tests.support.murano import legal, random_game


def test_every_kind_of_move_is_put_as_a_hint_in_each_language():
    verbs = set()
    for variant in ("standard", "preview"):
        states = random_game(4, variant)[:-1]
        tables = {move: state.table for state in states for move in legal(state)}
        edition = states[0].table.edition
        tables |= {f"keep {card}": states[0].table for card in (*edition.characters, *edition.specials)}
        for move, table in tables.items():
            verbs.add(move.split()[0])
            english, *translated = (hint_steps(renderer_for(each), table, [move])[0].text for each in LANGUAGES)
            assert english not in translated, move
    assert verbs == set(notation._BY_VERB)


def test_a_voyage_of_two_ships_is_one_step_with_its_fare():
    lines = hint_steps(renderer_for("en"), random_game(2, "standard")[0].table, ["sail 9 10", "sail 7 9", "gold"])
    assert [(line.text, line.place) for line in lines] == [
        ("Sail to the marked quay, Gold. The fare is 1 gold.", "quay-9"),
        ("Take the gold.", ""),
    ]
