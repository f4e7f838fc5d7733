"""The review of a finished game."""

from fastapi import APIRouter, Request
from pydantic import BaseModel, Field
from starlette.responses import JSONResponse, Response

from app.services.reviews import requests
from app.services.reviews.games import Subject, reviewable
from app.services.reviews.requests import Progress
from app.web.api.auth import OptionalUser
from app.web.rendering.review import GameReview
from app.web.request_context import app_context_of, client_ip

router = APIRouter(tags=["rooms"])


class ReviewProgress(BaseModel):
    progress: float = Field(description="From 0 to 1")


@router.get(
    "/rooms/{room_id}/review",
    response_model=GameReview,
    responses={202: {"model": ReviewProgress, "description": "The review is being worked out"}},
)
async def get_review(request: Request, _: OptionalUser, room_id: str) -> GameReview | Response:
    """409 until the game is over. The first call starts the review; call again until the answer is no longer 202."""
    ctx, subject = app_context_of(request), Subject(room_id)
    review = await requests.request(ctx, subject, await reviewable(ctx, subject), client_ip(request))
    if isinstance(review, Progress):
        return JSONResponse(ReviewProgress(progress=round(review.done, 2)).model_dump(), 202, {"Retry-After": "1"})
    return GameReview.of(review)
