"""A tiny game of sealed bids and answers out of turn, to keep the contract honest.

Each round all seats bid at once. The highest bidder pays, and the next seat answers: `yield` gives the bidder
two points, `contest` rolls a die for them.
"""

from dataclasses import dataclass
from typing import NamedTuple

from app.domain.errors import IllegalMove, MalformedMove, Reason
from app.domain.game import Event, Scorer, ScoreSheet, Setup, Standing, Step

ROUNDS = 2


class Why(Reason):
    UNKNOWN_MOVE = "That is no move."
    NOT_NOW = "That cannot be played now."


@dataclass(frozen=True)
class Opened(Event):
    bids: tuple


class State(NamedTuple):
    money: tuple
    scores: tuple
    bids: tuple
    round: int = 0
    buyer: int | None = None


class View(NamedTuple):
    # Each sealed bid shows as True.
    public: State
    seat: int | None
    my_bid: int | None


def _changed(values, seat, value):
    return (*values[:seat], value, *values[seat + 1 :])


def setup(seats=3):
    return Setup("auction", 1, "plain", "standard", seats)


class Auction:
    id = "auction"
    rules = 1
    seat_counts = range(2, 5)
    editions = ("plain",)
    variants = ("standard",)
    orders = None

    def option_choices(self, edition, seats):
        return {"purse": [5, 9]}

    def start(self, setup, chance):
        return State((setup.options.get("purse", 5),) * setup.seats, (0,) * setup.seats, (None,) * setup.seats)

    def to_move(self, state):
        if state.round == ROUNDS:
            return ()
        if state.buyer is not None:
            return ((state.buyer + 1) % len(state.bids),)
        return tuple(seat for seat, bid in enumerate(state.bids) if bid is None)

    def occasion(self, state):
        return f"{state.round} {'bids' if state.buyer is None else 'answer'}"

    def legal_moves(self, state, seat):
        return [f"bid {n}" for n in range(state.money[seat] + 1)] if state.buyer is None else ["yield", "contest"]

    def play(self, state, seat, move, chance):
        if not move.startswith(("bid ", "yield", "contest")):
            raise MalformedMove(Why.UNKNOWN_MOVE)
        if move not in self.legal_moves(state, seat):
            raise IllegalMove(Why.NOT_NOW)
        if state.buyer is not None:
            points = 2 if move == "yield" else int(chance.choice(("1", "2", "3")))
            scores = _changed(state.scores, state.buyer, state.scores[state.buyer] + points)
            return Step(state._replace(scores=scores, buyer=None, round=state.round + 1), ())
        bids = _changed(state.bids, seat, int(move.split()[1]))
        if None in bids:
            return Step(state._replace(bids=bids), (), hidden=True, sealed=True)
        buyer = bids.index(max(bids))
        money = _changed(state.money, buyer, state.money[buyer] - bids[buyer])
        return Step(state._replace(money=money, bids=(None,) * len(bids), buyer=buyer), (Opened(bids),), reveals=True)

    def stop(self, state):
        return state._replace(round=ROUNDS)

    def standing(self, state):
        return Standing(state.scores, state.money)

    def scorers(self, state):
        return [Scorer(seat, "lots", points) for seat, points in enumerate(state.scores)]

    def score_sheets(self, state, played):
        return [ScoreSheet({"lots": points}) for points in state.scores]

    def view(self, state, seat):
        public = state._replace(bids=tuple(None if bid is None else True for bid in state.bids))
        return View(public, seat, None if seat is None else state.bids[seat])

    def imagine(self, view, chance):
        bids = tuple(None if bid is None else 0 for bid in view.public.bids)
        return view.public._replace(bids=bids if view.seat is None else _changed(bids, view.seat, view.my_bid))

    def plain_move(self, view, legal_moves):
        return legal_moves[0]
