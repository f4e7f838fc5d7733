"""How many sailors may join a port's garrison, and how many may leave it."""

from app.domain.errors import IllegalMove
from app.domain.serenissima.reasons import MoveReason
from app.domain.serenissima.state import Port, Table


def garrison_is_full(table: Table, port: Port) -> bool:
    return 0 < table.edition.rulings.garrison_limit <= port.garrison


def require_garrison_room(table: Table, port: Port) -> None:
    if garrison_is_full(table, port):
        raise IllegalMove(MoveReason.GARRISON_FULL, most=table.edition.rulings.garrison_limit)


def may_board(table: Table, port: Port) -> int:
    """The sailors of the garrison who may go aboard now."""
    if table.edition.rulings.hired_sailors_board_at_once:
        return port.garrison
    return port.garrison - table.turn.hired.count(port.id)


def require_boarder(table: Table, port: Port) -> None:
    if not may_board(table, port):
        raise IllegalMove(MoveReason.RECRUITS_STAY_ASHORE if port.garrison else MoveReason.GARRISON_EMPTY)
