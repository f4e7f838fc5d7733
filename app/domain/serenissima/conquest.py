"""Landing sailors, which takes a port that has no garrison."""

from dataclasses import dataclass

from app.domain.chance import Chance
from app.domain.errors import IllegalMove
from app.domain.game import Event, Step
from app.domain.serenissima.events import Conquered, Deserted, Landed
from app.domain.serenissima.garrison import garrison_is_full, require_garrison_room
from app.domain.serenissima.move import Move, own_galley, port_at_galley, require_spare
from app.domain.serenissima.reasons import MoveReason
from app.domain.serenissima.sailing import rivals_in
from app.domain.serenissima.state import SAILOR, Galley, Phase, Port, State, Table


def stays_neutral(table: Table, port: Port) -> bool:
    edition = table.edition
    if edition.rulings.unused_capitals_can_be_taken:
        return False
    return port.id in edition.all_capitals and port.id not in table.capitals


def landing_obstacle(table: Table, port: Port, seat: int) -> MoveReason | None:
    rulings = table.edition.rulings
    if port.owner == seat:
        return None if rulings.may_land_in_own_ports or port.id in table.turn.taken else MoveReason.ALREADY_YOURS
    if port.garrison:
        return MoveReason.PORT_DEFENDED
    if stays_neutral(table, port):
        return MoveReason.CAPITAL_STAYS_NEUTRAL
    is_blockaded = not rulings.landing_ignores_galleys and rivals_in(table, port.id, seat)
    return MoveReason.PORT_BLOCKADED if is_blockaded else None


def _galleys_that_can_land(table: Table, seat: int) -> list[Galley]:
    return [
        galley
        for galley in table.fleet(seat)
        if galley.sailors > 1
        and (port := table.port_at(galley.zone))
        and not landing_obstacle(table, port, seat)
        and not garrison_is_full(table, port)
    ]


def legal_landings(table: Table, seat: int) -> list[str]:
    return [f"land {galley.id}" for galley in _galleys_that_can_land(table, seat)]


def can_conquer(table: Table, seat: int) -> bool:
    return any(table.port(galley.zone).owner != seat for galley in _galleys_that_can_land(table, seat))


def lose_empty_ports(table: Table, events: list[Event]) -> Table:
    """At a round's end, a ruling may turn each port without a garrison neutral."""
    if table.edition.rulings.empty_ports_stay_owned:
        return table
    for port in table.ports:
        if port.owner is not None and not port.garrison:
            events.append(Deserted(port.owner, port.id))
            table = table.with_port(port._replace(owner=None))
    return table


def _after_landing(table: Table, port: Port, seat: int) -> Port:
    if port.owner not in (None, seat):
        rulings = table.edition.rulings
        warehouse = port.warehouse if rulings.conquest_keeps_warehouse else ()
        port = port._replace(warehouse=warehouse, fort=port.fort and rulings.conquest_keeps_fort)
    return port._replace(owner=seat, garrison=port.garrison + 1)


@dataclass(frozen=True)
class Land(Move):
    """Lands one sailor."""

    form = "land GALLEY"
    due = (Phase.CONQUER,)

    galley: int

    def check(self, table: Table, seat: int) -> None:
        galley = own_galley(table, seat, self.galley)
        port = port_at_galley(table, galley)
        if obstacle := landing_obstacle(table, port, seat):
            raise IllegalMove(obstacle)
        require_spare(galley, SAILOR)
        require_garrison_room(table, port)

    def play(self, state: State, seat: int, chance: Chance) -> Step[State]:
        galley = state.table.galley(self.galley)
        port = state.table.port(galley.zone)
        table = state.table.with_galley(galley.minus(SAILOR))
        table = table.with_port(_after_landing(table, port, seat))
        if port.owner == seat:
            return Step(State(table), (Landed(galley.id, port.id),))
        table = table.with_turn(table.turn._replace(taken=(*table.turn.taken, port.id)))
        return Step(State(table), (Conquered(galley.id, port.id, port.owner),))
