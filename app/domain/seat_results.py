"""What a finished game adds to its players' archives and statistics, and to the hall of fame."""

from typing import NamedTuple

from app.domain.catalogue import house_rules_of
from app.domain.game import ScoreSheet
from app.domain.game_session import GameSession
from app.domain.history import newest_first
from app.domain.room import Room


class SeatResult(NamedTuple):
    place: int
    forfeited: bool
    out_of_time: bool
    score: int
    # The game was played to its end, and the seat's player stayed. Other scores would distort a mean.
    played_out: bool
    # The score may enter the hall of fame: people played it out on their own devices, by the rules as they ship.
    ranked: bool
    # A sole winner's points ahead of the best other score. Otherwise 0.
    margin: int
    sheet: ScoreSheet

    @property
    def best_character(self) -> int:
        return max((points for _, points in self.sheet.characters), default=0)


def seat_results(room: Room, session: GameSession) -> list[SeatResult]:
    """By seat. Empty unless the game has a result."""
    match, result = session.match, session.result
    if result is None:
        return []
    scores = match.game.standing(match.state).scores
    entries = reversed(list(newest_first(session.history, None)))
    played = [(entry.seat, event) for entry in entries if entry.seat is not None for event in entry.events]
    cut_short = session.table_status.adjudicated or len(match.resigned) >= len(scores) - 1
    as_shipped = room.setup.edition_file is None and not house_rules_of(room.setup)
    comparable = as_shipped and not (room.bot_seats or room.companion_seats or result.forfeited)
    first, second = result.ranking[:2]
    return [
        SeatResult(
            place=result.places[seat],
            forfeited=seat in result.forfeited,
            out_of_time=seat in session.out_of_time,
            score=scores[seat],
            played_out=not cut_short and seat not in result.forfeited,
            ranked=comparable and not cut_short,
            margin=max(0, scores[first] - scores[second]) if seat == first else 0,
            sheet=sheet,
        )
        for seat, sheet in enumerate(match.game.score_sheets(match.state, played))
    ]
