"""Builds a list of moves by playing each one on a copy of the table, so that the list is always legal."""

from app.domain.chance import ReplayedChance
from app.domain.serenissima.notation import parse
from app.domain.serenissima.rules import refusal
from app.domain.serenissima.state import State, Table


class MoveBuilder:
    """Accepts only moves that need no random draw."""

    def __init__(self, table: Table, seat: int) -> None:
        self.table, self.seat = table, seat
        self.moves: list[str] = []

    def add(self, move: str, times: int = 1) -> None:
        """Adds the move up to `times` times, and stops as soon as the rules refuse it."""
        for _ in range(times):
            if refusal(self.table, self.seat, move):
                return
            self.table = parse(move).play(State(self.table), self.seat, ReplayedChance(())).state.table
            self.moves.append(move)
