"""Standing orders: a seat's answers to rivals, its bid and place, and the phases to pass, set ahead of time."""

from collections.abc import Container, Mapping

from app.domain.game import ASK, Coming, Order
from app.domain.serenissima.battle import largest_prize_crew
from app.domain.serenissima.buying import monopolist
from app.domain.serenissima.phases import IN_TURN
from app.domain.serenissima.state import PassageAsked, Phase, PriceAsked, PrizeOffered, Question, Table
from app.domain.serenissima.turn_order import free_places
from app.domain.serenissima.view import View

PRICE, MONOPOLY_PRICE, PASSAGE = "price", "monopoly_price", "passage"
PRIZE, BID, PLACE = "prize", "bid", "place"
_MAX_COINS_BID = 10
_PASSABLE = (Phase.BID, *IN_TURN)


class StandingOrders:
    def standing(self, view: View) -> list[Order]:
        table, seat, numbers = view.table, view.seat, view.table.edition.numbers

        def price_order(kind: str, rival: int, highest: int) -> Order:
            prices = tuple(map(str, range(numbers.good_price, highest + 1, numbers.coin)))
            return Order(kind, rival, (ASK, *prices), usual=prices[(len(prices) - 1) // 2])

        orders = []
        for rival in range(len(table.ducats)):
            if rival != seat:
                orders += [
                    price_order(PRICE, rival, numbers.highest_quote),
                    price_order(MONOPOLY_PRICE, rival, numbers.highest_monopoly_quote),
                    Order(PASSAGE, rival, (ASK, "allow", "refuse"), usual="allow"),
                ]
        return [
            *orders,
            Order(PRIZE, None, (ASK, "one", "half", "most", "sink"), usual="one"),
            # Several amounts are offered, so that an instant bid does not reveal its amount.
            Order(BID, None, (ASK, *(str(coins * numbers.coin) for coins in range(_MAX_COINS_BID + 1))), usual=ASK),
            Order(PLACE, None, (ASK, "earliest", "latest"), usual=ASK),
        ]

    def coming(self, view: View) -> list[Coming]:
        """Lists the phases that the seat can pass: those of this round that it has not begun, and all of the next."""
        table, seat = view.table, view.seat
        number, phase = table.turn.round, table.turn.phase
        if phase is Phase.OVER or seat is None or not table.in_play(seat):
            return []
        ahead = IN_TURN
        if phase in IN_TURN:
            waits = table.order.index(seat) > table.order.index(table.mover)
            ahead = IN_TURN[IN_TURN.index(phase) + (not waits) :]
        later = _PASSABLE if number < table.edition.rounds else ()
        return [Coming(number, each.value) for each in ahead] + [Coming(number + 1, each.value) for each in later]

    def asker(self, view: View) -> int | None:
        return view.table.mover if view.table.turn.question else None

    def move(self, view: View, choices: Mapping[str, str], passes: Container[str]) -> str | None:
        table, seat, turn = view.table, view.seat, view.table.turn
        if turn.question:
            # An attacker is present anyway, so it picks its prize crew itself.
            return None if seat == turn.seat else answer(table, turn.question, choices)
        if turn.phase is Phase.PLACE:
            passed_bid = Coming(turn.round, Phase.BID).key in passes
            if choices[PLACE] == ASK and not passed_bid:
                return None
            return f"place {free_places(table)[-1 if choices[PLACE] == 'latest' else 0]}"
        if Coming(turn.round, turn.phase).key in passes:
            return "bid 0" if turn.phase is Phase.BID else "end"
        if turn.phase is Phase.BID and seat is not None and choices[BID] != ASK:
            return f"bid {min(int(choices[BID]), table.ducats[seat])}"
        return None


def answer(table: Table, question: Question, choices: Mapping[str, str]) -> str | None:
    match question:
        case PriceAsked(_, port):
            kind = PRICE if monopolist(table, table.port(port).good) is None else MONOPOLY_PRICE
            price = choices[f"{kind}.{table.mover}"]
            return None if price == ASK else f"quote {price}"
        case PassageAsked():
            choice = choices[f"{PASSAGE}.{table.mover}"]
            return None if choice == ASK else choice
        case PrizeOffered():
            if choices[PRIZE] in (ASK, "sink"):
                return None if choices[PRIZE] == ASK else "sink"
            most, sailors = largest_prize_crew(table, question), table.galley(question.victor).sailors
            crew = {"one": 1, "half": sailors // 2, "most": most}[choices[PRIZE]]
            return f"prize {min(crew, most)}"
