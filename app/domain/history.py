"""A game's history, with a public and a private version of each entry."""

from collections.abc import Iterator
from dataclasses import dataclass
from enum import Enum
from typing import Any, NamedTuple

from app.domain.game import Event, Step
from app.domain.log_entries import PlayedMove


class Proxy(Enum):
    """What made a move in its player's place."""

    STANDING_ORDER = "standing_order"
    BOT = "bot"


class HistoryEntry(NamedTuple):
    seq: int
    # None for an event that concerns the whole table.
    seat: int | None
    # None where the notation would tell a secret, or the entry is no move.
    move: str | None
    events: tuple[Event, ...]
    # Set when the player did not choose the move there and then. Only their own seat's entries say so.
    proxy: Proxy | None = None

    @property
    def is_own_move(self) -> bool:
        return self.move is not None and self.proxy is None


@dataclass(frozen=True, slots=True, eq=False)
class History:
    """A list linked backwards, so that a game's 500th move costs no more than its 5th."""

    earlier: "History | None"
    played: PlayedMove | None
    public: HistoryEntry
    private: HistoryEntry

    def seen_by(self, seat: int | None) -> HistoryEntry:
        return self.private if self.public.seat == seat else self.public


def with_move(
    history: History | None, seq: int, played: PlayedMove, step: Step[Any], proxy: Proxy | None = None
) -> History:
    private = HistoryEntry(seq, played.seat, played.move, step.events + step.secrets, proxy)
    if not (step.hidden or step.secrets or proxy):
        return History(history, played, private, private)
    public = HistoryEntry(seq, played.seat, None if step.hidden else played.move, step.events)
    return History(history, played, public, private)


def with_event(history: History | None, seq: int, seat: int | None, event: Event) -> History:
    entry = HistoryEntry(seq, seat, None, (event,))
    return History(history, None, entry, entry)


def with_events_of(later: History | None, history: History | None, since: int) -> History | None:
    """Copies the non-move events after `since` from `later` onto `history`, so they survive an undo or rewind."""
    events = []
    while later is not None and later.public.seq > since:
        if later.played is None:
            events.append(later.public)
        later = later.earlier
    for entry in reversed(events):
        history = History(history, None, entry, entry)
    return history


def newest_first(history: History | None, viewer_seat: int | None) -> Iterator[HistoryEntry]:
    while history is not None:
        yield history.seen_by(viewer_seat)
        history = history.earlier


def has_moved_since(history: History | None, seat: int, seq: int) -> bool:
    while history is not None and history.public.seq > seq:
        if history.played is not None and history.played.seat == seat:
            return True
        history = history.earlier
    return False


def all_moves(history: History | None) -> list[PlayedMove]:
    """Returns all moves, oldest first, including secret ones."""
    moves = []
    while history is not None:
        if history.played is not None:
            moves.append(history.played)
        history = history.earlier
    return moves[::-1]


def stand_in_moves(history: History | None) -> frozenset[int]:
    """Returns the numbers, from 1, of the moves that a bot made for a player who was out of time or away."""
    entries = []
    while history is not None:
        if history.played is not None:
            entries.append(history.private)
        history = history.earlier
    return frozenset(number for number, entry in enumerate(reversed(entries), 1) if entry.proxy is Proxy.BOT)


def seqs_of_moves(history: History | None) -> list[int]:
    """Returns the log `seq` of each move that was not undone, oldest first."""
    seqs = []
    while history is not None:
        if history.played is not None:
            seqs.append(history.public.seq)
        history = history.earlier
    return seqs[::-1]
