"""A challenge: a room with a seat for each player who is invited to it."""

from collections.abc import Sequence
from dataclasses import replace

from app.domain.catalogue import game_named, with_seat_count
from app.domain.errors import Invalid, Reason, translatable
from app.domain.room import Room, User
from app.services.rooms import invitations, room_setup
from app.services.rooms.room_setup import RoomChoices
from app.services.runtime.context import AppContext
from app.services.runtime.room_view import RoomView
from app.services.users import saved_terms
from app.storage.database import Connection


class ChallengeReason(Reason):
    BAD_CHALLENGE = translatable("Choose from {fewest} to {most} players to challenge.")


async def challenge(
    ctx: AppContext, user: User, choices: RoomChoices, player_ids: Sequence[str], save_as: str = ""
) -> RoomView:
    """Makes the room and all its invitations, and saves the terms if they have a name. A refusal does none of it."""
    player_ids = list(dict.fromkeys(player_ids))
    require_table_for(choices.game, len(player_ids))
    choices = await _with_seats(ctx, choices, len(player_ids) + 1)
    invitees = [await invitations.find_invitee(ctx, user, player_id=each) for each in player_ids]
    to_save = await saved_terms.checked(ctx, user, save_as, choices) if save_as.strip() else None

    async def invite_all(connection: Connection, room: Room) -> None:
        if to_save is not None:
            await saved_terms.store(ctx, connection, user, to_save)
        for invitee in invitees:
            await invitations.send(ctx, connection, user, room, invitee)

    return await room_setup.create(ctx, user, choices, also=invite_all)


def require_table_for(game: str, opponents: int) -> None:
    counts = game_named(game).seat_counts
    if opponents + 1 not in counts:
        raise Invalid(ChallengeReason.BAD_CHALLENGE, fewest=counts[0] - 1, most=counts[-1] - 1)


async def _with_seats(ctx: AppContext, choices: RoomChoices, seats: int) -> RoomChoices:
    if seats == choices.seats or choices.seats not in game_named(choices.game).seat_counts:
        return replace(choices, seats=seats)
    setup = (await room_setup.with_site_edition(ctx, choices)).setup
    return replace(choices, seats=seats, options=with_seat_count(setup, seats).options)
