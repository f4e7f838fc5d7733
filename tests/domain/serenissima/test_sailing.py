from app.domain.serenissima.sailing import reach
from tests.support.serenissima import GAME, assert_refused, during, galley, play, step


def test_a_galley_moves_as_many_zones_as_it_has_sailors_and_never_back():
    state = play(during("move", galley(0, "venice", 2)), "sail 1 ragusa")
    assert_refused(state, "sail 1 venice", "been_there")
    assert_refused(state, "sail 1 modon", "not_adjacent")
    assert_refused(play(state, "sail 1 corfu"), "sail 1 modon", "has_sailed")


def test_a_galley_finishes_before_the_next_starts():
    state = play(during("move", galley(0, "venice", 3), galley(0, "venice")), "sail 1 ragusa", "sail 2 ragusa")
    assert_refused(state, "sail 1 corfu", "has_sailed")


def blockade():
    rivals = (galley(1, "venice"), galley(1, "ragusa"), galley(1, "ragusa"), galley(2, "ragusa"))
    return during("move", galley(0, "venice", 3), *rivals, seats=3)


def test_a_galley_leaves_and_enters_freely_but_goes_on_only_with_every_opponents_permission():
    asked = play(blockade(), "sail 1 ragusa", "sail 1 corfu")
    assert (GAME.to_move(asked), asked.table.galley(1).zone) == ((1, 2), "ragusa")
    first = step(asked, "allow", seat=2)
    assert (GAME.to_move(first.state), first.sealed) == ((1,), True)
    assert play(first.state, "allow", "sail 1 sicily").table.galley(1).zone == "sicily"


def test_one_refusal_stops_it():
    stopped = play(blockade(), "sail 1 ragusa", "sail 1 corfu", "refuse")
    assert (GAME.legal_moves(stopped, 0), stopped.table.galley(1).zone) == (["end"], "ragusa")


def test_a_route_names_who_could_stop_it_and_its_moves_end_with_the_question():
    table = blockade().table
    routes = reach(table, table.galley(1))
    assert set(routes) == {"ragusa", "corfu", "modon", "sicily", "ionian"}
    assert (routes["ragusa"].rivals, routes["modon"].rivals) == ((), (1, 2))
    assert routes["modon"].moves == ("sail 1 ragusa", "sail 1 corfu")


def test_a_route_goes_round_a_rival_if_the_crew_is_large_enough():
    def route(sailors):
        table = during("buy", galley(0, "genoa", sailors), galley(1, "sardinia")).table
        return reach(table, table.galley(1))["barbary"].path

    assert (route(2), route(3)) == (("sardinia", "barbary"), ("civitavecchia", "tyrrhenian", "barbary"))
