"""The bodies of the API's calls about tournaments. Their class names are in the OpenAPI document, and so are public."""

from datetime import datetime
from typing import Annotated, Any

from pydantic import AwareDatetime, BaseModel, Field
from pydantic.json_schema import SkipJsonSchema

from app.domain.tournaments.standings import TieBreak
from app.domain.tournaments.tournament import EventKind, Format, PlayerStatus, TournamentStatus
from app.web.api.schemas import Body, NewRoom


class NewTournament(NewRoom):
    """It takes every setting of a room, for its tables."""

    name: str
    seats: int = Field(alias="table_size")
    format: Annotated[Format, Field(strict=False)]
    rounds: int = Field(description="In a league, the number of games for each player.")
    public: bool = Field(default=False, description="Listed; otherwise only its link leads there.")
    divisions: int = Field(default=1, description="For a league.")
    promoted: int = Field(default=1, description="How many go up, and down, between two divisions after a season.")
    auto_start: SkipJsonSchema[bool] = False


class OfRound(Body):
    round: int | None = Field(default=None, description="Null for all unfinished games.")


class RoundExtension(OfRound):
    seconds: int


class ClosingDate(OfRound):
    closes_at: Annotated[AwareDatetime, Field(strict=False)] | None = Field(description="Null lifts it.")


class Substitution(Body):
    player: str
    substitute: str


class Person(BaseModel):
    id: str
    name: str


class TournamentPlayer(Person):
    status: PlayerStatus
    division: int


class TournamentTable(BaseModel):
    number: int
    round: int
    room: str | None = Field(description="A room's id, once that exists. A table that could not be played has none.")
    players: list[str] = Field(description="Their ids, by seat.")
    finished: bool
    places: list[int] = Field(description="By seat. Empty until it is finished, and if it has no result.")
    points: list[float]
    waiting_for: list[str] = Field(description="The ids of the players who are to move.")
    closes_at: datetime | None


class Bye(BaseModel):
    round: int
    player: str


class TournamentStanding(Person):
    rank: int = Field(description="Within the division.")
    points: float
    division: int
    games: int
    tie_breaks: dict[TieBreak, float] = Field(description="In the order in which they count.")


class TournamentEvent(BaseModel):
    kind: EventKind
    at: datetime
    facts: dict[str, Any]


class ListedTournament(BaseModel):
    id: str
    url: str
    name: str
    game: str
    format: Format
    status: TournamentStatus
    public: bool
    table_size: int
    rounds: int
    season: int
    divisions: int
    promoted: int
    organiser: Person
    created_at: datetime
    player_count: int
    winners: list[Person] = Field(description="Of the highest division, once it is finished.")


class Tournament(ListedTournament):
    settings: dict[str, Any] = Field(description="Those of its rooms.")
    players: list[TournamentPlayer]
    substitutes: list[Person] = Field(description="Those who have offered to take a player's place.")
    tables: list[TournamentTable]
    byes: list[Bye]
    standings: list[TournamentStanding] = Field(description="By division, the best first.")
    log: list[TournamentEvent] = Field(description="Oldest first.")


class TournamentList(BaseModel):
    items: list[ListedTournament]
    next: str | None = Field(description="Pass it as `cursor` for the next page.")
