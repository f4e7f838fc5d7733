"""The API's request and response bodies. Their class names are in the OpenAPI document, and so are public."""

from datetime import datetime
from typing import Annotated, Any

from pydantic import BaseModel, ConfigDict, Field

from app.domain.log_entries import Motion
from app.domain.room import Status


class Body(BaseModel):
    model_config = ConfigDict(strict=True)


class TimeControl(Body):
    seconds: int = Field(description="Each player's time for the whole game: from 1 minute to 6 hours.")
    increment: int = Field(default=0, description="The seconds that a player gains after each turn: up to 600.")


class NewRoom(Body):
    game: str
    seats: int
    name: str | None = None
    edition: str | None = Field(default=None, description="An id from `GET /editions`. Default: the game's first.")
    variant: str | None = None
    options: dict[str, Any] | None = None
    public: bool = Field(default=False, description="Listed in the lobby; otherwise only its link leads there.")
    rated: bool = Field(default=False, description="It counts for ratings, and starts only with accounts.")
    turn_seconds: int | None = Field(default=None, description="The time for a turn: from 10 seconds to 14 days.")
    time_control: TimeControl | None = Field(default=None, description="A game clock. Whoever runs out loses.")
    auto_start: bool = Field(default=False, description="It starts by itself when it is full.")


class Holiday(Body):
    days: int


class AtSeat(Body):
    seat: int


class NewBot(Body):
    level: str = Field(description="`easy`, `normal`, `hard`, `expert` or `random`.")


class AtSeq(Body):
    seq: int = Field(description="The `seq` of the room as the caller last saw it.")


class Move(AtSeq):
    move: str | Annotated[list[str], Field(fail_fast=True)] = Field(
        description="One move, or several to be played all or nothing."
    )


class Problem(BaseModel):
    title: str
    status: int
    code: str = Field(description="Stable, for programs.")
    detail: str = Field(description="For people.")


class Seat(BaseModel):
    seat: int
    name: str
    bot: str | None = Field(description="A bot's level; null for a person.")
    guest: bool


class LogEntry(BaseModel):
    seq: int
    seat: int | None = Field(description="Null for a note about the whole table.")
    move: str | None = Field(description="Null where it would tell a secret, or the entry is no move.")
    events: list[dict[str, Any]] = Field(description="Each has a `kind`.")


class ListedRoom(BaseModel):
    id: str
    url: str
    name: str | None
    game: str
    edition: str
    options: dict[str, Any] = Field(description="The game's choices, and the house rules.")
    variant: str
    public: bool
    status: Status
    created_at: datetime
    seat_count: int
    seats: list[Seat]
    my_seat: int | None
    host_seat: int | None
    to_move: list[int]
    rated: bool
    turn_seconds: int | None
    time_control: TimeControl | None = None
    auto_start: bool
    deadlines: list[datetime | None] = Field(description="By seat: when its time runs out. Empty before the start.")
    tournament: str | None = Field(default=None, description="The id of the tournament that it is a table of.")
    paused: bool = Field(description="By agreement, by an admin, or because bots hold every person's seat.")


class Proposal(BaseModel):
    to: Motion
    agreed: list[int]


class Room(ListedRoom):
    away: list[int] = Field(description="Seats that a bot holds until their players return.")
    consent_needed: list[int] = Field(default=[], description="Seats that have yet to agree to changed settings.")
    proposal: Proposal | None
    holidays_left: int
    on_holiday: bool = Field(default=False, description="Whether a holiday stops the caller's clock now.")
    seq: int
    view: dict[str, Any] | None
    log: list[LogEntry] = Field(description="The latest entries, oldest first.")
    resigned: list[int]
    out_of_time: list[int] = Field(default=[], description="The seats in `resigned` whose game clock ran out.")
    time_left: list[float] = Field(default=[], description="By seat: the seconds on its game clock, if there is one.")
    can_undo: bool
    finished: bool = False
    scores: list[int] = []
    money: list[int] = []
    winners: list[int] = []
    places: list[int] = Field(default=[], description="By seat, from 1. Empty unless the game is finished.")
    legal_moves: list[str] = []


class RoomList(BaseModel):
    items: list[ListedRoom]
    next: str | None = Field(description="Pass it as `cursor` for the next page.")


class Edition(BaseModel):
    id: str
    game: str
    name: str
    rated: bool = Field(description="Whether a room with it may be rated.")


class EditionList(BaseModel):
    items: list[Edition]


class NewGuest(Body):
    name: str
    invitation_code: str | None = Field(default=None, description="For a server that has one.")


class Credentials(Body):
    name: str
    password: str


class NewAccount(NewGuest, Credentials):
    pass


class MeChanges(Body):
    name: str | None = None
    private: bool | None = Field(default=None, description="Hides the profile, and whether the player is online.")
    email: str | None = Field(
        default=None, description="A new address gets a mail with a link to confirm it. Null or empty removes it."
    )
    password: str = Field(default="", description="The present one. An account needs it to give a new address.")


class Session(BaseModel):
    id: str
    name: str
    token: str


class Me(BaseModel):
    id: str
    name: str
    account: bool = Field(description="False for a guest.")
    admin: bool
    private: bool = Field(default=False, description="Whether the profile is private.")
    email: str | None = Field(description="The address that has been confirmed.")
    unconfirmed_email: str | None = Field(description="A new address whose link has not been followed yet.")
