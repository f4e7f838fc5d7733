"""A review's page, which is the history's with a panel beside the board, and playing on from one of its moves."""

from typing import Annotated

from fastapi import APIRouter, Form
from markupsafe import Markup
from starlette.responses import HTMLResponse, Response

from app.domain.review import Review
from app.services.bots.seating import OFFERED_LEVELS
from app.services.gameplay.history import Timeline
from app.services.reviews import forks, requests
from app.services.reviews.games import Subject, reviewable
from app.services.reviews.requests import Progress
from app.services.runtime.rate_limits import Rate
from app.web.deferred_route import DeferredRoute
from app.web.games.registry import PRESENTERS
from app.web.pages.gameplay.history import history_page, step_regions
from app.web.pages.reviews.subjects import OF_ROOM, OF_UPLOAD, RequestedSubject, review_path, table_path, title_of
from app.web.rendering.review import GRADES, chance_chart, turn_card
from app.web.request_context import AdmittedRequest, RequestContext, wants_fragment

PANEL = "reviews/panel.html"

router = APIRouter(route_class=DeferredRoute)


@router.get(OF_ROOM)
@router.get(OF_UPLOAD)
@router.get(OF_ROOM + "/{move}")
@router.get(OF_UPLOAD + "/{move}")
async def show_review(
    request_ctx: AdmittedRequest,
    subject: RequestedSubject,
    move: int | None = None,
    seat: int | None = None,
    shown: int | None = None,
) -> Response:
    request_ctx.app.limits.spend(Rate.HISTORY_STEPS_PER_IP, request_ctx.ip)
    timeline = await reviewable(request_ctx.app, subject, request_ctx.user, seat)
    review = await requests.request(request_ctx.app, subject, timeline, request_ctx.ip)
    if isinstance(review, Progress):
        return _progress(request_ctx, subject, timeline, review)
    if not wants_fragment(request_ctx.connection):
        return await _page(request_ctx, subject, timeline, review, move)
    if move is None or shown is None:
        # This request is a poll from the progress page.
        return Response(headers={"HX-Refresh": "true"})
    card = _card(request_ctx, subject, timeline, review, move)
    return HTMLResponse("".join([await step_regions(request_ctx, timeline, shown, move), card]))


@router.post(OF_ROOM + "/play")
@router.post(OF_UPLOAD + "/play")
async def play_on(
    request_ctx: AdmittedRequest,
    subject: RequestedSubject,
    move: Annotated[int, Form()],
    seat: Annotated[int, Form()],
    level: Annotated[str, Form()],
) -> Response:
    timeline = await reviewable(request_ctx.app, subject)
    async with request_ctx.user_or_new_guest(request_ctx.renderer.gettext("Guest")) as user:
        room_id = await forks.play_on(request_ctx.app, user, subject, timeline, move, seat, level)
    return request_ctx.redirect(f"/rooms/{room_id}")


def _progress(request_ctx: RequestContext, subject: Subject, timeline: Timeline, progress: Progress) -> Response:
    region = request_ctx.renderer.macro(PANEL, "progress", progress)
    if wants_fragment(request_ctx.connection):
        return HTMLResponse(region)
    return request_ctx.page(
        "reviews/progress.html",
        progress=region,
        title=title_of(request_ctx.renderer, subject, timeline),
        game_id=timeline.room.setup.game,
        game_title=PRESENTERS[timeline.room.setup.game].title,
        history=review_path(subject).removesuffix("/review") + ("/0" if subject.is_upload else "/history/0"),
    )


async def _page(
    request_ctx: RequestContext, subject: Subject, timeline: Timeline, review: Review, move: int | None
) -> Response:
    """Without a move, the page opens at the costliest turn of the viewer's seat."""
    seats = sorted(range(review.seat_count), key=lambda seat: seat != timeline.seat)
    if move is None:
        worst = next((turn for seat in seats for turn in review.key_turns(seat)), None)
        move, timeline = (worst.decision[0] - 1, timeline.seen_by(worst.seat)) if worst else (0, timeline)
    return await history_page(
        request_ctx,
        timeline,
        move,
        title_of(request_ctx.renderer, subject, timeline),
        review_path(subject),
        table_path(subject),
        "reviews/review.html",
        review=review,
        seats=seats,
        grades=GRADES,
        chart=chance_chart(review, timeline),
        card=_card(request_ctx, subject, timeline, review, move),
        levels=OFFERED_LEVELS,
    )


def _card(request_ctx: RequestContext, subject: Subject, timeline: Timeline, review: Review, move: int) -> Markup:
    """Describes the turn that comes next on the board."""
    turn = review.turn_of(move + 1) if move < timeline.last else None
    card = turn_card(request_ctx.renderer, timeline, turn) if turn and turn.cost else None
    can_play_on = bool(timeline.after(move).to_move)
    return request_ctx.renderer.macro(
        PANEL, "turn_card", review_path(subject), timeline.room.names, move, can_play_on, turn, card, GRADES
    )
