"""Which games may be reviewed. Every use case of this package gets its game here."""

from app.domain.errors import Conflict, Invalid, Reason, translatable
from app.domain.room import User
from app.services.gameplay import history
from app.services.gameplay.history import Timeline
from app.services.runtime.context import AppContext
from app.storage.reviews.reviews import Subject

__all__ = ["ReviewReason", "Subject", "reviewable"]

# Three times as many as a long game of four players has.
MAX_UPLOADED_MOVES_TO_REVIEW = 3_000


class ReviewReason(Reason):
    REVIEW_TOO_EARLY = translatable("A game can be reviewed only once it is over.")
    TOO_LONG_TO_REVIEW = translatable("A record with more than {most} moves cannot be reviewed.")
    TOO_MANY_REVIEWS = translatable("{most} reviews are waiting already. Please try again later.")
    REVIEW_FAILED = translatable("This review could not be worked out. Please try again in a few minutes.")
    NOTHING_TO_PLAY = translatable("Nobody is to move there. Choose an earlier move.")
    SEAT_NOT_PLAYING = translatable("That seat has forfeited by then. Choose another, or an earlier move.")
    EDITION_NOT_HERE = translatable(
        "This site does not have the record’s edition, “{name}”, so only an admin can play on from it. "
        "You can still try any turn again."
    )
    NOT_ONE_DECISION = translatable("Only one decision can be tried. Start again to try another.")
    VERDICT_FAILED = translatable("The bot did not answer in time. Please try again.")


async def reviewable(ctx: AppContext, subject: Subject, user: User | None = None, seat: int | None = None) -> Timeline:
    """Returns the game as `seat` saw it; by default, as the user's own seat did."""
    if subject.is_upload:
        timeline = await history.of_upload(ctx, subject.id, seat)
        if timeline.last > MAX_UPLOADED_MOVES_TO_REVIEW:
            raise Invalid(ReviewReason.TOO_LONG_TO_REVIEW, most=MAX_UPLOADED_MOVES_TO_REVIEW)
        return timeline
    session = (await ctx.rooms.get_current(subject.id)).session
    # The second check catches a rewind while the history was being loaded.
    if session is not None and session.is_over:
        timeline = await history.of_room(ctx, user, subject.id, seat)
        if timeline.is_open:
            return timeline
    raise Conflict(ReviewReason.REVIEW_TOO_EARLY)
