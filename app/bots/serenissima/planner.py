"""The bot of every level. It answers questions, bids, and plans each phase from the table alone."""

import random
from collections.abc import Callable, Sequence
from dataclasses import dataclass

from app.bots.bot import Situation
from app.bots.serenissima import after_sailing, buying, sailing
from app.bots.serenissima.evaluation import Evaluation
from app.bots.serenissima.weights import Weights
from app.domain.serenissima.scoring import all_points
from app.domain.serenissima.state import PassageAsked, Phase, PriceAsked, PrizeOffered, Table

_PLANS: dict[Phase, Callable[[Evaluation, random.Random], list[str]]] = {
    Phase.BUY: buying.buy,
    Phase.MOVE: sailing.sail,
    Phase.ATTACK: after_sailing.attack,
    Phase.CONQUER: after_sailing.conquer,
    Phase.SELL: after_sailing.sell,
}
# The bot quotes at most this many times a good's usual price. Above that, even a monopoly finds no buyer.
_MAX_MARKUP = 6
# With several rivals, the bot lets one pass who is at least this many points behind.
_HARMLESS_GAP = 5
# The bot bids at most its cash divided by this.
_BID_CASH_DIVISOR = 3


@dataclass(frozen=True)
class Planner:
    weights: Weights

    def choose(self, situation: Situation, rng: random.Random) -> str | Sequence[str]:
        table: Table = situation.view.table
        seat, legal = situation.seat, situation.legal_moves
        match table.turn.question:
            case PriceAsked():
                highest = _MAX_MARKUP * table.edition.numbers.good_price
                acceptable = [move for move in legal if int(move.split()[1]) <= highest]
                return acceptable[-1] if self.weights.blockades else acceptable[len(acceptable) // 2]
            case PassageAsked():
                return "refuse" if self._refuses_passage(table, seat) else "allow"
            case PrizeOffered():
                return "prize 1"
        if table.turn.phase is Phase.BID:
            return legal[self._coins_to_bid(table, seat, rng)]
        if table.turn.phase is Phase.PLACE:
            # The last player sees where the others have sailed, and gets the better-paid squares of a warehouse.
            return legal[-1]
        return _PLANS[table.turn.phase](Evaluation(table, seat, self.weights), rng)

    def _coins_to_bid(self, table: Table, seat: int, rng: random.Random) -> int:
        coin = table.edition.numbers.coin
        most = min(self.weights.highest_bid, table.ducats[seat] // coin // _BID_CASH_DIVISOR)
        if not self.weights.outbids:
            return rng.randint(0, most)
        earlier = [
            min(bid, table.ducats[rival]) for rival, bid in enumerate(table.earlier_bids) if bid and rival != seat
        ]
        enough = max(earlier, default=0) // coin + rng.randint(1, 2)
        # A losing bid is paid too, so the bot bids nothing if it cannot expect to win.
        return min(enough, most) if enough <= most + 1 else 0

    def _refuses_passage(self, table: Table, seat: int) -> bool:
        points = all_points(table)
        return self.weights.blockades and (len(points) == 2 or points[table.mover] > points[seat] - _HARMLESS_GAP)
