"""The page for trying a decision again. It is a table whose moves are posted, with all earlier ones, and not stored."""

from typing import Annotated

from fastapi import APIRouter, Form
from markupsafe import Markup
from starlette.responses import HTMLResponse, Response

from app.services.gameplay.history import Timeline
from app.services.reviews import try_again
from app.services.reviews.games import Subject, reviewable
from app.services.reviews.try_again import Attempt
from app.services.runtime.rate_limits import Rate
from app.web.deferred_route import DeferredRoute
from app.web.games.presenter import MOVE_SEPARATOR, QUEUE_SEPARATOR
from app.web.games.registry import PRESENTERS
from app.web.pages.gameplay.moves import UNDO
from app.web.pages.reviews.subjects import OF_ROOM, OF_UPLOAD, RequestedSubject, review_path, title_of
from app.web.rendering.boards import load_board
from app.web.rendering.review import advice_in_hindsight
from app.web.rendering.room_renderer import RoomRenderer
from app.web.request_context import AdmittedRequest, RequestContext

PARTS = "reviews/verdict.html"
_CLICK_SEPARATOR = "/"

router = APIRouter(route_class=DeferredRoute)


@router.get(OF_ROOM + "/try/{number}")
@router.get(OF_UPLOAD + "/try/{number}")
async def show_attempt(request_ctx: AdmittedRequest, subject: RequestedSubject, number: int) -> Response:
    timeline = await _timeline(request_ctx, subject)
    attempt, setup = try_again.attempt(timeline, number), timeline.room.setup
    presenter, board = PRESENTERS[setup.game], await load_board(request_ctx.app, request_ctx.renderer, setup)
    return request_ctx.page(
        presenter.table_template,
        frame="reviews/try_again.html",
        view=attempt.now,
        own_seat=attempt.now.my_seat,
        orders=None,
        game_id=setup.game,
        title=title_of(request_ctx.renderer, subject, timeline),
        game_title=presenter.title,
        path=f"{review_path(subject)}/try/{number}",
        back=_way_back(subject, attempt, number),
        regions=_regions(request_ctx, attempt, []),
        **board,
    )


@router.post(OF_ROOM + "/try/{number}")
@router.post(OF_UPLOAD + "/try/{number}")
async def try_move(
    request_ctx: AdmittedRequest,
    subject: RequestedSubject,
    number: int,
    move: Annotated[str, Form()],
    tried: str = "",
) -> Response:
    timeline = await _timeline(request_ctx, subject)
    clicks = [each for each in tried.split(_CLICK_SEPARATOR) if each]
    # Moves that would wait for a rival's answer belong to the next decision.
    clicks = clicks[:-1] if move == UNDO else [*clicks, move.partition(QUEUE_SEPARATOR)[0]]
    attempt = try_again.attempt(timeline, number, [click.split(MOVE_SEPARATOR) for click in clicks])
    await load_board(request_ctx.app, request_ctx.renderer, timeline.room.setup)
    regions = _regions(request_ctx, attempt, clicks)
    if attempt.is_complete:
        regions["prompt"] = await _verdict(request_ctx, subject, timeline, number, attempt)
    return HTMLResponse("".join(regions.values()))


async def _timeline(request_ctx: RequestContext, subject: Subject) -> Timeline:
    request_ctx.app.limits.spend(Rate.HISTORY_STEPS_PER_IP, request_ctx.ip)
    return await reviewable(request_ctx.app, subject)


def _regions(request_ctx: RequestContext, attempt: Attempt, clicks: list[str]) -> dict[str, Markup]:
    regions = RoomRenderer(request_ctx.renderer).render_all(attempt.now)
    tried = request_ctx.renderer.macro(PARTS, "tried", _CLICK_SEPARATOR.join(clicks))
    on_live_tables = ("seat-menu", "table-status", "clock", "spectators", "page-seq")
    return {name: markup for name, markup in regions.items() if name not in on_live_tables} | {"tried": tried}


async def _verdict(
    request_ctx: RequestContext, subject: Subject, timeline: Timeline, number: int, attempt: Attempt
) -> Markup:
    outcome = await try_again.outcome_of(request_ctx.app, timeline, number, attempt.moves, request_ctx.ip)
    advice = advice_in_hindsight(request_ctx.renderer, timeline, number, outcome.verdict.best, attempt.moves)
    again, back = f"{review_path(subject)}/try/{number}", _way_back(subject, attempt, number)
    is_best = outcome.verdict.best == attempt.moves
    return request_ctx.renderer.macro(PARTS, "verdict", outcome, is_best, advice, again, back)


def _way_back(subject: Subject, attempt: Attempt, number: int) -> str:
    return f"{review_path(subject)}/{number - 1}?seat={attempt.now.my_seat}"
