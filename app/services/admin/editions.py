"""Adding and retiring the site's editions, and choosing the default and those that count for ratings.

`admin` is None for the command line.
"""

from typing import NamedTuple

from app.domain.catalogue import SetupReason
from app.domain.editions.file import EditionFile
from app.domain.errors import Conflict, Reason, translatable
from app.domain.room import User
from app.services.admin import audit
from app.services.editions.site_editions import SiteEdition, SiteEditionReason, find, read_all
from app.services.runtime.context import AppContext
from app.storage.database import Connection
from app.storage.editions import versions

MAX_OFFERED_EDITIONS = 100


class EditionAdminReason(Reason):
    TOO_MANY_EDITIONS = translatable("This site offers {most} editions, which is the limit. Retire one first.")
    LAST_EDITION = translatable("This is the game’s only edition on offer. Add another first.")


class EditionAction(audit.AuditAction):
    EDITION_ADDED = translatable("Added version {version} of the edition “{edition}”")
    EDITION_RETIRED = translatable("Retired the edition “{edition}”")
    EDITION_OFFERED = translatable("Offered the edition “{edition}” again")
    EDITION_MADE_DEFAULT = translatable("Made “{edition}” the default edition")
    EDITION_RATED = translatable("Let the edition “{edition}” count for ratings")
    EDITION_UNRATED = translatable("Stopped counting the edition “{edition}” for ratings")


class Added(NamedTuple):
    edition: SiteEdition
    # False if the site had this very file already.
    is_new: bool


async def add(ctx: AppContext, admin: User | None, file: EditionFile) -> Added:
    """Offers a checked file at once. Under a known id it is the next version, and existing rooms keep theirs."""
    async with ctx.database.write() as connection:
        is_new = False
        # The loop repeats only if another admin adds a version of this edition at the same moment.
        while not is_new:
            editions = await read_all(connection)
            known = next((each for each in editions if each.id == file.id), None)
            if known and known.game != file.game:
                raise Conflict(SetupReason.OTHER_GAME, given=file.id, game=known.game)
            if known is None:
                _require_room_for_one_more(editions)
            elif known.retired:
                await _set_retired(ctx, connection, admin, editions, known, False)
            if known and (known.version is None or known.version.digest == file.digest):
                break
            number = known.version.number + 1 if known and known.version else 1
            if is_new := await versions.add(ctx.database, connection, file, number, ctx.now()):
                await audit.record(ctx, connection, admin, EditionAction.EDITION_ADDED, edition=file.id, version=number)
        return Added(find(await read_all(connection), file.id), is_new)


async def set_retired(ctx: AppContext, admin: User | None, edition_id: str, retired: bool) -> None:
    """A retired edition is not offered for new rooms. Its rooms and games go on."""
    async with ctx.database.write() as connection:
        editions = await read_all(connection)
        if (edition := find(editions, edition_id)).retired != retired:
            await _set_retired(ctx, connection, admin, editions, edition, retired)


async def set_rated(ctx: AppContext, admin: User | None, edition_id: str, rated: bool) -> None:
    """Holds for new rooms: those that exist keep the terms that their players agreed to."""
    async with ctx.database.write() as connection:
        if (edition := find(await read_all(connection), edition_id)).rated != rated:
            await versions.change_settings(ctx.database, connection, edition.id, rated=rated)
            action = EditionAction.EDITION_RATED if rated else EditionAction.EDITION_UNRATED
            await audit.record(ctx, connection, admin, action, edition=edition.id)


async def make_default(ctx: AppContext, admin: User | None, edition_id: str) -> None:
    async with ctx.database.write() as connection:
        edition = find(await read_all(connection), edition_id)
        if edition.retired:
            raise Conflict(SiteEditionReason.EDITION_RETIRED, name=edition.name)
        await versions.set_default(ctx.database, connection, edition.game, edition.id)
        if not edition.is_default:
            await audit.record(ctx, connection, admin, EditionAction.EDITION_MADE_DEFAULT, edition=edition.id)


def can_retire(editions: list[SiteEdition], edition: SiteEdition) -> bool:
    """Each game keeps at least one edition on offer."""
    return any(each.game == edition.game and each.id != edition.id and not each.retired for each in editions)


async def _set_retired(
    ctx: AppContext,
    connection: Connection,
    admin: User | None,
    editions: list[SiteEdition],
    edition: SiteEdition,
    retired: bool,
) -> None:
    if not retired:
        _require_room_for_one_more(editions)
    elif not can_retire(editions, edition):
        raise Conflict(EditionAdminReason.LAST_EDITION)
    await versions.change_settings(ctx.database, connection, edition.id, retired=retired)
    action = EditionAction.EDITION_RETIRED if retired else EditionAction.EDITION_OFFERED
    await audit.record(ctx, connection, admin, action, edition=edition.id)


def _require_room_for_one_more(editions: list[SiteEdition]) -> None:
    if sum(not each.retired for each in editions) >= MAX_OFFERED_EDITIONS:
        raise Conflict(EditionAdminReason.TOO_MANY_EDITIONS, most=MAX_OFFERED_EDITIONS)
