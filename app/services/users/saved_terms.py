"""Room settings that an account saves under a name, to challenge with them again."""

from dataclasses import replace
from typing import NamedTuple

from app.domain.errors import Conflict, Reason, translatable
from app.domain.room import Seat, User
from app.services.errors import NotFound
from app.services.rooms.room_setup import RoomChoices, with_site_edition
from app.services.runtime.context import AppContext
from app.services.text import clean_name
from app.services.tokens import is_id, new_id
from app.services.users.members import require_account
from app.storage.database import Connection
from app.storage.users import profiles, saved_terms
from app.storage.users.saved_terms import StoredTerms

MAX_SAVED_TERMS = 20


class SavedTermsReason(Reason):
    NO_SUCH_TERMS = translatable("You have no such saved terms. They may have been deleted.")
    TOO_MANY_TERMS = translatable("You can save at most {most} sets of terms. Delete one first.")


class SavedTerms(NamedTuple):
    id: str
    name: str
    choices: RoomChoices


async def save(ctx: AppContext, user: User, name: str, choices: RoomChoices) -> SavedTerms:
    terms = await checked(ctx, user, name, choices)
    async with ctx.database.write() as connection:
        return await store(ctx, connection, user, terms)


async def checked(ctx: AppContext, user: User, name: str, choices: RoomChoices) -> SavedTerms:
    """Refuses what a new room would refuse. The edition is kept by its id, so a later room gets its newest version."""
    require_account(user)
    room = (await with_site_edition(ctx, choices)).new_room((Seat(user),), ctx.now())
    choices = replace(RoomChoices.of(room), edition=room.setup.edition, options=dict(room.setup.options))
    return SavedTerms(new_id(), clean_name(name), choices)


async def store(ctx: AppContext, connection: Connection, user: User, terms: SavedTerms) -> SavedTerms:
    """Replaces any terms of the same name, which keep their id."""
    await profiles.lock(connection, user.id)
    stored = StoredTerms(terms.id, terms.name, terms.choices.as_json())
    terms_id = await saved_terms.save(ctx.database, connection, user.id, stored)
    if len(await saved_terms.of_user(connection, user.id)) > MAX_SAVED_TERMS:
        raise Conflict(SavedTermsReason.TOO_MANY_TERMS, most=MAX_SAVED_TERMS)
    return terms._replace(id=terms_id)


async def of_user(ctx: AppContext, user: User) -> list[SavedTerms]:
    async with ctx.database.read() as connection:
        stored = await saved_terms.of_user(connection, user.id)
    return [SavedTerms(each.id, each.name, RoomChoices.from_json(each.choices)) for each in stored]


async def get(ctx: AppContext, user: User, terms_id: str) -> SavedTerms:
    found = next((each for each in await of_user(ctx, user) if each.id == terms_id), None)
    if found is None:
        raise NotFound(SavedTermsReason.NO_SUCH_TERMS)
    return found


async def delete(ctx: AppContext, user: User, terms_id: str) -> None:
    if is_id(terms_id):
        async with ctx.database.write() as connection:
            await saved_terms.remove(connection, user.id, terms_id)
