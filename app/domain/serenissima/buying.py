"""Loading goods, and the price that an opponent names for them."""

from dataclasses import dataclass

from app.domain.chance import Chance
from app.domain.errors import IllegalMove
from app.domain.game import Step
from app.domain.serenissima.events import AskedPrice, Loaded, Quoted
from app.domain.serenissima.move import Move, any_port, own_galley, port_at_galley, require_ducats, require_room
from app.domain.serenissima.reasons import MoveReason
from app.domain.serenissima.state import Phase, Port, PriceAsked, State, Table


def monopolist(table: Table, good: str) -> int | None:
    """The seat that holds every port producing the good, if any."""
    owner, *others = {table.port(port).owner for port in table.edition.producers[good]}
    return None if others else owner


def monopolies(table: Table) -> dict[str, int]:
    """The goods on which a seat has a monopoly, each with that seat."""
    return {good: seat for good in table.edition.producers if (seat := monopolist(table, good)) is not None}


def possible_quotes(table: Table, port: Port) -> range:
    numbers = table.edition.numbers
    highest = numbers.highest_quote if monopolist(table, port.good) is None else numbers.highest_monopoly_quote
    return range(numbers.good_price, highest + 1, numbers.coin)


def price_for(table: Table, seat: int, port: Port) -> int | None:
    """The seat's price for the port's good. At a rival's port it is None until the owner has quoted one."""
    if port.owner is None or port.owner == seat:
        return table.edition.numbers.good_price
    return dict(table.turn.quotes).get(port.id) if table.turn.seat == seat else None


def has_run_out(table: Table, good: str) -> bool:
    """Goods that sink or go overboard return to the box."""
    if not (limit := table.edition.rulings.goods_limit):
        return False
    afloat = sum(galley.cargo.count(good) for galley in table.galleys)
    return afloat + sum(good in port.warehouse for port in table.ports) >= limit


def _require_good_left(table: Table, port: Port) -> None:
    if has_run_out(table, port.good):
        raise IllegalMove(MoveReason.NO_GOOD_LEFT, count=table.edition.rulings.goods_limit)


def legal_purchases(table: Table, seat: int) -> list[str]:
    numbers, ducats = table.edition.numbers, table.ducats[seat]
    moves: list[str] = []
    if ducats < numbers.good_price:
        return moves
    for galley in table.galleys:
        if galley.owner != seat or (port := table.port_at(galley.zone)) is None or has_run_out(table, port.good):
            continue
        price = price_for(table, seat, port)
        if price is None:
            if (ask := f"ask {port.id}") not in moves:
                moves.append(ask)
        elif price <= ducats and galley.load < numbers.hold:
            moves.append(f"load {galley.id}")
    return moves


def legal_quotes(table: Table, question: PriceAsked) -> list[str]:
    return [f"quote {price}" for price in possible_quotes(table, table.port(question.port))]


@dataclass(frozen=True)
class Load(Move):
    form = "load GALLEY"
    due = (Phase.BUY,)

    galley: int

    def check(self, table: Table, seat: int) -> None:
        galley = own_galley(table, seat, self.galley)
        port = port_at_galley(table, galley)
        price = price_for(table, seat, port)
        require_room(table, galley)
        _require_good_left(table, port)
        if price is None:
            raise IllegalMove(MoveReason.ASK_FIRST)
        require_ducats(table, seat, price)

    def play(self, state: State, seat: int, chance: Chance) -> Step[State]:
        table, galley = state.table, state.table.galley(self.galley)
        port = table.port(galley.zone)
        price, seller = price_for(table, seat, port), None if port.owner == seat else port.owner
        assert price is not None
        table = table.with_galley(galley.plus(port.good)).with_gain(seat, -price)
        if seller is not None:
            table = table.with_gain(seller, price)
            if not table.edition.rulings.quote_holds_for_round:
                quotes = tuple(quote for quote in table.turn.quotes if quote != (port.id, price))
                table = table.with_turn(table.turn._replace(quotes=quotes))
        return Step(State(table), (Loaded(galley.id, port.id, port.good, price, seller),))


@dataclass(frozen=True)
class Ask(Move):
    form = "ask PORT"
    due = (Phase.BUY,)

    port: str

    def check(self, table: Table, seat: int) -> None:
        port = any_port(table, self.port)
        if (price := price_for(table, seat, port)) is not None:
            raise IllegalMove(
                MoveReason.FIXED_PRICE if port.owner in (None, seat) else MoveReason.ALREADY_QUOTED, price=price
            )
        if not any(galley.zone == port.id for galley in table.fleet(seat)):
            raise IllegalMove(MoveReason.NO_GALLEY_THERE)
        _require_good_left(table, port)
        require_ducats(table, seat, table.edition.numbers.good_price)

    def play(self, state: State, seat: int, chance: Chance) -> Step[State]:
        table, port = state.table, state.table.port(self.port)
        assert port.owner is not None
        turn = table.turn._replace(question=PriceAsked((port.owner,), port.id), asked=table.turn.asked + 1)
        return Step(State(table.with_turn(turn)), (AskedPrice(port.id, port.good, port.owner),), final=True)


def _port_asked_about(table: Table) -> Port:
    assert isinstance(table.turn.question, PriceAsked)
    return table.port(table.turn.question.port)


@dataclass(frozen=True)
class Quote(Move):
    form = "quote DUCATS"
    due = (PriceAsked,)

    price: int

    def check(self, table: Table, seat: int) -> None:
        prices = possible_quotes(table, _port_asked_about(table))
        if self.price not in prices:
            raise IllegalMove(MoveReason.QUOTE_RANGE, lowest=prices[0], highest=prices[-1], coin=prices.step)

    def play(self, state: State, seat: int, chance: Chance) -> Step[State]:
        table, port = state.table, _port_asked_about(state.table)
        turn = table.turn._replace(question=None, quotes=(*table.turn.quotes, (port.id, self.price)))
        return Step(State(table.with_turn(turn)), (Quoted(port.id, port.good, table.mover, self.price),), final=True)
