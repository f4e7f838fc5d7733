"""What a seat buys in its own ports: galleys, forts and sailors."""

from dataclasses import dataclass

from app.domain.chance import Chance
from app.domain.errors import IllegalMove
from app.domain.game import Step
from app.domain.serenissima.events import Fortified, Hired, Launched
from app.domain.serenissima.garrison import garrison_is_full, may_board, require_boarder, require_garrison_room
from app.domain.serenissima.move import Move, own_galley, own_port, require_ducats, require_spare
from app.domain.serenissima.reasons import GoodName, MoveReason
from app.domain.serenissima.state import GARRISON, SAILOR, Galley, Phase, Port, Post, State, Table


def can_launch(table: Table, port: Port) -> bool:
    """Whether the port has the materials for a galley."""
    return all(map(port.has, table.edition.galley_materials))


def can_fortify(table: Table, port: Port) -> bool:
    """Whether the port has the materials for a fort, and no fort yet."""
    return not port.fort and all(map(port.has, table.edition.fort_materials))


def recruits(table: Table, port: Port) -> int:
    """The number of sailors that the port can still hire this round."""
    return len(port.warehouse) - table.turn.hired.count(port.id)


def sailors_of(table: Table, seat: int) -> int:
    return sum(galley.sailors for galley in table.fleet(seat)) + sum(port.garrison for port in table.ports_of(seat))


def _is_out_of_sailors(table: Table, seat: int) -> bool:
    limit = table.edition.rulings.sailor_limit
    return limit > 0 and sailors_of(table, seat) >= limit


def _require_sailor_left(table: Table, seat: int) -> None:
    if _is_out_of_sailors(table, seat):
        raise IllegalMove(MoveReason.NO_SAILOR_LEFT, most=table.edition.rulings.sailor_limit)


def _first_sailors(table: Table, seat: int, port: Port) -> list[Post]:
    """Where a new galley's sailor can come from. One that its price includes counts as the garrison's."""
    if not table.edition.rulings.new_galley_needs_a_sailor:
        return [] if _is_out_of_sailors(table, seat) else [GARRISON]
    galleys: list[Post] = [each.id for each in table.fleet(seat) if each.zone == port.id and each.sailors > 1]
    return [GARRISON, *galleys] if may_board(table, port) else galleys


def _names(goods: tuple[str, ...]) -> tuple[GoodName, ...]:
    return tuple(map(GoodName, goods))


def legal_builds(table: Table, seat: int) -> list[str]:
    numbers, ducats = table.edition.numbers, table.ducats[seat]
    moves: list[str] = []
    for port in table.ports:
        # A port with an empty warehouse cannot hire or build: no port produces both materials of anything.
        if port.owner != seat or not port.warehouse:
            continue
        has_room = not (garrison_is_full(table, port) or _is_out_of_sailors(table, seat))
        if ducats >= numbers.sailor_price and recruits(table, port) and has_room:
            moves.append(f"hire {port.id}")
        if port.id in table.turn.built:
            continue
        if ducats >= numbers.galley_price and can_launch(table, port) and table.galleys_left:
            moves += [f"launch {port.id} {post}" for post in _first_sailors(table, seat, port)]
        if ducats >= numbers.fort_price and can_fortify(table, port) and table.forts_left:
            moves.append(f"fortify {port.id}")
    return moves


def _port_that_may_build(table: Table, seat: int, zone: str) -> Port:
    port = own_port(table, seat, zone)
    if port.id in table.turn.built:
        raise IllegalMove(MoveReason.ALREADY_BUILT)
    return port


def _pay_for_build(table: Table, seat: int, port: Port, price: int) -> Table:
    return table.with_gain(seat, -price).with_turn(table.turn._replace(built=(*table.turn.built, port.id)))


@dataclass(frozen=True)
class Launch(Move):
    form = "launch PORT FROM"
    due = (Phase.BUY,)

    port: str
    # Where the new galley's first sailor comes from.
    origin: Post

    def check(self, table: Table, seat: int) -> None:
        port = _port_that_may_build(table, seat, self.port)
        if not can_launch(table, port):
            raise IllegalMove(MoveReason.GALLEY_MATERIALS, goods=_names(table.edition.galley_materials))
        if not table.galleys_left:
            raise IllegalMove(MoveReason.NO_GALLEY_LEFT, count=len(table.galleys))
        require_ducats(table, seat, table.edition.numbers.galley_price)
        if not table.edition.rulings.new_galley_needs_a_sailor:
            if self.origin != GARRISON:
                raise IllegalMove(MoveReason.COMES_WITH_SAILOR)
            _require_sailor_left(table, seat)
        elif self.origin != GARRISON:
            galley = own_galley(table, seat, self.origin)
            if galley.zone != port.id:
                raise IllegalMove(MoveReason.NOT_IN_ZONE)
            require_spare(galley, SAILOR)
        else:
            require_boarder(table, port)

    def play(self, state: State, seat: int, chance: Chance) -> Step[State]:
        table, port, rulings = state.table, state.table.port(self.port), state.table.edition.rulings
        if self.origin != GARRISON:
            table = table.with_galley(table.galley(self.origin).minus(SAILOR))
        elif rulings.new_galley_needs_a_sailor:
            table = table.with_port(port._replace(garrison=port.garrison - 1))
        number = min(set(range(1, len(table.galleys) + 2)) - {galley.id for galley in table.galleys})
        table = table._replace(galleys=tuple(sorted((*table.galleys, Galley(number, seat, port.id, 1)))))
        if not rulings.new_galley_is_ready:
            table = table._replace(unready=table.unready | {number})
        price = table.edition.numbers.galley_price
        return Step(State(_pay_for_build(table, seat, port, price)), (Launched(number, port.id, price),))


@dataclass(frozen=True)
class Fortify(Move):
    form = "fortify PORT"
    due = (Phase.BUY,)

    port: str

    def check(self, table: Table, seat: int) -> None:
        if own_port(table, seat, self.port).fort:
            raise IllegalMove(MoveReason.HAS_FORT)
        if not can_fortify(table, _port_that_may_build(table, seat, self.port)):
            raise IllegalMove(MoveReason.FORT_MATERIALS, goods=_names(table.edition.fort_materials))
        if not table.forts_left:
            raise IllegalMove(MoveReason.NO_FORT_LEFT, count=table.edition.numbers.forts_in_box)
        require_ducats(table, seat, table.edition.numbers.fort_price)

    def play(self, state: State, seat: int, chance: Chance) -> Step[State]:
        port, price = state.table.port(self.port), state.table.edition.numbers.fort_price
        table = _pay_for_build(state.table.with_port(port._replace(fort=True)), seat, port, price)
        return Step(State(table), (Fortified(port.id, price),))


@dataclass(frozen=True)
class Hire(Move):
    form = "hire PORT"
    due = (Phase.BUY,)

    port: str

    def check(self, table: Table, seat: int) -> None:
        port = own_port(table, seat, self.port)
        if not recruits(table, port):
            raise IllegalMove(MoveReason.NO_RECRUITS, goods=len(port.warehouse))
        require_garrison_room(table, port)
        _require_sailor_left(table, seat)
        require_ducats(table, seat, table.edition.numbers.sailor_price)

    def play(self, state: State, seat: int, chance: Chance) -> Step[State]:
        table, port = state.table, state.table.port(self.port)
        price, turn = table.edition.numbers.sailor_price, table.turn._replace(hired=(*table.turn.hired, port.id))
        table = table.with_port(port._replace(garrison=port.garrison + 1)).with_gain(seat, -price).with_turn(turn)
        return Step(State(table), (Hired(port.id, price),))
