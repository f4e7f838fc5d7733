"""A portable record of a whole game, and its validation by replay."""

from collections.abc import Iterator
from dataclasses import dataclass

from app.domain.catalogue import game_for
from app.domain.chance import ReplayedChance
from app.domain.errors import Invalid, Reason, Refusal, translatable
from app.domain.game import Setup
from app.domain.log_entries import Moves, PlayedMove
from app.domain.match import RESIGN, Match, normalize_move


class ReplayReason(Reason):
    BAD_SETUP = translatable("set-up: {cause}")
    BAD_MOVE = translatable("move {number} (“{move}” by seat {seat}): {cause}")
    BAD_FORFEIT = translatable("seat {seat} in “left_to_bot”: {cause}")
    UNKNOWN_SEAT = translatable("There is no such seat; they run from 0 to {last}.")


@dataclass(frozen=True, slots=True)
class Record:
    setup: Setup
    players: tuple[str, ...]
    setup_draws: tuple[str, ...]
    moves: tuple[PlayedMove, ...]
    # The seats that a bot held for their players at the end. The moves do not show it, but the places depend on it.
    left_to_bot: frozenset[int] = frozenset()
    # The game was scored as it stood after the last move.
    adjudicated: bool = False
    # The numbers, from 1, of the moves that a bot made for a player who was out of time or away. Reviews skip them.
    stand_in_moves: frozenset[int] = frozenset()
    # The seats whose `resign` stands for a game clock that ran out. It changes no result.
    out_of_time: frozenset[int] = frozenset()

    def log_entry(self, played: PlayedMove) -> Moves:
        on_time = played.seat in self.out_of_time and normalize_move(played.move) == RESIGN
        return Moves(played.seat, (played,), out_of_time=on_time)


def replay(record: Record) -> Iterator[Match]:
    """Yields the match before the first move and after each move."""
    game = game_for(record.setup)
    try:
        with ReplayedChance(record.setup_draws) as chance:
            match = Match(game, game.start(record.setup, chance))
    except Refusal as cause:
        raise Invalid(ReplayReason.BAD_SETUP, cause=cause) from cause
    if unknown := record.left_to_bot.difference(range(record.setup.seats)):
        no_such_seat = Invalid(ReplayReason.UNKNOWN_SEAT, last=record.setup.seats - 1)
        raise Invalid(ReplayReason.BAD_FORFEIT, seat=min(unknown), cause=no_such_seat)
    # The number of moves after which the game is stopped.
    stop = len(record.moves) if record.adjudicated else None
    yield match.stopped() if stop == 0 else match
    for number, (seat, text, drew) in enumerate(record.moves, 1):
        move = normalize_move(text)
        try:
            if not 0 <= seat < record.setup.seats:
                raise Invalid(ReplayReason.UNKNOWN_SEAT, last=record.setup.seats - 1)
            with ReplayedChance(drew) as chance:
                match, _ = match.play(seat, move, chance)
        except Refusal as cause:
            raise Invalid(ReplayReason.BAD_MOVE, number=number, move=move[:40], seat=seat, cause=cause) from cause
        yield match.stopped() if stop == number else match
