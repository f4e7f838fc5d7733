"""What the organiser's forms on a tournament's page do."""

from datetime import UTC, datetime, tzinfo
from typing import Annotated
from zoneinfo import ZoneInfo

from fastapi import APIRouter, Form
from starlette.responses import Response

from app.domain.errors import Invalid
from app.services.tournaments import interventions, organising
from app.services.tournaments.errors import TournamentReason
from app.web.deferred_route import DeferredRoute
from app.web.forms import FormText
from app.web.pages.tournaments.tournament import act_in_tournament
from app.web.request_context import AdmittedRequest

router = APIRouter(prefix="/tournaments/{tournament_id}", route_class=DeferredRoute)

# 0 for all unfinished games.
RoundField = Annotated[int, Form(alias="round")]


@router.post("/start")
async def start(request_ctx: AdmittedRequest, tournament_id: str) -> Response:
    return await act_in_tournament(
        request_ctx, tournament_id, lambda: organising.start(request_ctx.app, request_ctx.player, tournament_id)
    )


@router.post("/cancel")
async def cancel(request_ctx: AdmittedRequest, tournament_id: str) -> Response:
    return await act_in_tournament(
        request_ctx, tournament_id, lambda: organising.cancel(request_ctx.app, request_ctx.player, tournament_id)
    )


@router.post("/seasons")
async def open_next_season(request_ctx: AdmittedRequest, tournament_id: str) -> Response:
    return await act_in_tournament(
        request_ctx,
        tournament_id,
        lambda: organising.open_next_season(request_ctx.app, request_ctx.player, tournament_id),
    )


@router.post("/extend")
async def extend(
    request_ctx: AdmittedRequest, tournament_id: str, seconds: Annotated[int, Form()], round_number: RoundField = 0
) -> Response:
    async def act() -> None:
        await interventions.extend(request_ctx.app, request_ctx.player, tournament_id, round_number or None, seconds)

    return await act_in_tournament(request_ctx, tournament_id, act)


@router.post("/closing-date")
async def set_closing_date(
    request_ctx: AdmittedRequest,
    tournament_id: str,
    round_number: RoundField = 0,
    date: FormText = "",
    zone: FormText = "",
    lift: Annotated[bool, Form()] = False,
) -> Response:
    async def act() -> None:
        moment = None if lift else _parse_date(date, zone)
        await interventions.set_closing_date(
            request_ctx.app, request_ctx.player, tournament_id, round_number or None, moment
        )

    return await act_in_tournament(request_ctx, tournament_id, act)


@router.post("/replace")
async def replace_player(
    request_ctx: AdmittedRequest, tournament_id: str, player: FormText, substitute: FormText
) -> Response:
    async def act() -> None:
        await interventions.replace_player(request_ctx.app, request_ctx.player, tournament_id, player, substitute)

    return await act_in_tournament(request_ctx, tournament_id, act)


def _parse_date(text: str, zone_name: str) -> datetime:
    """Without scripts the browser names no zone, and the page shows its dates in UTC."""
    try:
        zone: tzinfo = ZoneInfo(zone_name) if zone_name else UTC
        return datetime.fromisoformat(text).replace(tzinfo=zone)
    except (LookupError, OSError, ValueError):
        raise Invalid(TournamentReason.BAD_CLOSING_DATE) from None
