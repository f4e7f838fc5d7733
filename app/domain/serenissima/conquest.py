"""Landing sailors, which takes a port that has no garrison."""

from dataclasses import dataclass

from app.domain.chance import Chance
from app.domain.errors import IllegalMove
from app.domain.game import Step
from app.domain.serenissima.events import Conquered, Landed
from app.domain.serenissima.move import Move, own_galley, port_at_galley, require_spare
from app.domain.serenissima.reasons import MoveReason
from app.domain.serenissima.state import SAILOR, Galley, Phase, Port, State, Table


def open_to(port: Port, seat: int) -> bool:
    return port.owner == seat or not port.garrison


def _galleys_that_can_land(table: Table, seat: int) -> list[Galley]:
    return [
        galley
        for galley in table.fleet(seat)
        if galley.sailors > 1 and (port := table.port_at(galley.zone)) and open_to(port, seat)
    ]


def legal_landings(table: Table, seat: int) -> list[str]:
    return [f"land {galley.id}" for galley in _galleys_that_can_land(table, seat)]


def can_conquer(table: Table, seat: int) -> bool:
    return any(table.port(galley.zone).owner != seat for galley in _galleys_that_can_land(table, seat))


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
        if not open_to(port_at_galley(table, galley), seat):
            raise IllegalMove(MoveReason.PORT_DEFENDED)
        require_spare(galley, SAILOR)

    def play(self, state: State, seat: int, chance: Chance) -> Step[State]:
        galley = state.table.galley(self.galley)
        port = state.table.port(galley.zone)
        table = state.table.with_galley(galley.minus(SAILOR))
        table = table.with_port(_after_landing(table, port, seat))
        event = Landed(galley.id, port.id) if port.owner == seat else Conquered(galley.id, port.id, port.owner)
        return Step(State(table), (event,))
