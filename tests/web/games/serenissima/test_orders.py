"""Orders of several moves, and how the log words them."""

from app.domain.serenissima import events
from app.web.games.presenter import condense
from app.web.games.serenissima import buttons
from app.web.games.serenissima.narrator import SerenissimaNarrator
from app.web.rendering.templates import renderer_for
from tests.support.serenissima import during, galley, play

ENGLISH = renderer_for("en")


def most_of(state):
    offered = buttons.for_galley(ENGLISH, state.table, state.table.galley(1))
    return {button.label: len(button.quantities) for button in offered}


def test_a_quantity_stops_at_the_purse_the_hold_and_the_last_sailor():
    state = during("buy", galley(0, "venice", 2), ducats=(200, 0))
    assert most_of(state) == {"Load wine": 2, "Sailors aboard": 3, "Sailors ashore": 1}


def test_a_port_is_taken_with_any_number_of_spare_sailors():
    assert most_of(during("conquer", galley(0, "ragusa", 5))) == {"Take Ragusa": 4}


def test_selling_everything_leaves_what_the_warehouse_has_no_room_for():
    state = during("sell", galley(0, "corfu", 1, "wine", "gold"), galley(0, "corfu", 1, "wine", "gems"))
    button = buttons.for_whole_fleet(ENGLISH, state.table)
    after = play(state, *button.move.split(";")).table
    assert (button.label, button.amount) == ("Sell 2 goods", 500)
    assert (after.port("corfu").full, after.ducats[0] - state.table.ducats[0]) == (True, 500)


def test_taking_all_ports_lands_one_sailor_in_each_from_the_larger_crew():
    fleet = galley(0, "corfu", 2), galley(0, "corfu", 3), galley(0, "ragusa", 2), galley(0, "venice", 4)
    assert buttons.for_whole_fleet(ENGLISH, during("conquer", *fleet).table).move == "land 2;land 3"


def test_the_log_counts_in_words():
    aboard, landed = events.Shifted("venice", "sailor", "garrison", 1), events.Landed(1, "venice")
    lines = condense(SerenissimaNarrator().line(ENGLISH, event) for event in (aboard, aboard, landed))
    assert [line.text for line in lines] == ["Took 2 sailors aboard galley 1.", "Put a sailor ashore at Venice."]
