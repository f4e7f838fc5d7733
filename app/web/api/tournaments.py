"""Tournaments: organising, entering and following them."""

from fastapi import APIRouter, Request

from app.services.tournaments import entries, interventions, organising, viewing
from app.services.tournaments.organising import TournamentChoices
from app.services.tournaments.viewing import TournamentFilter
from app.web.api.auth import CurrentUser, OptionalUser
from app.web.api.serializers import choices_of
from app.web.api.tournament_schemas import (
    ClosingDate,
    NewTournament,
    RoundExtension,
    Substitution,
    Tournament,
    TournamentList,
)
from app.web.api.tournament_serializers import serialize_tournament, serialize_tournaments
from app.web.request_context import app_context_of

router = APIRouter(tags=["tournaments"])


@router.post("/tournaments", status_code=201)
async def create_tournament(request: Request, user: CurrentUser, body: NewTournament) -> Tournament:
    """The caller, an account, organises it and need not play."""
    choices = TournamentChoices(choices_of(body), body.format, body.rounds, body.divisions, body.promoted)
    return await _shown(request, await organising.create(app_context_of(request), user, choices))


@router.get("/tournaments")
async def list_public_tournaments(request: Request, _: OptionalUser, cursor: str | None = None) -> TournamentList:
    return await _list(request, TournamentFilter(public_only=True), cursor)


@router.get("/me/tournaments")
async def list_my_tournaments(request: Request, user: CurrentUser, cursor: str | None = None) -> TournamentList:
    """Those that the caller organises or has entered."""
    return await _list(request, TournamentFilter(user_id=user.id), cursor)


@router.get("/tournaments/{tournament_id}")
async def get_tournament(request: Request, _: OptionalUser, tournament_id: str) -> Tournament:
    return await _shown(request, tournament_id)


@router.post("/tournaments/{tournament_id}/join")
async def join_tournament(request: Request, user: CurrentUser, tournament_id: str) -> Tournament:
    """Joining again changes nothing."""
    await entries.join(app_context_of(request), user, tournament_id)
    return await _shown(request, tournament_id)


@router.post("/tournaments/{tournament_id}/withdraw")
async def withdraw_from_tournament(request: Request, user: CurrentUser, tournament_id: str) -> Tournament:
    """The caller's running games in it are then resigned."""
    await entries.withdraw(app_context_of(request), user, tournament_id)
    return await _shown(request, tournament_id)


@router.post("/tournaments/{tournament_id}/standby")
async def offer_to_substitute(request: Request, user: CurrentUser, tournament_id: str) -> Tournament:
    """Offers to take the place of a player who has not moved."""
    await entries.stand_by(app_context_of(request), user, tournament_id)
    return await _shown(request, tournament_id)


@router.post("/tournaments/{tournament_id}/start")
async def start_tournament(request: Request, user: CurrentUser, tournament_id: str) -> Tournament:
    """For the organiser. Its tables start by themselves from then on."""
    await organising.start(app_context_of(request), user, tournament_id)
    return await _shown(request, tournament_id)


@router.post("/tournaments/{tournament_id}/cancel")
async def cancel_tournament(request: Request, user: CurrentUser, tournament_id: str) -> Tournament:
    """For the organiser. Running games go on as ordinary games."""
    await organising.cancel(app_context_of(request), user, tournament_id)
    return await _shown(request, tournament_id)


@router.post("/tournaments/{tournament_id}/extend")
async def extend_round(request: Request, user: CurrentUser, tournament_id: str, body: RoundExtension) -> Tournament:
    """For the organiser. Adds time to the closing date and to the running turns."""
    await interventions.extend(app_context_of(request), user, tournament_id, body.round, body.seconds)
    return await _shown(request, tournament_id)


@router.post("/tournaments/{tournament_id}/closing-date")
async def set_closing_date(request: Request, user: CurrentUser, tournament_id: str, body: ClosingDate) -> Tournament:
    """For the organiser. Games that are unfinished then are scored as they stand."""
    await interventions.set_closing_date(app_context_of(request), user, tournament_id, body.round, body.closes_at)
    return await _shown(request, tournament_id)


@router.post("/tournaments/{tournament_id}/replace")
async def replace_player(request: Request, user: CurrentUser, tournament_id: str, body: Substitution) -> Tournament:
    """For the organiser; 409 once the player has made a move."""
    await interventions.replace_player(app_context_of(request), user, tournament_id, body.player, body.substitute)
    return await _shown(request, tournament_id)


@router.post("/tournaments/{tournament_id}/seasons")
async def open_next_season(request: Request, user: CurrentUser, tournament_id: str) -> Tournament:
    """For the organiser of a league that is over. Gives the new season, or the latest if there is a later one."""
    return await _shown(request, await organising.open_next_season(app_context_of(request), user, tournament_id))


@router.get("/tournaments/{tournament_id}/seasons")
async def list_seasons(
    request: Request, _: OptionalUser, tournament_id: str, cursor: str | None = None
) -> TournamentList:
    series_id = (await viewing.header(app_context_of(request), tournament_id)).series_id
    return await _list(request, TournamentFilter(series_id=series_id), cursor)


async def _shown(request: Request, tournament_id: str) -> Tournament:
    return serialize_tournament(request, await viewing.get(app_context_of(request), tournament_id, whole_log=True))


async def _list(request: Request, wanted: TournamentFilter, cursor: str | None) -> TournamentList:
    return serialize_tournaments(request, await viewing.page(app_context_of(request), wanted, cursor))
