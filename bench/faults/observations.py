"""Records what the clients sent and received. The checks compare the database with it."""

from collections import Counter
from dataclasses import dataclass, field
from typing import Any, NamedTuple

UNDO = "undo"


class Move(NamedTuple):
    room: str
    # The `seq` of the log row that the move creates.
    seq: int
    seat: int
    move: str


class SeenPosition(NamedTuple):
    """A position as one seat saw it at one `seq`. Its legal moves reflect the seat's random draws."""

    room: str
    seq: int
    seat: int | None
    to_move: tuple[int, ...]
    scores: tuple[int, ...]
    money: tuple[int, ...]
    legal_moves: tuple[str, ...]


@dataclass
class Observations:
    sent: set[Move] = field(default_factory=set)
    answered: set[Move] = field(default_factory=set)
    shown: set[Move] = field(default_factory=set)
    positions: set[SeenPosition] = field(default_factory=set)
    # By room: the highest `seq` that anyone was given, pages included.
    highest: Counter[str] = field(default_factory=Counter)
    # HTTP responses by status. 0 counts requests that got no response.
    statuses: Counter[int] = field(default_factory=Counter)
    # Descriptions of server behaviour that is always wrong.
    anomalies: list[str] = field(default_factory=list)

    def record_room(self, room: dict[str, Any]) -> None:
        self.reach(room["id"], room["seq"])
        position = (tuple(room[name]) for name in ("to_move", "scores", "money", "legal_moves"))
        self.positions.add(SeenPosition(room["id"], room["seq"], room["my_seat"], *position))
        self.shown.update(
            Move(room["id"], entry["seq"], entry["seat"], entry["move"]) for entry in room["log"] if entry["move"]
        )

    def reach(self, room_id: str, seq: int) -> None:
        self.highest[room_id] = max(self.highest[room_id], seq)
