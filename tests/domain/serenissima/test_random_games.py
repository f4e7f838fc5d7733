"""What holds after every move of seeded random games, begun on a crowded board so that every kind of move comes up."""

import random
from itertools import product

import pytest

from app.bots import Situation
from app.bots.random_bot import RandomBot
from app.domain.errors import MalformedMove
from app.domain.serenissima import events
from app.domain.serenissima.edition import Rulings
from app.domain.serenissima.notation import MOVE_TYPES, parse
from app.domain.serenissima.rules import refusal
from app.domain.serenissima.sailing import reach
from app.domain.serenissima.state import Galley, Phase, State
from tests.support.serenissima import GAME, new

ZONES = ("tunis", "sicily", "malta", "naples", "tyrrhenian")


def crowded(seats, variant, rng, rules):
    table = new(seats, variant, **rules).table
    goods, galleys = table.edition.goods, []
    for number in range(1, rng.choice((8, 29))):
        sailors = rng.randint(1, 5)
        cargo = sorted(rng.choices(goods, k=rng.randint(0, 5 - sailors)))
        galleys.append(Galley(number, rng.randrange(seats), rng.choice(ZONES), sailors, tuple(cargo)))
    for port in table.ports[4:]:
        stock = [good for good in ("lumber", "iron", "gold") if good != port.good][: min(port.size, rng.randint(0, 3))]
        changes = {"owner": rng.randrange(seats), "garrison": rng.randint(0, 2), "fort": port.id not in ZONES}
        table = table.with_port(port._replace(warehouse=tuple(stock), **changes))
    forts = [table.port(capital)._replace(fort=True) for capital in table.capitals[:2]]
    for port in forts:
        table = table.with_port(port)
    return State(table._replace(galleys=tuple(galleys), ducats=(6000,) * seats))


@pytest.fixture(scope="module")
def steps():
    return played([{}] * 12)


@pytest.fixture(scope="module")
def steps_with_house_rules():
    flags = {option: False for option, usual in Rulings()._asdict().items() if usual is True}
    limits = {"garrison_limit": 2, "sailor_limit": 20, "goods_limit": 6}
    return played([flags, limits, flags | limits] * 2)


def played(house_rules):
    found = []
    for seed, rules in enumerate(house_rules):
        rng = random.Random(seed)
        state = crowded(2 + seed % 3, GAME.variants[seed // 6], rng, rules)
        while to_move := GAME.to_move(state):
            seat = rng.choice(to_move)
            legal = GAME.legal_moves(state, seat)
            # Random bids would leave no money for anything else.
            choices = legal[:2] if state.table.turn.phase is Phase.BID else legal
            move = RandomBot().choose(Situation(GAME.id, seat, None, choices), rng)
            step = GAME.play(state, seat, move, rng)
            found.append((state.table, seat, move, step))
            state = step.state
        assert state.table.turn[:2] == (state.table.edition.rounds, Phase.OVER)
    return found


def test_every_kind_of_move_comes_up_and_reads_back_as_written(steps):
    assert {type(parse(move)) for _, _, move, _ in steps} == set(MOVE_TYPES)
    assert all(str(parse(move)) == move for _, _, move, _ in steps)


def test_no_galley_warehouse_or_box_ever_holds_too_much(steps):
    for *_, step in steps:
        table = step.state.table
        prize = getattr(table.turn.question, "prize", None)
        assert all(each.load <= 5 and (each.sailors >= 1) != (each.id == prize) for each in table.galleys)
        assert len({each.id for each in table.galleys} & set(range(1, 29))) == len(table.galleys)
        assert sum(port.fort for port in table.ports) <= 20
        for port in table.ports:
            assert len({port.good, *port.warehouse}) == 1 + len(port.warehouse) <= 1 + port.size
            assert port.garrison >= 0
    assert min(step.state.table.galleys_left for *_, step in steps) == 0


def from_the_bank(event):
    match event:
        case events.BidsOpened(bids):
            return -sum(filter(None, bids))
        case events.Loaded(seller=None) | events.Launched() | events.Fortified() | events.Hired():
            return -event.price
        case events.Sold():
            return event.price + event.bonus
        case events.TookIncome():
            return event.ducats
    return 0


def test_money_comes_and_goes_only_as_the_log_says_and_nobody_owes_any(steps):
    for before, _, _, step in steps:
        ducats = step.state.table.ducats
        assert sum(ducats) - sum(before.ducats) == sum(map(from_the_bank, step.events))
        assert all(cash >= 0 and cash % 100 == 0 for cash in ducats)


def test_sailors_come_only_by_hiring_and_go_only_in_battle(steps):
    def sailors(table):
        return sum(each.sailors for each in table.galleys) + sum(port.garrison for port in table.ports)

    for before, _, move, step in steps:
        battle = step.state.table.battle
        fallen = battle.attacker.lost + battle.defender.lost if move.startswith("attack") else 0
        assert sailors(step.state.table) - sailors(before) == move.startswith("hire") - fallen


def conceivable_moves(table, seat, rng):
    galleys = [each.id for each in table.galleys]
    mine = [each.id for each in table.fleet(seat)]
    numbers = sorted({*rng.sample(mine, min(4, len(mine))), *rng.sample(galleys, min(2, len(galleys))), 29})
    posts, things = [*numbers, "garrison"], ["sailor", *table.edition.goods]
    zones, amounts = [*table.edition.zones, "atlantis"], [*range(6), 150, *range(100, 1200, 100)]
    forms = [
        [("end", "allow", "refuse", "sink")],
        [("bid", "place", "quote", "prize"), amounts],
        [("load", "land"), numbers],
        [("ask", "fortify", "hire"), zones],
        [("launch",), ZONES, posts],
        [("shift",), things, posts, posts],
        [("sell", "dump"), numbers, things],
        [("sail",), numbers, zones],
        [("attack",), numbers, posts],
    ]
    forms += [
        [("swap",), [one], things, [other], things] for one in numbers[:3] for other in numbers[:4] if one <= other
    ]
    return {" ".join(map(str, words)) for form in forms for words in product(*form)}


USUAL_AND_HOUSE_RULES = ["steps", pytest.param("steps_with_house_rules", marks=pytest.mark.slow)]


@pytest.mark.parametrize("games", USUAL_AND_HOUSE_RULES)
def test_exactly_the_listed_moves_are_accepted_and_every_refusal_can_be_worded(games, request):
    rng, steps = random.Random(1), request.getfixturevalue(games)
    by_kind = {}
    for table, seat, move, _ in steps:
        by_kind.setdefault(move.split()[0], []).append((table, seat))
    for table, seat in (each for moments in by_kind.values() for each in rng.sample(moments, min(3, len(moments)))):
        legal = GAME.legal_moves(State(table), seat)
        assert len(set(legal)) == len(legal)
        for move in conceivable_moves(table, seat, rng) | set(legal):
            why = refusal(table, seat, move)
            assert (why is None) == (move in legal), move
            assert str(why)


@pytest.mark.parametrize("games", USUAL_AND_HOUSE_RULES)
def test_the_reach_is_where_sailing_can_lead(games, request):
    def ends(state, galley):
        for move in GAME.legal_moves(state, galley.owner):
            if move.startswith(f"sail {galley.id} "):
                after = GAME.play(state, galley.owner, move, None).state
                while after.table.turn.question:
                    after = GAME.play(after, GAME.to_move(after)[0], "allow", None).state
                yield after.table.galley(galley.id).zone
                yield from ends(after, galley)

    steps = request.getfixturevalue(games)
    moments = [(table, int(move.split()[1])) for table, _, move, _ in steps if move.startswith("sail")]
    for table, number in moments[::25]:
        galley = table.galley(number)
        assert set(reach(table, galley)) == set(ends(State(table), galley)) - {galley.zone}


@pytest.mark.parametrize("seats", [2, 3, 4])
def test_plain_moves_alone_end_the_game_from_any_question(steps, seats):
    rng = random.Random(1)
    asked = {
        type(step.state.table.turn.question): step.state for *_, step in steps if len(step.state.table.ducats) == seats
    }
    for state in (new(seats), *asked.values()):
        for _ in range(400):
            for seat in GAME.to_move(state)[:1]:
                move = GAME.plain_move(GAME.view(state, seat), GAME.legal_moves(state, seat))
                state = GAME.play(state, seat, move, rng).state
        assert not GAME.to_move(state)


@pytest.mark.parametrize(
    "text", ["", "bid", "bid -100", "bid 0100", "bid ٣", "load x", "end now", "attack 1 port", "bid " + "9" * 5000]
)
def test_text_outside_the_notation_is_malformed(text):
    with pytest.raises(MalformedMove):
        parse(text)
