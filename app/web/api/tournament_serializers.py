"""Converts tournaments to the API's response schemas."""

from collections.abc import Sequence
from typing import Any

from starlette.requests import HTTPConnection

from app.domain.room import User
from app.domain.tournaments.standings import points_of
from app.domain.tournaments.tournament import Pairing, PlayerStatus, Tournament, TournamentEvent
from app.services.tournaments.viewing import TournamentPage, TournamentView
from app.web.api import tournament_schemas
from app.web.api.serializers import settings_of
from app.web.request_context import absolute_url

_SHOWN = ("id", "name", "game", "format", "status", "public", "table_size", "rounds", "season", "divisions", "promoted")


def serialize_tournament(connection: HTTPConnection, view: TournamentView) -> tournament_schemas.Tournament:
    tournament = view.tournament
    ids = {each.number: each.user.id for each in tournament.players}
    winners = [each.user for each in tournament.players if (each.division, each.rank) == (1, 1)]
    fields = _listed(connection, tournament, len(tournament.entered), winners) | {
        "settings": settings_of(connection, view.model_room),
        "players": [
            _person(each.user) | {"status": each.status, "division": each.division}
            for each in tournament.players
            if each.status is not PlayerStatus.STANDBY
        ],
        "substitutes": [_person(each.user) for each in tournament.substitutes],
        "tables": [_table(view, each, ids) for each in tournament.tables if not each.is_bye],
        "byes": [{"round": each.round, "player": ids[each.players[0]]} for each in tournament.tables if each.is_bye],
        "standings": [
            _person(row.player.user) | row._asdict() | {"division": row.player.division} for row in view.standings
        ],
        "log": [_event(each, ids) for each in reversed(view.log)],
    }
    return tournament_schemas.Tournament.model_validate(fields)


def serialize_tournaments(connection: HTTPConnection, page: TournamentPage) -> tournament_schemas.TournamentList:
    items = [
        _listed(connection, tournament, count, [user for division, user in winners if division == 1])
        for tournament, count, winners in page.items
    ]
    return tournament_schemas.TournamentList.model_validate({"items": items, "next": page.next})


def _listed(connection: HTTPConnection, tournament: Tournament, count: int, winners: Sequence[User]) -> dict[str, Any]:
    return {name: getattr(tournament, name) for name in _SHOWN} | {
        "url": absolute_url(connection, f"/tournaments/{tournament.id}"),
        "organiser": _person(tournament.organiser),
        "created_at": tournament.created_at,
        "player_count": count,
        "winners": [_person(each) for each in winners],
    }


def _table(view: TournamentView, table: Pairing, ids: dict[int, str]) -> dict[str, Any]:
    outcome, state = table.outcome, view.rooms.get(table.room_id or "")
    players = [ids[each] for each in table.players]
    return {
        "number": table.number,
        "round": table.round,
        "room": table.room_id,
        "players": players,
        "finished": outcome is not None,
        "places": outcome.places if outcome else [],
        "points": [points_of(outcome, seat) for seat in range(len(players))] if outcome else [],
        "waiting_for": [players[seat] for seat in state.awaited] if state else [],
        "closes_at": table.closes_at,
    }


def _event(event: TournamentEvent, ids: dict[int, str]) -> dict[str, Any]:
    people = {name: ids[event.facts[name]] for name in ("player", "substitute") if name in event.facts}
    return {"kind": event.kind, "at": event.at, "facts": {**event.facts, **people}}


def _person(user: User) -> dict[str, Any]:
    return {"id": user.id, "name": user.name}
