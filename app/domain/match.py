"""One game in progress, with what all games share: turns and resigning."""

from collections.abc import Collection, Sequence
from dataclasses import dataclass
from typing import Any, NamedTuple

from app.domain.chance import Chance
from app.domain.errors import Conflict, OutOfTurn, Reason, translatable
from app.domain.game import Event, Game, Step
from app.domain.result import result_of

RESIGN = "resign"


class MatchReason(Reason):
    GAME_OVER = translatable("The game is over.")
    NOT_YOUR_TURN = translatable("It is not your turn.")
    ALREADY_RESIGNED = translatable("You have already resigned.")


@dataclass(frozen=True, slots=True)
class Resigned(Event):
    pass


class Position(NamedTuple):
    finished: bool
    to_move: tuple[int, ...]
    scores: tuple[int, ...]
    money: tuple[int, ...]
    winners: tuple[int, ...]
    legal_moves: Sequence[str]


def normalize_move(text: str) -> str:
    """Letter case and spacing carry no meaning in any notation."""
    return " ".join(text.lower().split())


class Match(NamedTuple):
    game: Game[Any, Any]
    state: Any
    # A resigned seat keeps its turns, which the server plays.
    resigned: frozenset[int] = frozenset()

    @property
    def to_move(self) -> tuple[int, ...]:
        return self.game.to_move(self.state)

    @property
    def finished(self) -> bool:
        return not self.to_move

    @property
    def occasion(self) -> str:
        return self.game.occasion(self.state)

    def legal_moves(self, seat: int) -> Sequence[str]:
        return self.game.legal_moves(self.state, seat) if seat in self.to_move else ()

    def view(self, seat: int | None) -> Any:
        return self.game.view(self.state, seat)

    def position(self, *seats: int, left_to_bot: Collection[int] = ()) -> Position:
        """The public position, with the legal moves of the given seats.

        `left_to_bot` are the seats that a bot held for their players at the end, as a record lists them.
        """
        to_move = self.to_move
        scores, money = standing = self.game.standing(self.state)
        winners = () if to_move else result_of(standing, self.resigned, left_to_bot).winners
        legal_moves = [move for seat in seats for move in self.legal_moves(seat)]
        return Position(not to_move, to_move, scores, money, winners, legal_moves)

    def play(self, seat: int, move: str, chance: Chance) -> tuple["Match", Step[Any]]:
        to_move = self.to_move
        if not to_move:
            raise OutOfTurn(MatchReason.GAME_OVER)
        if move == RESIGN:
            return self._resign(seat)
        if seat not in to_move:
            raise OutOfTurn(MatchReason.NOT_YOUR_TURN)
        step = self.game.play(self.state, seat, move, chance)
        return Match(self.game, step.state, self.resigned), step

    def stopped(self) -> "Match":
        """Ends the game where it stands, and scores it."""
        return self if self.finished else self._replace(state=self.game.stop(self.state))

    def _resign(self, seat: int) -> tuple["Match", Step[Any]]:
        if seat in self.resigned:
            raise Conflict(MatchReason.ALREADY_RESIGNED)
        resigned = self.resigned | {seat}
        seats_left = len(self.game.standing(self.state).scores) - len(resigned)
        state = self.state if seats_left > 1 else self.game.stop(self.state)
        return Match(self.game, state, resigned), Step(state, (Resigned(),), final=True)
