"""The editions of this site: those that ship, and those that admins have added. Decides which a new room may have."""

from collections.abc import Sequence
from typing import NamedTuple

from app.domain.catalogue import GAMES, SetupReason, format_of
from app.domain.editions.file import EditionFile
from app.domain.editions.reading import shipped_editions
from app.domain.editions.shapes import folded
from app.domain.errors import Invalid, Reason, translatable
from app.services.errors import NotFound
from app.services.runtime.context import AppContext
from app.storage.database import Connection
from app.storage.editions import files, versions
from app.storage.editions.versions import EditionSettings, Version

__all__ = ["Version"]


class SiteEditionReason(Reason):
    EDITION_RETIRED = translatable("The edition “{name}” is retired. Choose another.")
    EDITION_NOT_RATED = translatable("On this site, games in the edition “{name}” do not count for ratings.")
    NO_SUCH_VERSION = translatable("This edition has no such version.")


class SiteEdition(NamedTuple):
    id: str
    game: str
    name: str
    # The newest version; None for an edition that ships.
    version: Version | None
    retired: bool
    rated: bool
    # The pages offer it first.
    is_default: bool = False


async def list_all(ctx: AppContext) -> list[SiteEdition]:
    """By game. Each game's default comes first, then those that ship, newest first, then the others."""
    async with ctx.database.read() as connection:
        return await read_all(connection)


async def read_all(connection: Connection) -> list[SiteEdition]:
    settings, defaults = await versions.settings(connection), await versions.defaults(connection)

    def listed(source: EditionFile | Version) -> SiteEdition:
        retired, rated = settings.get(source.id, EditionSettings())
        version = source if isinstance(source, Version) else None
        rated = version is None if rated is None else rated
        return SiteEdition(source.id, source.game, source.name, version, bool(retired), rated)

    # A site keeps its own edition if a later release ships one with the same id.
    sources: list[EditionFile | Version] = [*reversed(shipped_editions().values()), *await versions.newest(connection)]
    by_id = {source.id: listed(source) for source in sources}
    ordered = []
    for game in GAMES:
        own = [each for each in by_id.values() if each.game == game]
        own.sort(key=lambda each: (each.retired, each.id != defaults.get(each.game)))
        ordered += [each._replace(is_default=place == 0) for place, each in enumerate(own)]
    return ordered


async def offered(ctx: AppContext, game: str | None = None) -> list[SiteEdition]:
    return [each for each in await list_all(ctx) if not each.retired and game in (None, each.game)]


async def default_for(ctx: AppContext, game: str) -> str | None:
    """The edition that the pages offer first. None for a game without edition files."""
    return next((each.id for each in await offered(ctx, game)), None)


def find(editions: Sequence[SiteEdition], edition_id: str) -> SiteEdition:
    for edition in editions:
        if edition.id == folded(edition_id):
            return edition
    known = ", ".join(each.id for each in editions if not each.retired)
    raise NotFound(SetupReason.UNKNOWN_EDITION, given=edition_id[:40], known=known)


async def versions_of(ctx: AppContext, edition_id: str) -> list[Version]:
    """Newest first. An edition that ships has none."""
    async with ctx.database.read() as connection:
        return await versions.of_edition(connection, find(await read_all(connection), edition_id).id)


async def file_of(ctx: AppContext, edition_id: str, version: int | None = None) -> EditionFile:
    """The newest version, unless one is named. The edition may be retired."""
    if version is None:
        return await newest_file(ctx, find(await list_all(ctx), edition_id))
    for each in await versions_of(ctx, edition_id):
        if each.number == version:
            return await stored_file(ctx, each.digest)
    raise NotFound(SiteEditionReason.NO_SUCH_VERSION)


async def newest_file(ctx: AppContext, edition: SiteEdition) -> EditionFile:
    if edition.version is None:
        return format_of(edition.game).file(edition.id)
    return await stored_file(ctx, edition.version.digest)


async def stored_file(ctx: AppContext, digest: str) -> EditionFile:
    async with ctx.database.read() as connection:
        found = await files.load(connection, [digest])
    if digest not in found:
        raise NotFound(SiteEditionReason.NO_SUCH_VERSION)
    return found[digest]


async def is_stored(ctx: AppContext, file: EditionFile) -> bool:
    """Whether a version or a room on this site has just this file."""
    async with ctx.database.read() as connection:
        return bool(await files.load(connection, [file.digest]))


async def file_for_room(ctx: AppContext, game: str, edition_id: str) -> EditionFile:
    """The newest version of an edition that is on offer for the game."""
    editions = await list_all(ctx)
    try:
        edition = find(editions, edition_id)
    except NotFound:
        known = ", ".join(each.id for each in editions if each.game == game and not each.retired)
        raise Invalid(SetupReason.UNKNOWN_EDITION, given=edition_id[:40], known=known) from None
    if edition.game != game:
        raise Invalid(SetupReason.OTHER_GAME, given=edition.id, game=edition.game)
    if edition.retired:
        raise Invalid(SiteEditionReason.EDITION_RETIRED, name=edition.name)
    return await newest_file(ctx, edition)


async def counts_for_ratings(ctx: AppContext, file: EditionFile) -> bool:
    """All versions of an edition count, or none. A file that the site does not list, such as a draft, never counts."""
    edition = next((each for each in await list_all(ctx) if each.id == file.id), None)
    if edition is None or not edition.rated:
        return False
    if edition.version is None:
        return file == await newest_file(ctx, edition)
    return any(each.digest == file.digest for each in await versions_of(ctx, file.id))
