"""Serenissima's implementation of the game interface."""

from collections.abc import Sequence
from typing import cast

from app.domain.chance import Chance
from app.domain.editions.file import EditionSource
from app.domain.errors import IllegalMove
from app.domain.game import Event, Scorer, ScoreSheet, Setup, Standing, StandingByPoints, Step
from app.domain.serenissima import battle, bidding, buying
from app.domain.serenissima.editions import EDITIONS, VARIANTS, edition_for, edition_of
from app.domain.serenissima.notation import parse
from app.domain.serenissima.phases import MOVES_IN, game_over
from app.domain.serenissima.sailing import PASSAGE_ANSWERS
from app.domain.serenissima.scoring import all_points, prosperity
from app.domain.serenissima.setup import new_game
from app.domain.serenissima.standing_orders import StandingOrders, answer
from app.domain.serenissima.state import PassageAsked, Phase, PriceAsked, State, Table
from app.domain.serenissima.view import View, imagine, view_of

CAPITALS = "capitals"


def legal_moves(table: Table, seat: int) -> list[str]:
    question, phase = table.turn.question, table.turn.phase
    if isinstance(question, PriceAsked):
        return buying.legal_quotes(table, question)
    if isinstance(question, PassageAsked):
        return list(PASSAGE_ANSWERS)
    if question:
        return battle.legal_prizes(table, question)
    if phase is Phase.BID:
        return bidding.legal_bids(table, seat)
    if phase is Phase.PLACE:
        return bidding.legal_places(table)
    return [*MOVES_IN[phase](table, seat), "end"]


def refusal(table: Table, seat: int, move: str) -> IllegalMove | None:
    """Returns why the seat, which is to move, may not play this move, or None if it may."""
    try:
        parse(move).require_legal(table, seat)
    except IllegalMove as illegal:
        return illegal
    return None


class Serenissima:
    id = "serenissima"
    rules = 1
    seat_counts = range(2, 5)
    editions = EDITIONS
    variants = VARIANTS
    orders = StandingOrders()

    def option_choices(self, edition: EditionSource, seats: int) -> dict[str, list[list[str]]]:
        return {CAPITALS: [list(each) for each in edition_for(edition, VARIANTS[0], seats).capitals]}

    def start(self, setup: Setup, chance: Chance) -> State:
        edition = edition_of(setup)
        capitals = cast(Sequence[str], setup.options.get(CAPITALS, edition.capitals[0]))
        return new_game(edition, tuple(capitals), chance)

    def to_move(self, state: State) -> tuple[int, ...]:
        return state.table.to_move

    def occasion(self, state: State) -> str:
        turn = state.table.turn
        phase = f"{turn.round} {turn.phase}" if turn.seat is None else f"{turn.round} {turn.phase} {turn.seat}"
        # An attacker's choice of a prize crew is part of its own phase.
        return f"{phase} question {turn.asked}" if turn.question and turn.seat not in turn.question.seats else phase

    def legal_moves(self, state: State, seat: int) -> list[str]:
        return legal_moves(state.table, seat)

    def play(self, state: State, seat: int, move: str, chance: Chance) -> Step[State]:
        parsed = parse(move)
        parsed.require_legal(state.table, seat)
        return parsed.play(state, seat, chance)

    def stop(self, state: State) -> State:
        return State(game_over(state.table))

    def standing(self, state: State) -> Standing:
        standing = Standing if state.table.edition.rulings.ducats_break_ties else StandingByPoints
        return standing(all_points(state.table), state.table.ducats)

    def scorers(self, state: State) -> list[Scorer]:
        scorers = []
        for seat in range(len(state.table.ducats)):
            capital, ducats, ports = prosperity(state.table, seat)
            scorers += [Scorer(seat, *source) for source in (("capital", capital), ("ducats", ducats), *ports)]
        return scorers

    def score_sheets(self, state: State, played: Sequence[tuple[int, Event]]) -> list[ScoreSheet]:
        return [
            ScoreSheet({"capital": capital, "ducats": ducats, "ports": sum(points for _, points in ports)})
            for capital, ducats, ports in (prosperity(state.table, seat) for seat in range(len(state.table.ducats)))
        ]

    def view(self, state: State, seat: int | None) -> View:
        return view_of(state, seat)

    def imagine(self, view: View, chance: Chance) -> State:
        return imagine(view, chance)

    def plain_move(self, view: View, legal_moves: Sequence[str]) -> str:
        if question := view.table.turn.question:
            usual = {order.key: order.usual for order in self.orders.standing(view)}
            return answer(view.table, question, usual) or legal_moves[0]
        return "end" if "end" in legal_moves else legal_moves[0]
