"""A review as JSON, and the parts of its page: the chart, and the turn that the board shows."""

from collections.abc import Sequence
from itertools import islice
from typing import NamedTuple

from pydantic import BaseModel, Field

from app.domain.errors import translatable
from app.domain.review import Grade, Review, ReviewedTurn
from app.services.gameplay.history import Timeline
from app.web.games.presenter import LogLine, condense
from app.web.games.registry import PRESENTERS
from app.web.rendering.advice import Advice, advice_for
from app.web.rendering.table_log import event_line
from app.web.rendering.templates import Renderer

GRADES = {
    Grade.BLUNDER: translatable("Blunder"),
    Grade.MISTAKE: translatable("Mistake"),
    Grade.INACCURACY: translatable("Inaccuracy"),
    None: translatable("Small slip"),
}


class TurnReview(BaseModel):
    move: int = Field(description="The number of the turn's first move in the record, from 1")
    seat: int
    chances: list[float] = Field(description="Each seat's chance to win before the turn")
    loss: float = Field(description="The chance that the mover gave away")
    luck: float = Field(description="The chance that the mover's draws gave, or took")
    best: list[str] = Field(description="The moves that the bot prefers, from the start of the turn")


class SeatReview(BaseModel):
    accuracy: float = Field(description="From 0 to 100")
    luck: float = Field(description="The sum over the seat's turns")


class GameReview(BaseModel):
    turns: list[TurnReview]
    seats: list[SeatReview]

    @staticmethod
    def of(review: Review) -> "GameReview":
        turns, seats = ([each._asdict() for each in part] for part in (review.turns, review.seats))
        return GameReview.model_validate({"turns": turns, "seats": seats})


class ChanceChart(NamedTuple):
    """Positions are in percent, so that the chart takes any shape."""

    # By seat: a polyline's points.
    lines: list[str]
    # Each turn's first position, and the seats' chances there.
    chances: list[tuple[int, Sequence[float]]]
    # Each key turn, with its x and y.
    dots: list[tuple[ReviewedTurn, float, float]]


class TurnCard(NamedTuple):
    turn: ReviewedTurn
    played: list[LogLine]
    advice: Advice


def chance_chart(review: Review, timeline: Timeline) -> ChanceChart:
    def x_of(move: int) -> float:
        return round(100 * move / max(1, timeline.last), 1)

    def y_of(chance: float) -> float:
        return round(100 * (1 - chance), 1)

    seats = range(review.seat_count)
    rows: list[tuple[int, Sequence[float]]] = [(turn.move - 1, turn.chances) for turn in review.turns]
    if result := timeline.after(timeline.last).result:
        rows.append((timeline.last, [(seat in result.winners) / len(result.winners) for seat in seats]))
    lines = [" ".join(f"{x_of(move)},{y_of(chances[seat])}" for move, chances in rows) for seat in seats]
    key_turns = [turn for seat in seats for turn in review.key_turns(seat)]
    return ChanceChart(lines, rows, [(turn, x_of(turn.move - 1), y_of(turn.chances[turn.seat])) for turn in key_turns])


def turn_card(renderer: Renderer, timeline: Timeline, turn: ReviewedTurn) -> TurnCard:
    """For a turn in which the bot prefers other moves."""
    first, last = turn.decision
    moves = [played.move for played in timeline.record.moves[first - 1 : last]]
    played = _played(renderer, timeline.seen_by(turn.seat), first, moves)
    return TurnCard(turn, played, advice_in_hindsight(renderer, timeline, first, turn.better, moves))


def _played(renderer: Renderer, timeline: Timeline, first: int, moves: Sequence[str]) -> list[LogLine]:
    room, last = timeline.room, first + len(moves) - 1
    presenter = PRESENTERS[room.setup.game]
    narrator = presenter.narrator(room.setup).with_names(room.names)
    entries = reversed(list(islice(timeline.after(last).log(), len(moves))))
    own = [part for entry in entries for part in narrator.split_by_seat(entry) if part.seat == timeline.seat]
    lines = condense(line for part in own for event in part.events if (line := event_line(renderer, narrator, event)))
    # The log leaves some single moves out, or keeps them secret.
    if lines and (len(moves) > 1 or timeline.after(last).as_spectator().latest == timeline.after(last).latest):
        return lines
    return presenter.describe_hint(renderer, timeline.after(first - 1).game_view(), moves)


def advice_in_hindsight(
    renderer: Renderer, timeline: Timeline, move: int, best: Sequence[str], played: Sequence[str]
) -> Advice:
    seat = timeline.seat_of_move(move)
    views = [timeline.seen_by(each).after(move - 1) for each in range(timeline.room.setup.seats)]
    rivals = [view.game_view() for view in views if view.my_seat != seat]
    return advice_for(renderer, views[seat], best, played, rivals)
