"""Players' archives and statistics, and the hall of fame. The schemas' class names are public."""

from datetime import datetime
from typing import Annotated

from fastapi import APIRouter, Depends, Query, Request
from pydantic import BaseModel, Field
from starlette.responses import Response, StreamingResponse

from app.services import params
from app.services.statistics import archive, hall_of_fame, player_stats
from app.services.statistics.archive import ArchiveFilter
from app.web.api.auth import OptionalUser
from app.web.downloads import archive_download
from app.web.request_context import app_context_of, client_ip

router = APIRouter(tags=["statistics"])


class ArchivedSeat(BaseModel):
    name: str
    player_id: str | None = Field(description="Null for a player without a profile.")
    bot: str | None
    place: int
    score: int
    forfeited: bool
    out_of_time: bool = Field(description="The seat forfeited because its game clock ran out.")


class ArchivedGame(BaseModel):
    room_id: str | None = Field(description="Null for an unlisted room in which the caller had no seat.")
    game: str
    edition: str
    rated: bool
    ended_at: datetime
    seats: list[ArchivedSeat]
    seat: int = Field(description="The seat of the archive's player.")
    accuracy: float | None = Field(description="That seat's, from 0 to 100, once the game has been reviewed.")


class Archive(BaseModel):
    items: list[ArchivedGame]
    total: int
    next: str | None = Field(description="Pass it as `cursor` for the next page.")


class Totals(BaseModel):
    games: int
    wins: int
    mean_score: float | None = Field(description="Scores count only from games that the player played to the end.")
    best_score: int | None


class TotalsByCount(Totals):
    seats: int
    by_seat: list[Totals]


class HeadToHead(BaseModel):
    player_id: str | None
    name: str | None = Field(description="Null for bots, which are counted by level.")
    bot: str | None
    ahead: int
    level: int
    behind: int


class FavouriteCharacter(BaseModel):
    name: str
    games: int
    wins: int
    mean_points: float


class PlayerStatistics(Totals):
    game: str
    edition: str | None
    by_count: list[TotalsByCount]
    head_to_head: list[HeadToHead]
    scores: list[int] = Field(description="Oldest first. This field and those below cover the latest 200 games.")
    mean_points: dict[str, float] = Field(description="By source.")
    characters: list[FavouriteCharacter]
    accuracies: list[float]


class RecordHolder(BaseModel):
    player_id: str
    name: str
    value: int
    room_id: str | None = Field(description="Null, as is `ended_at`, unless the room is public or the caller's own.")
    ended_at: datetime | None


class SiteRecord(BaseModel):
    kind: str = Field(description="`score`, `margin`, `best_character` or `rated_wins`.")
    seats: int | None
    holders: list[RecordHolder]


class HallOfFame(BaseModel):
    items: list[SiteRecord]


async def _filter(
    game: str = "",
    edition: str = "",
    opponent: Annotated[str, Query(description="A name, a player’s id, or `bot:LEVEL`.")] = "",
    first_day: Annotated[str, Query(alias="from", description="A day in UTC, such as `2025-03-31`.")] = "",
    to: Annotated[str, Query(description="The last day that is included.")] = "",
    result: Annotated[str, Query(description="`won`, `lost` or `forfeited`.")] = "",
) -> ArchiveFilter:
    given = {"game": game, "edition": edition, "opponent": opponent, "from": first_day, "to": to, "result": result}
    return archive.parse_filter(given)


Wanted = Annotated[ArchiveFilter, Depends(_filter)]


@router.get("/players/{user_id}/games")
async def list_player_games(
    request: Request, user: OptionalUser, user_id: str, wanted: Wanted, cursor: str | None = None
) -> Archive:
    """Finished games, newest first. 403 for a private profile."""
    ctx, number = app_context_of(request), params.parse_int("cursor", cursor or "1")
    found = await archive.page(ctx, user, await archive.owner(ctx, user, user_id), wanted, number)
    items = [_archived_game(each) for each in found.games]
    return Archive(items=items, total=found.total, next=str(number + 1) if found.has_more else None)


@router.get(
    "/players/{user_id}/games.zip",
    response_class=StreamingResponse,
    responses={200: {"content": {"application/zip": {"schema": {"type": "string", "format": "binary"}}}}},
)
async def download_player_games(request: Request, user: OptionalUser, user_id: str, wanted: Wanted) -> Response:
    """A record for each of these games whose room is public or the caller's own."""
    ctx = app_context_of(request)
    player = await archive.owner(ctx, user, user_id)
    return archive_download(await archive.download(ctx, user, player, wanted, client_ip(request)), user_id)


@router.get("/players/{user_id}/statistics")
async def get_player_statistics(
    request: Request, user: OptionalUser, user_id: str, game: str = "", edition: str = ""
) -> PlayerStatistics:
    """By default for the player's most played game, in all editions. 403 for a private profile."""
    ctx = app_context_of(request)
    stats = await player_stats.of_player(ctx, user, await archive.owner(ctx, user, user_id), game, edition)
    by_count = [
        TotalsByCount(
            **dict(_totals(tally)),
            seats=seats,
            by_seat=[_totals(stats.by_seat.get((seats, seat), player_stats.Tally())) for seat in range(seats)],
        )
        for seats, tally in stats.by_count.items()
    ]
    return PlayerStatistics(
        **dict(_totals(stats.total)),
        game=stats.game,
        edition=stats.edition,
        by_count=by_count,
        head_to_head=[HeadToHead(**each._asdict()) for each in stats.rivals],
        scores=list(stats.scores),
        mean_points=dict(stats.mean_points),
        characters=[FavouriteCharacter(**each._asdict()) for each in stats.characters],
        accuracies=list(stats.accuracies),
    )


@router.get("/hall-of-fame/{game}")
async def get_hall_of_fame(request: Request, user: OptionalUser, game: str) -> HallOfFame:
    """The site's records. Those that nobody holds yet are left out."""
    hall = await hall_of_fame.of_game(app_context_of(request), user, game)
    categories = [
        (category.value, seats, holders)
        for seats, each in hall.categories.items()
        for category, holders in each.items()
    ]
    items = [
        SiteRecord(kind=kind, seats=seats, holders=[RecordHolder(**each._asdict()) for each in holders])
        for kind, seats, holders in [*categories, ("rated_wins", None, hall.rated_wins)]
        if holders
    ]
    return HallOfFame(items=items)


def _totals(tally: player_stats.Tally) -> Totals:
    return Totals(games=tally.games, wins=tally.wins, mean_score=tally.mean_score, best_score=tally.best_score)


def _archived_game(found: archive.ArchivedGame) -> ArchivedGame:
    seats = [
        ArchivedSeat(
            name=each.user.name,
            player_id=each.user.id if each.has_profile else None,
            bot=each.user.bot,
            place=each.place,
            score=each.score,
            forfeited=each.forfeited,
            out_of_time=each.out_of_time,
        )
        for each in found.seats
    ]
    return ArchivedGame(
        room_id=found.room.id if found.room else None,
        game=found.game,
        edition=found.edition,
        rated=found.rated,
        ended_at=found.ended_at,
        seats=seats,
        seat=found.own.seat,
        accuracy=found.accuracy,
    )
