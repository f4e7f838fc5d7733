"""`murano review`: reviews a game record, finished or not."""

from pathlib import Path

from tqdm import tqdm

from app.bots.review import review_turns
from app.commands.replay import load_record, printable
from app.domain.record import Record, replay
from app.domain.review import Review, ReviewedTurn
from app.services.gameplay.history import Timeline, of_record
from app.web.i18n.languages import ENGLISH
from app.web.rendering.review import GRADES, GameReview, turn_card
from app.web.rendering.templates import renderer_for


def review_file(path: Path, as_json: bool, edition: str | None = None) -> None:
    record = load_record(path, edition)
    review = _review(record)
    if as_json:
        print(GameReview.of(review).model_dump_json())
    else:
        _print_review(of_record(record), review)


def _review(record: Record) -> Review:
    start = next(matches := replay(record))
    # An illegal move is reported before the long work begins.
    for _ in matches:
        pass
    turns: list[ReviewedTurn] = []
    with tqdm(total=len(record.moves), unit="move", leave=False, disable=None) as progress:
        for piece in review_turns(start, record):
            turns += piece.turns
            progress.update(piece.moves_done - progress.n)
    return Review(record.setup.seats, tuple(turns))


def _print_review(timeline: Timeline, review: Review) -> None:
    for seat, summary in enumerate(review.seats):
        name = printable(timeline.room.names[seat])
        print(f"{name}: accuracy {summary.accuracy:.0f}, luck {summary.luck:+.0%}, given away {summary.loss:.0%}")
        for turn in review.key_turns(seat):
            _, played, advice = turn_card(renderer_for(ENGLISH), timeline, turn)
            print(f"  Move {turn.decision[0]}: {GRADES[turn.grade]}, {turn.loss:.0%} and {turn.points:.0f} points")
            print("    Played:", printable(" ".join([*(line.text for line in played), *advice.drawbacks])))
            print("    Better:", printable(" ".join([*(line.text for line in advice.steps), *advice.merits])))
