"""The evaluation function: the value of ports, goods, sailors and galleys to one seat, in prosperity points."""

from collections import Counter
from functools import cached_property

from app.bots.serenissima.combat_odds import siege
from app.bots.serenissima.distances import distances
from app.bots.serenissima.weights import Weights
from app.domain.serenissima.building import can_launch
from app.domain.serenissima.selling import sale, wants
from app.domain.serenissima.state import Galley, Phase, Port, Table

# The zones that a loaded galley is assumed to sail in a round.
_ZONES_PER_ROUND = 3
# With the ducats for this many goods, cash limits no plan.
_AMPLE_GOODS = 15


class Evaluation:
    def __init__(self, table: Table, seat: int, weights: Weights) -> None:
        self.table, self.seat, self.weights, self.numbers = table, seat, weights, table.edition.numbers
        self.rounds_left = rounds_left = table.edition.rounds - table.turn.round
        self.distances = distances(table.edition)
        self.rival_loss_share = weights.spite / (len(table.ducats) - 1)
        need = max(0, 1 - table.ducats[seat] / (_AMPLE_GOODS * self.numbers.good_price)) if rounds_left > 1 else 0
        self.ducat_value = (1 + weights.thrift * need) / self.numbers.ducats_a_point
        self.sailor_value = weights.sailor * min(rounds_left, 2) / 2
        self.galley_loss = min(weights.wreck, weights.galley * rounds_left)
        self.keep_probability = weights.keep + (1 - weights.keep) / (1 + rounds_left)
        self.is_buying = table.turn.phase is Phase.BUY
        self.rivals = [galley for galley in table.galleys if galley.owner != seat]
        yards = sum(can_launch(table, port) for port in table.ports_of(seat))
        self._shipyard_value = weights.shipyard * max(0, rounds_left - 2) / (1 + 2 * yards)
        # For each distance from where a galley ends this round, the share of a gain there that is counted.
        self.distance_discount = [
            weights.distance ** max(0, zones - 2) if 0 < zones <= _ZONES_PER_ROUND * rounds_left else 0
            for zones in range(len(table.edition.zones) // 2)
        ]
        self._values: dict[tuple[str, int], float] = {}
        self._cargo: dict[tuple[str, str], list[float]] = {}
        self._raiders: dict[str, list[tuple[int, ...]]] = {}

    def moves_after_us(self, seat: int) -> bool:
        return self.table.order.index(seat) > self.table.order.index(self.seat)

    def port_value(self, port: Port, goods: int) -> float:
        """The port's value to whoever holds it at the end, if its warehouse has this many goods now."""
        if (port.id, goods) not in self._values:
            self._values[port.id, goods] = self._value(port, goods)
        return self._values[port.id, goods]

    def _value(self, port: Port, goods: int) -> float:
        points, least = self.table.edition.warehouses[port.size].points, self.numbers.port_points
        if goods == port.size:
            return points
        weights = self.weights
        filled: float = (goods / port.size) ** (
            weights.capital_filling if port.id in self.table.capitals else weights.filling
        )
        time_to_fill = min(1, self.rounds_left / (weights.rounds_a_good * (port.size - goods + 1)))
        return least + (points - least) * filled * time_to_fill

    def ownership_value(self, port: Port) -> float:
        """The gain from holding the port instead of its owner. For our own port, it is instead of a rival."""
        capitals = self.table.capitals
        value = self.port_value(port, len(port.warehouse)) * (1 if port.owner is None else 1 + self.rival_loss_share)
        home = self.numbers.capital_points + self.numbers.income * (self.rounds_left + 1) / self.numbers.ducats_a_point
        if port.id == capitals[self.seat]:
            value += home
        elif port.owner is not None and port.id == capitals[port.owner]:
            value += home * self.rival_loss_share
        return value * self.keep_probability

    def sale_value(self, port: Port, good: str, share: float) -> float:
        """The gain from selling the good there.

        `share` is our part of the port's rise in value, negative at a rival's.
        """
        _, price, bonus = sale(self.table, self.seat, port, good)
        goods = len(port.warehouse)
        rise = self.port_value(port, goods + 1) - self.port_value(port, goods)
        gain = (price + bonus) * self.ducat_value + share * rise
        materials = self.table.edition.galley_materials
        if share > 0 and good in materials and all(each == good or port.has(each) for each in materials):
            gain += self._shipyard_value
        return gain

    def value_share(self, port: Port) -> float:
        """The part of a rise in the port's value that counts as ours. It is negative at a garrisoned rival port."""
        if port.owner == self.seat:
            return 1 if port.id == self.table.capitals[self.seat] else self.keep_probability
        return (-self.rival_loss_share if port.garrison else self.weights.claim) * self.keep_probability

    def cargo_values(self, good: str, zone: str) -> list[float]:
        """The values of a first, second and further unit of this good on a galley that ends the round in the zone."""
        if (good, zone) not in self._cargo:
            distance_discount, zones = self.distance_discount, self.distances[zone]
            gains = sorted([gain * distance_discount[zones[port]] for port, gain in self._markets[good]], reverse=True)
            later = self.weights.later
            self._cargo[good, zone] = [
                gain * later ** (1 + copy) for copy, gain in enumerate(gains[: min(4, self.rounds_left)])
            ] + [0] * self.numbers.hold
        return self._cargo[good, zone]

    @cached_property
    def _markets(self) -> dict[str, list[tuple[str, float]]]:
        afloat = Counter(good for galley in self.table.fleet(self.seat) for good in set(galley.cargo))
        markets: dict[str, list[tuple[str, float]]] = {good: [] for good in self.table.edition.goods}
        for port in self.table.ports if self.rounds_left else ():
            for good, found in markets.items():
                if wants(port, good) and (gain := self.sale_value(port, good, self.value_share(port))) > 0:
                    found.append((port.id, gain * self.weights.glut ** max(0, afloat[good] - 1)))
        return markets

    def likely_crew(self, galley: Galley) -> int:
        """Estimates the crew that a rival galley will have when it next moves."""
        port = self.table.port_at(galley.zone)
        if port and port.owner == galley.owner and self.is_buying and self.moves_after_us(galley.owner):
            return min(self.numbers.hold, galley.sailors + port.garrison + len(port.warehouse))
        return galley.sailors

    def expected_loss(self, port: Port, garrison: int, fort: bool) -> float:
        """The expected loss from attacks on our port, if it has this garrison and fort."""
        weights, numbers = self.weights, self.numbers
        if not (garrison or self.table.edition.rulings.empty_ports_stay_owned):
            return self.ownership_value(port)
        if port.id not in self._raiders:
            crews: dict[int, list[int]] = {}
            for galley in self.rivals:
                if self.distances[galley.zone][port.id] <= (crew := self.likely_crew(galley)):
                    crews.setdefault(galley.owner, []).append(crew)
            self._raiders[port.id] = [tuple(sorted(each)) for each in crews.values()]
        raid = weights.raid + (weights.last_raid - weights.raid) / (1 + self.rounds_left)
        chance = weights.distant_raid * siege(numbers, (numbers.hold,), garrison, fort).taken if self.rounds_left else 0
        for raiders in self._raiders[port.id]:
            # An attack by one galley is likelier than an attack by all of them.
            alone, together = siege(numbers, raiders[-1:], garrison, fort), siege(numbers, raiders, garrison, fort)
            chance += raid * (2 * alone.taken + together.taken) / 3
        return min(1, chance) * self.ownership_value(port)
