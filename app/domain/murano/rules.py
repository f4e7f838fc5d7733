"""Murano's implementation of the game interface."""

from collections.abc import Callable, Sequence

from app.domain.chance import Chance
from app.domain.editions.file import EditionSource
from app.domain.game import Event, Scorer, ScoreSheet, Setup, Standing, StandingByPoints, Step
from app.domain.murano import building, cards, gondoliers, income, market, production, ring
from app.domain.murano.edition import Action
from app.domain.murano.editions import EDITIONS, VARIANTS, edition_of
from app.domain.murano.notation import parse
from app.domain.murano.score_history import score_sheets
from app.domain.murano.scoring import final_reveals
from app.domain.murano.setup import new_game
from app.domain.murano.state import Phase, State, Table
from app.domain.murano.turns import game_over
from app.domain.murano.view import View, imagine, view_of

MOVES_AT: dict[Action, Callable[[Table], list[str]]] = {
    Action.GOLD: lambda table: ["gold"],
    **dict.fromkeys(market.MARKETS, market.legal_purchases),
    Action.RECRUIT: cards.legal_recruits,
    Action.GONDOLIER: gondoliers.legal_moorings,
    Action.CREW: gondoliers.legal_crew_changes,
    Action.INCOME: income.legal_incomes,
    Action.PRODUCTION: production.legal_productions,
    Action.BUILD: building.legal_builds,
}
_DEFAULT_MOVES = ("end", "gold", "pass", "keep none")


class Murano:
    id = "murano"
    rules = 1
    seat_counts = range(2, 5)
    editions = EDITIONS
    variants = VARIANTS
    orders = None

    def option_choices(self, edition: EditionSource, seats: int) -> dict[str, list[object]]:
        return {}

    def start(self, setup: Setup, chance: Chance) -> State:
        return new_game(edition_of(setup), setup.seats, chance)

    def to_move(self, state: State) -> tuple[int, ...]:
        turn = state.table.turn
        return () if turn.phase is Phase.OVER else (turn.seat,)

    def occasion(self, state: State) -> str:
        return str(state.table.turn.number)

    def legal_moves(self, state: State, seat: int) -> list[str]:
        table = state.table
        match table.turn.phase:
            case Phase.SAIL:
                return ring.legal_sailings(table)
            case Phase.ACT:
                action = table.edition.ring[table.turn.sailed[-1]]
                return [*ring.legal_sailings(table), *MOVES_AT[action](table), "pass"]
            case Phase.BUILD:
                return [*building.legal_builds(table), "end"]
            case Phase.LAY:
                may_end = not table.edition.rulings.drawn_street_must_be_laid
                return building.legal_layings(table) + ["end"] * may_end
            case Phase.KEEP_CHARACTER | Phase.KEEP_SPECIAL:
                return cards.legal_keeps(state)
            case Phase.SELL:
                return [*production.legal_sales(table), "end"]
            case _:
                return ["end"]

    def play(self, state: State, seat: int, move: str, chance: Chance) -> Step[State]:
        parsed = parse(move)
        if refusal := parsed.refusal(state.table):
            raise refusal
        return parsed.play(state, chance)

    def stop(self, state: State) -> State:
        return State(game_over(state.table), state.cards)

    def standing(self, state: State) -> Standing:
        table = state.table
        scores = [player.vp for player in table.players]
        if table.turn.phase is Phase.OVER:
            for reveal in final_reveals(table, state.cards.characters):
                scores[reveal.seat] += reveal.vp
        standing = Standing if table.edition.rulings.gold_breaks_ties else StandingByPoints
        return standing(tuple(scores), tuple([player.gold for player in table.players]))

    def scorers(self, state: State) -> list[Scorer]:
        table, hands = state.table, state.cards.characters
        scored = {reveal.character: reveal.vp for reveal in final_reveals(table, hands)}
        characters = [Scorer(seat, card, scored.get(card, 0)) for seat, hand in enumerate(hands) for card in hand]
        specials = [(seat, card) for seat, player in enumerate(table.players) for card in player.specials]
        return characters + [Scorer(seat, card, table.edition.specials[card].vp) for seat, card in specials]

    def score_sheets(self, state: State, played: Sequence[tuple[int, Event]]) -> list[ScoreSheet]:
        return score_sheets(state.table, state.cards.characters, played)

    def view(self, state: State, seat: int | None) -> View:
        return view_of(state, seat)

    def imagine(self, view: View, chance: Chance) -> State:
        return imagine(view, chance)

    def plain_move(self, view: View, legal_moves: Sequence[str]) -> str:
        return next((move for move in _DEFAULT_MOVES if move in legal_moves), legal_moves[0])
