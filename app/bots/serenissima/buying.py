"""Plans the buying phase: crews and cargo for each galley's best voyage, port defences, and new galleys."""

import random
from collections.abc import Iterator
from itertools import combinations
from typing import NamedTuple

from app.bots.serenissima.combat_value import hunting_value
from app.bots.serenissima.destination_value import Destinations
from app.bots.serenissima.distances import steps_from
from app.bots.serenissima.evaluation import Evaluation
from app.bots.serenissima.move_builder import MoveBuilder
from app.domain.serenissima.building import can_fortify, can_launch, recruits
from app.domain.serenissima.buying import price_for
from app.domain.serenissima.garrison import may_board
from app.domain.serenissima.rules import refusal
from app.domain.serenissima.state import Galley, Port


class Loadout(NamedTuple):
    """A galley's planned destination, crew, goods kept aboard and number of goods to load."""

    gain: float
    zone: str
    crew: int
    kept: tuple[str, ...]
    loaded: int


def buy(evaluation: Evaluation, rng: random.Random) -> list[str]:
    return _price_requests(evaluation)[:1] or _BuyingPlanner(evaluation, rng).plan()


def _price_requests(evaluation: Evaluation) -> list[str]:
    """Prices are asked first, since the whole plan depends on them."""
    table, max_cost = evaluation.table, evaluation.numbers.highest_quote * evaluation.ducat_value
    ports = (table.port_at(galley.zone) for galley in table.fleet(evaluation.seat))
    asks = (f"ask {port.id}" for port in ports if port and evaluation.cargo_values(port.good, port.id)[0] > max_cost)
    return [ask for ask in asks if not refusal(table, evaluation.seat, ask)]


class _BuyingPlanner:
    def __init__(self, evaluation: Evaluation, rng: random.Random) -> None:
        self.evaluation, self.seat, self.numbers = evaluation, evaluation.seat, evaluation.numbers
        self.builder, self.destinations = MoveBuilder(evaluation.table, evaluation.seat), Destinations(evaluation, rng)
        self.rulings = evaluation.table.edition.rulings
        self.blocked = {galley.zone for galley in evaluation.rivals}

    def plan(self) -> list[str]:
        evaluation, builder = self.evaluation, self.builder
        # Galleys with the most cargo have the fewest options, so they choose first.
        for galley in sorted(evaluation.table.fleet(self.seat), key=lambda galley: -len(galley.cargo)):
            self._apply_loadout(galley, self._best_loadout(galley))
        ports = sorted(
            evaluation.table.ports_of(self.seat),
            key=lambda port: -evaluation.expected_loss(port, port.garrison, port.fort),
        )
        for port in ports:
            self._defend(builder.table.port(port.id))
        for port in ports:
            self._launch(builder.table.port(port.id))
        return [*builder.moves, "end"]

    def _best_loadout(self, galley: Galley, spent: int = 0) -> Loadout:
        table, hold, gain = self.builder.table, self.numbers.hold, self.destinations.gain
        port = table.port_at(galley.zone)
        price = price_for(table, self.seat, port) if port else None
        cost_per_ducat = self.evaluation.ducat_value * (
            1 + self.evaluation.rival_loss_share * (port is not None and port.owner not in (None, self.seat))
        )
        steps = steps_from(table.edition, galley.zone, hold, self.blocked)
        best = Loadout(-float("inf"), galley.zone, galley.sailors, galley.cargo, 0)
        for crew, cost, wages in self._crew_options(galley, port, table.ducats[self.seat] - spent):
            hunt = hunting_value(self.evaluation, galley.zone, crew)
            zones = [zone for zone, far in steps.items() if far <= crew]
            for kept in self._cargoes_to_keep(galley, port, hold - crew):
                affordable = (table.ducats[self.seat] - spent - wages) // price if price else 0
                for loaded in range(min(hold - crew - len(kept), affordable) + 1):
                    cargo = tuple(sorted(kept + (port.good,) * loaded)) if port else kept
                    value, zone = max([(gain(zone, crew, cargo), zone) for zone in zones])
                    value += hunt - cost - loaded * (price or 0) * cost_per_ducat
                    if value > best.gain:
                        best = Loadout(value, zone, crew, kept, loaded)
        return best

    def _crew_options(self, galley: Galley, port: Port | None, ducats: int) -> Iterator[tuple[int, float, int]]:
        """Yields each possible crew size, with its cost to the port in points and its least cost in ducats."""
        if port is None or port.owner != self.seat:
            yield galley.sailors, 0, 0
            return
        wage = self.numbers.sailor_price
        hirable = min(recruits(self.builder.table, port), ducats // wage)
        current_cost = self._best_garrison(port, port.garrison, hirable, port.fort)[0]
        boarders = may_board(self.builder.table, port) + hirable * self.rulings.hired_sailors_board_at_once
        for crew in range(1, min(self.numbers.hold, galley.sailors + boarders) + 1):
            left = port.garrison + galley.sailors - crew
            yield crew, self._best_garrison(port, left, hirable, port.fort)[0] - current_cost, max(0, -left) * wage

    def _cargoes_to_keep(self, galley: Galley, port: Port | None, room: int) -> list[tuple[str, ...]]:
        """Lists the cargoes that the galley may keep: all that fits, or one good less to make room for the port's."""
        most = min(room, len(galley.cargo))
        sizes = (most, most - 1) if port and most and most >= room - 1 else (most,)
        return list(dict.fromkeys(kept for size in sizes for kept in combinations(galley.cargo, size)))

    def _best_garrison(self, port: Port, garrison: int, hirable: int, fort: bool) -> tuple[float, int]:
        """Returns the lowest cost in wages plus risk of losing the port, and the number of sailors to hire for it."""
        wage = max(0.01, self.numbers.sailor_price * self.evaluation.ducat_value - self.evaluation.sailor_value)
        hires = range(max(0, -garrison), hirable + 1)
        return min(
            (hired * wage + self.evaluation.expected_loss(port, garrison + hired, fort), hired) for hired in hires
        )

    def _apply_loadout(self, galley: Galley, loadout: Loadout) -> None:
        builder, number = self.builder, galley.id
        for good in dict.fromkeys(galley.cargo):
            builder.add(f"dump {number} {good}", galley.cargo.count(good) - loadout.kept.count(good))
        if (more := loadout.crew - galley.sailors) > 0:
            builder.add(f"hire {galley.zone}", more - builder.table.port(galley.zone).garrison)
            builder.add(f"shift sailor garrison {number}", more)
        builder.add(f"shift sailor {number} garrison", -more)
        builder.add(f"load {number}", loadout.loaded)
        self.destinations.send(loadout.zone, loadout.crew, builder.table.galley(number).cargo)

    def _defend(self, port: Port) -> None:
        table, numbers = self.builder.table, self.numbers
        ducats = table.ducats[self.seat]
        hirable = min(recruits(table, port), ducats // numbers.sailor_price)
        cost, hired = self._best_garrison(port, port.garrison, hirable, port.fort)
        if can_fortify(table, port) and ducats >= numbers.fort_price + hirable * numbers.sailor_price:
            cost_with_fort, hired_with_fort = self._best_garrison(port, port.garrison, hirable, True)
            # A fort also serves in the rounds to come.
            saving = (cost - cost_with_fort) * (1 + min(self.evaluation.rounds_left, 3))
            if saving > numbers.fort_price * self.evaluation.ducat_value:
                self.builder.add(f"fortify {port.id}")
                hired = hired_with_fort
        self.builder.add(f"hire {port.id}", hired)

    def _launch(self, port: Port) -> None:
        table, evaluation, price = self.builder.table, self.evaluation, self.numbers.galley_price
        manned = port.garrison or recruits(table, port)
        if not (can_launch(table, port) and manned and table.galleys_left and port.id not in table.turn.built):
            return
        if table.ducats[self.seat] < price + self.numbers.sailor_price:
            return
        loadout = self._best_loadout(Galley(0, self.seat, port.id, 0), spent=price)
        weights, galleys = evaluation.weights, len(table.fleet(self.seat))
        later = weights.galley * evaluation.rounds_left * weights.further_galley**galleys
        now = loadout.gain * weights.further_galley ** (galleys * bool(evaluation.rounds_left))
        now *= self.rulings.new_galley_is_ready
        if loadout.crew > 1 and now + later > price * evaluation.ducat_value * (1 + bool(evaluation.rounds_left)):
            self.builder.add(f"hire {port.id}", 1 - port.garrison)
            self.builder.add(f"launch {port.id} garrison")
            for galley in set(self.builder.table.galleys) - set(table.galleys):
                self._apply_loadout(galley, loadout)
