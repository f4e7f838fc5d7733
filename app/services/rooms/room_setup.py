"""Creating a room, changing its settings and starting its game."""

from collections.abc import Awaitable, Callable, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass, field, replace
from datetime import datetime
from functools import cache, partial
from typing import Any

from pydantic import TypeAdapter

from app.domain import terms
from app.domain.catalogue import (
    EDITION_FORMATS,
    edition_file_of,
    game_for,
    game_named,
    house_rules_of,
    new_setup,
    with_seat_count,
)
from app.domain.editions.file import EditionSource
from app.domain.errors import Conflict, Refusal
from app.domain.game import Setup
from app.domain.game_clock import TimeControl
from app.domain.game_session import GameSession
from app.domain.pace import require_valid_timing
from app.domain.room import Room, Seat, Status, User
from app.domain.viewer import Viewer
from app.services.editions import site_editions
from app.services.editions.site_editions import SiteEditionReason
from app.services.errors import CommonReason, StorageDown
from app.services.rooms import quotas, viewing
from app.services.rooms.permissions import require_host, require_open, require_player, require_seat
from app.services.runtime.commit import RoomChange, commit
from app.services.runtime.context import AppContext
from app.services.runtime.rate_limits import Rate
from app.services.runtime.room_view import RoomView
from app.services.text import MAX_ROOM_NAME_LENGTH, clean_name
from app.services.tokens import new_id
from app.storage.database import Connection
from app.storage.rooms import rooms


@dataclass(frozen=True, slots=True)
class RoomChoices:
    """What a host decides."""

    game: str
    seats: int
    name: str = ""
    variant: str | None = None
    public: bool = False
    options: Mapping[str, object] = field(default_factory=dict)
    rated: bool = False
    turn_seconds: int | None = None
    auto_start: bool = False
    # An id, or a file. `with_site_edition` turns the id of one of the site's editions into its file.
    edition: EditionSource | None = None
    time_control: TimeControl | None = None

    @staticmethod
    def of(room: Room) -> "RoomChoices":
        return RoomChoices(
            game=room.setup.game,
            seats=room.setup.seats,
            name=room.name,
            variant=room.setup.variant,
            public=room.public,
            options=room.setup.options,
            rated=room.rated,
            turn_seconds=room.turn_seconds,
            auto_start=room.auto_start,
            edition=room.setup.source,
            time_control=room.time_control,
        )

    @staticmethod
    def from_json(stored: Mapping[str, Any]) -> "RoomChoices":
        return _choices_adapter().validate_python(stored)

    def as_json(self) -> Mapping[str, Any]:
        stored: Mapping[str, Any] = _choices_adapter().dump_python(self, mode="json")
        return stored

    @property
    def setup(self) -> Setup:
        return new_setup(self.game, self.seats, edition=self.edition, variant=self.variant, options=self.options)

    def new_room(self, seats: tuple[Seat, ...], now: datetime) -> Room:
        """The first seat is the host's."""
        setup = self.setup
        game_for(setup)
        require_valid_timing(self.turn_seconds, self.time_control)
        if self.rated and any(seat.user.bot for seat in seats):
            raise Conflict(CommonReason.RATED_HAS_NO_BOTS)
        if self.rated and house_rules_of(setup):
            raise Conflict(CommonReason.RATED_HAS_NO_HOUSE_RULES)
        if self.rated and any(seat.user.companion_of for seat in seats):
            raise Conflict(CommonReason.RATED_HAS_NO_COMPANIONS)
        name = clean_name(self.name, MAX_ROOM_NAME_LENGTH) if self.name.strip() else ""
        room = Room(new_id(), name, setup, self.public, seats[0].user.id, now, seats, time_control=self.time_control)
        return replace(room, rated=self.rated, turn_seconds=self.turn_seconds, auto_start=self.auto_start)


@cache
def _choices_adapter() -> TypeAdapter[RoomChoices]:
    return TypeAdapter(RoomChoices)


async def with_site_edition(ctx: AppContext, choices: RoomChoices, before: Room | None = None) -> RoomChoices:
    """Pins the choices to the newest version of the edition that they name, and refuses what the site does not offer.

    A room that exists (`before`) keeps its version, and stays rated, whatever admins have changed since.
    """
    game = game_named(choices.game)
    if game.id not in EDITION_FORMATS:
        return choices
    kept = edition_file_of(before.setup) if before and before.setup.game == game.id else None
    if kept and choices.edition == kept.id:
        file = kept
    elif isinstance(choices.edition, str):
        file = await site_editions.file_for_room(ctx, game.id, choices.edition)
    else:
        file = EDITION_FORMATS[game.id].file(choices.setup.source)
    stays_rated = before is not None and before.rated and file == kept
    if choices.rated and not stays_rated and not await site_editions.counts_for_ratings(ctx, file):
        raise Conflict(SiteEditionReason.EDITION_NOT_RATED, name=file.name)
    return replace(choices, edition=replace(choices, edition=file).setup.source)


async def create(
    ctx: AppContext,
    host: User,
    choices: RoomChoices,
    companions: Sequence[User] = (),
    also: Callable[[Connection, Room], Awaitable[None]] | None = None,
) -> RoomView:
    """`also` writes more in the same transaction."""
    choices = await with_site_edition(ctx, choices)
    room = choices.new_room(tuple(map(Seat, (host, *companions))), ctx.now())
    ctx.limits.spend(Rate.ROOMS_PER_USER, host.id)
    async with ctx.database.write() as connection:
        await quotas.check_open_rooms(ctx, connection, host)
        await rooms.add(connection, room)
        if also is not None:
            await also(connection, room)
    ctx.publish_lobby_change()
    return RoomView(room, None, Viewer.of(room, host))


async def change_choices(ctx: AppContext, host: User, room_id: str, choices: RoomChoices) -> RoomView:
    """Changes the settings. If that changes the terms, the game starts only once the other players have agreed."""
    before = (await viewing.get_view(ctx, host, room_id)).room
    choices = await with_site_edition(ctx, choices, before)

    def decide(room: Room, session: GameSession | None) -> RoomChange:
        require_host(room, session, host)
        require_open(room)
        chosen = choices.new_room(room.seats, room.created_at)
        if chosen.setup.seats < len(room.seats):
            raise Conflict(CommonReason.SEATS_TAKEN, seated=len(room.seats))
        chosen = replace(chosen, id=room.id, host_id=room.host_id, message_count=room.message_count)
        return start_if_ready(ctx, terms.with_consent_asked(room, chosen, require_player(room, room.host_id)))

    return (await commit(ctx, room_id, decide)).view(host)


async def agree(ctx: AppContext, user: User, room_id: str, shown_terms: str = "") -> RoomView:
    """Agrees to the room's changed terms. Agreeing again changes nothing."""

    def decide(room: Room, _: GameSession | None) -> RoomChange:
        seat = require_seat(room, user)
        if seat not in room.unagreed_seats:
            return RoomChange()
        require_terms(room, shown_terms)
        return start_if_ready(ctx, terms.with_consent_given(room, seat))

    return (await commit(ctx, room_id, decide)).view(user)


def require_terms(room: Room, shown_terms: str) -> None:
    """`shown_terms` is the digest of the terms that the user saw; if it is empty, they take the terms as they are."""
    if shown_terms and shown_terms != terms.digest_of(room):
        raise Conflict(CommonReason.TERMS_CHANGED)


async def start(ctx: AppContext, host: User, room_id: str) -> RoomView:
    """Starts the game with the seated players, in random order."""

    def decide(room: Room, session: GameSession | None) -> RoomChange:
        require_host(room, session, host)
        require_open(room)
        if room.rated and room.guests:
            raise Conflict(CommonReason.RATED_NEEDS_ACCOUNTS, names=", ".join(guest.name for guest in room.guests))
        return _start_game(ctx, room)

    return (await commit(ctx, room_id, decide)).view(host)


async def start_rooms_waiting_for(ctx: AppContext, account: User) -> None:
    """Starts the full rated rooms that were waiting for this user to have an account, or asks their hosts to."""

    def decide(room: Room, _: GameSession | None) -> RoomChange:
        return start_if_ready(ctx, room) if room.status is Status.OPEN and room.rated else RoomChange()

    # A failure here must not fail the sign-in; the host can still start the game.
    with suppress(Refusal, StorageDown):
        async with ctx.database.read() as connection:
            room_ids = await rooms.open_rooms_of(connection, account.id)
        for room_id in room_ids:
            await commit(ctx, room_id, decide)


def start_if_ready(ctx: AppContext, room: Room) -> RoomChange:
    return _start_game(ctx, room) if _is_ready(room) else RoomChange(room=room)


def _is_ready(room: Room) -> bool:
    return room.auto_start and room.is_full and not room.unagreed_seats and not (room.rated and room.guests)


def _start_game(ctx: AppContext, room: Room) -> RoomChange:
    if room.unagreed_seats:
        raise Conflict(CommonReason.CONSENT_NEEDED, names=", ".join(room.names[seat] for seat in room.unagreed_seats))
    game = game_for(room.setup)
    if len(room.seats) not in game.seat_counts:
        raise Conflict(CommonReason.TOO_FEW_PLAYERS, fewest=game.seat_counts[0])
    setup = with_seat_count(room.setup, len(room.seats))
    host = room.seats[require_player(room, room.host_id)].user
    # A tournament has chosen the order, so that everyone takes each seat equally often.
    seats = room.seats if room.tournament_id else tuple(ctx.chance.sample(room.seats, setup.seats))
    started = replace(room, setup=setup, seats=seats, status=Status.PLAYING)
    check = partial(quotas.check_bot_games, ctx, user=host, room_id=room.id) if room.bot_seats else None
    return RoomChange(GameSession.start(game, setup, ctx.chance, room.turn_seconds, room.time_control), started, check)
