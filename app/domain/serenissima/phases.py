"""The order of a round's phases. A seat that can do nothing in a phase is skipped."""

from collections.abc import Callable
from dataclasses import dataclass

from app.domain.chance import Chance
from app.domain.game import Event, Step
from app.domain.serenissima.battle import legal_attacks
from app.domain.serenissima.building import legal_builds
from app.domain.serenissima.buying import legal_purchases
from app.domain.serenissima.conquest import legal_landings, lose_empty_ports
from app.domain.serenissima.events import EndedPhase, PhaseBegan, RoundBegan, RoundEnded, TookIncome
from app.domain.serenissima.move import Move
from app.domain.serenissima.rearranging import legal_rearrangements
from app.domain.serenissima.sailing import legal_sailings
from app.domain.serenissima.scoring import all_points
from app.domain.serenissima.selling import legal_sales
from app.domain.serenissima.state import Phase, State, Table, Turn
from app.domain.serenissima.turn_order import free_places, open_bids, take_place


def _legal_in_buying(table: Table, seat: int) -> list[str]:
    return legal_purchases(table, seat) + legal_builds(table, seat) + legal_rearrangements(table, seat)


# The phases that are played in turn order, each with its moves apart from `end`.
MOVES_IN: dict[Phase, Callable[[Table, int], list[str]]] = {
    Phase.BUY: _legal_in_buying,
    Phase.MOVE: legal_sailings,
    Phase.ATTACK: legal_attacks,
    Phase.CONQUER: legal_landings,
    Phase.SELL: legal_sales,
}
IN_TURN = tuple(MOVES_IN)


def begin_round(table: Table, number: int, chance: Chance, events: list[Event]) -> Table:
    events.append(RoundBegan(number))
    playing = [seat for seat in range(len(table.ducats)) if table.in_play(seat)]
    coin = table.edition.numbers.coin
    bidders = tuple(seat for seat in playing if table.ducats[seat] >= coin and len(playing) > 1)
    table = table._replace(turn=Turn(number, Phase.BID), bidders=bidders, order=(), battle=None)
    table = table._replace(bids=(), earlier_bids=table.bids, unready=frozenset())
    return table if bidders else next_pick(open_bids(table, {}, chance, events), chance, events)


def next_pick(table: Table, chance: Chance, events: list[Event]) -> Table:
    if len(table.pickers) > 1:
        return table.with_turn(Turn(table.turn.round, Phase.PLACE, table.pickers[0]))
    return _advance(take_place(table, free_places(table)[0], events), Phase.BUY, 0, chance, events)


def _advance(table: Table, phase: Phase, place: int, chance: Chance, events: list[Event]) -> Table:
    """Advances to the first seat that can act, starting at this place and phase. It may end the round."""
    number = table.turn.round
    for coming in IN_TURN[IN_TURN.index(phase) :]:
        for seat in table.order[place if coming is phase else 0 :]:
            assert seat is not None
            offered = table.with_turn(Turn(number, coming, seat))
            if MOVES_IN[coming](offered, seat):
                if coming is not table.turn.phase:
                    events.append(PhaseBegan(coming))
                return offered
    table = _pay_income(lose_empty_ports(table, events), events)
    events.append(RoundEnded(number, all_points(table)))
    if number == table.edition.rounds or not any(map(table.in_play, range(len(table.ducats)))):
        return game_over(table)
    return begin_round(table, number + 1, chance, events)


def _pay_income(table: Table, events: list[Event]) -> Table:
    income, rulings = table.edition.numbers.income, table.edition.rulings
    if table.turn.round == table.edition.rounds and not rulings.income_in_last_round:
        return table
    for seat, capital in enumerate(table.capitals):
        holder = table.port(capital).owner
        if holder is not None and (holder == seat or not rulings.income_needs_own_capital):
            table = table.with_gain(holder, income)
            events.append(TookIncome(holder, income))
    return table


def game_over(table: Table) -> Table:
    # A game can be stopped while a prize is on offer. That galley has no sailors, so it is removed.
    afloat = tuple(galley for galley in table.galleys if galley.sailors)
    return table._replace(turn=Turn(table.turn.round, Phase.OVER), galleys=afloat, bidders=(), pickers=())


@dataclass(frozen=True)
class End(Move):
    form = "end"
    due = IN_TURN

    def check(self, table: Table, seat: int) -> None:
        pass

    def play(self, state: State, seat: int, chance: Chance) -> Step[State]:
        table, phase = state.table, state.table.turn.phase
        events: list[Event] = [EndedPhase(phase)]
        table = _advance(table, phase, table.order.index(seat) + 1, chance, events)
        return Step(State(table), tuple(events), final=True)
