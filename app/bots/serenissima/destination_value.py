"""A galley's gain from ending its move in a zone, in this round and for the next."""

import random
from functools import cached_property
from typing import NamedTuple

from app.bots.serenissima.combat_value import ambush_loss, best_attack_value, siege_value
from app.bots.serenissima.evaluation import Evaluation
from app.domain.serenissima.selling import wants
from app.domain.serenissima.state import Port

# The usual number of goods that a galley has room for.
_USUAL_CARGO = 3


class Trade(NamedTuple):
    gain: float
    sold: tuple[str, ...]


class _ZoneCache(NamedTuple):
    """The cached results for one zone, keyed by crew or by cargo."""

    conquests: dict[int, tuple[float, float]]
    position_values: dict[int, float]
    trades: dict[tuple[tuple[str, ...], bool], Trade]


class Destinations:
    """Values destinations. Galleys are assigned one by one with `send`, which changes the values for the rest."""

    def __init__(self, evaluation: Evaluation, rng: random.Random) -> None:
        self.evaluation = evaluation
        self.ports = {port.id: port for port in evaluation.table.ports}
        self._sent: dict[str, tuple[int, ...]] = {}
        self._cache = {zone: _ZoneCache({}, {}, {}) for zone in evaluation.table.edition.zones}
        error = evaluation.weights.misjudgement
        self._noise = {zone: rng.gauss(0, error) if error else 0 for zone in self._cache}

    def gain(self, zone: str, crew: int, cargo: tuple[str, ...]) -> float:
        gain, port = self._position_value(zone, crew), self.ports.get(zone)
        if port is None:
            return gain + self._cargo_value(zone, cargo)
        if port.owner == self.evaluation.seat:
            return gain + self.trade(port, cargo, ours=True).gain
        without_conquest = self.trade(port, cargo, ours=False).gain
        chance, conquest = self.conquest(port, crew)
        if chance:
            conquest += chance * (self.trade(port, cargo, ours=True).gain - without_conquest)
        return gain + without_conquest + max(0, conquest)

    def send(self, zone: str, crew: int, cargo: tuple[str, ...]) -> None:
        if port := self.ports.get(zone):
            chance, conquest = (1, 1) if port.owner == self.evaluation.seat else self.conquest(port, crew)
            ours = chance > 1 / 2 and conquest > 0
            port = port._replace(warehouse=port.warehouse + self.trade(port, cargo, ours).sold)
            self.ports[zone] = port._replace(owner=self.evaluation.seat) if ours and not port.garrison else port
        self._sent[zone] = (*self._sent.get(zone, ()), crew)
        self._cache[zone] = _ZoneCache({}, {}, {})

    def is_destination(self, zone: str) -> bool:
        return zone in self._sent

    def conquest(self, port: Port, crew: int) -> tuple[float, float]:
        """Returns the probability of taking a port that is not ours, and what this crew adds to the gain."""
        cached, evaluation = self._cache[port.id].conquests, self.evaluation
        if crew not in cached:
            sent = self._sent.get(port.id, ())
            chance, gain = siege_value(evaluation, port, (*sent, crew))
            blockades = not evaluation.table.edition.rulings.landing_ignores_galleys
            in_the_way = (
                blockades or (foe.sailors > 1 and not evaluation.moves_after_us(foe.owner))
                for foe in evaluation.rivals
                if foe.zone == port.id
            )
            if not (port.garrison or evaluation.is_buying) and any(in_the_way):
                chance = gain = 0
            cached[crew] = chance, gain - max(0, siege_value(evaluation, port, sent)[1])
        return cached[crew]

    def trade(self, port: Port, cargo: tuple[str, ...], ours: bool) -> Trade:
        """Picks the best sales at the port, counting the value of what stays aboard and what can be loaded next."""
        cached = self._cache[port.id].trades
        if (cargo, ours) not in cached:
            cached[cargo, ours] = self._best_trade(port._replace(owner=self.evaluation.seat) if ours else port, cargo)
        return cached[cargo, ours]

    def _best_trade(self, port: Port, cargo: tuple[str, ...]) -> Trade:
        evaluation, zone = self.evaluation, port.id
        price: float = evaluation.numbers.good_price
        if port.owner in (None, evaluation.seat):
            share = 0 if port.owner is None else evaluation.value_share(port)
        else:
            share = -evaluation.rival_loss_share * evaluation.keep_probability
            price = evaluation.numbers.highest_quote * (1 + evaluation.rival_loss_share)

        def future_value(aboard: list[str]) -> float:
            held = aboard.count(port.good)
            fresh = evaluation.cargo_values(port.good, zone)[held : held + max(0, _USUAL_CARGO - len(aboard))]
            loaded = sum(
                gain - price * evaluation.ducat_value for gain in fresh if gain > price * evaluation.ducat_value
            )
            return self._cargo_value(zone, aboard) + evaluation.weights.fresh * loaded

        aboard, takings, sold = list(cargo), 0.0, tuple[str, ...]()
        best = Trade(future_value(aboard), sold)
        wanted = [good for good in dict.fromkeys(cargo) if wants(port, good)]
        if len(wanted) > 1:
            wanted.sort(
                key=lambda good: (
                    evaluation.cargo_values(good, zone)[cargo.count(good) - 1]
                    - evaluation.sale_value(port, good, share)
                )
            )
        for good in wanted[: port.size - len(port.warehouse)]:
            takings += evaluation.sale_value(port, good, share)
            aboard.remove(good)
            sold, port = (*sold, good), port._replace(warehouse=(*port.warehouse, good))
            best = max(best, Trade(takings + future_value(aboard), sold))
        return best

    def _cargo_value(self, zone: str, cargo: list[str] | tuple[str, ...]) -> float:
        return sum(
            self.evaluation.cargo_values(good, zone)[cargo[:index].count(good)] for index, good in enumerate(cargo)
        )

    def _position_value(self, zone: str, crew: int) -> float:
        """The part of a zone's gain that depends neither on the cargo nor on taking the port."""
        cached, evaluation = self._cache[zone].position_values, self.evaluation
        if crew not in cached:
            fight = best_attack_value(evaluation, zone, crew) / (1 + 2 * len(self._sent.get(zone, ())))
            cached[crew] = (
                fight - ambush_loss(evaluation, zone, crew) + self._next_round_value(zone, crew) + self._noise[zone]
            )
        return cached[crew]

    def _next_round_value(self, zone: str, crew: int) -> float:
        evaluation, port = self.evaluation, self.ports.get(zone)
        if not evaluation.rounds_left:
            return 0
        if port and port.owner == evaluation.seat:
            crew += port.garrison // 2 + len(port.warehouse)
        speed = -evaluation.weights.crawl if crew == 1 else evaluation.weights.third_sailor * (crew > 2)
        return speed + evaluation.weights.onward * self._onward_gains[zone]

    @cached_property
    def _onward_gains(self) -> dict[str, float]:
        """For each zone, the best gain that another port offers by its good and its conquest, less for distance."""
        evaluation, offers = self.evaluation, []
        for port in evaluation.table.ports:
            conquest = 0 if port.owner == evaluation.seat else max(0, siege_value(evaluation, port, (_USUAL_CARGO,))[1])
            offers.append((port.id, conquest + evaluation.cargo_values(port.good, port.id)[0]))
        distance_discount = evaluation.distance_discount
        return {
            zone: max([gain * distance_discount[far[port]] for port, gain in offers])
            for zone, far in evaluation.distances.items()
        }
