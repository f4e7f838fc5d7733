"""Drafts of editions: starting, saving, trying and publishing them. All admins share them."""

import hashlib
from collections.abc import Callable, Sequence
from itertools import count

from app import textfiles
from app.domain.catalogue import game_for, new_setup
from app.domain.editions import drafts
from app.domain.editions.drafts import DraftContent
from app.domain.editions.file import EditionFile
from app.domain.editions.problems import BadEdition, EditionReason
from app.domain.editions.reading import read_edition
from app.domain.editions.shapes import MAX_ID_LENGTH, MAX_NAME_LENGTH
from app.domain.errors import Conflict, Reason, translatable
from app.domain.game_session import GameSession
from app.domain.room import Room, Seat, Status, User
from app.domain.viewer import SPECTATOR
from app.services.admin import audit, editions
from app.services.bots import seating
from app.services.editions import site_editions
from app.services.errors import NotFound
from app.services.rooms.room_setup import RoomChoices
from app.services.runtime.context import AppContext
from app.services.runtime.room_view import RoomView
from app.services.tokens import is_id, new_id
from app.storage.admin import edition_drafts as stored
from app.storage.admin.edition_drafts import Draft, DraftSummary
from app.storage.database import Connection

__all__ = ["Draft", "DraftSummary"]

MAX_DRAFTS = 100
_UNNAMED = "…"
_NOT_AN_EDITION = (EditionReason.EDITION_TOO_LARGE, EditionReason.EDITION_NOT_TEXT, EditionReason.EDITION_EMPTY)


class DraftsReason(Reason):
    NO_SUCH_DRAFT = translatable("This draft has been published or deleted.")
    DRAFT_CHANGED = translatable("This draft was changed in another tab, or by another admin.")
    TOO_MANY_DRAFTS = translatable("This site has {most} drafts, which is the limit. Delete one first.")


class DraftAction(audit.AuditAction):
    DRAFT_DELETED = translatable("Deleted the draft “{name}”")


def version_of(content: DraftContent) -> str:
    """A change names the version that its author saw, so that nothing is overwritten or published unseen."""
    return hashlib.sha256(content.text.encode()).hexdigest()[:16]


async def list_all(ctx: AppContext) -> list[DraftSummary]:
    async with ctx.database.read() as connection:
        return await stored.newest_first(connection)


async def get(ctx: AppContext, draft_id: str) -> Draft:
    async with ctx.database.read() as connection:
        return await _load(connection, draft_id)


async def file_to_edit(ctx: AppContext, edition_id: str, name_copy: Callable[[str], str] | None) -> EditionFile:
    """With `name_copy`, the file gets a new name and an unused id. Without, it would be the edition's next version."""
    known = await site_editions.list_all(ctx)
    file = await site_editions.newest_file(ctx, site_editions.find(known, edition_id))
    if name_copy is None:
        return file
    taken, stem = {each.id for each in known}, f"my-{file.id.removeprefix('my-')}"[: MAX_ID_LENGTH - 5]
    ids = (stem if number == 1 else f"{stem}-{number}" for number in count(1))
    name = name_copy(file.name[: MAX_NAME_LENGTH - len(name_copy(""))])
    return EditionFile.of(file.game, file.data | {"id": next(each for each in ids if each not in taken), "name": name})


def uploaded(data: bytes) -> EditionFile | DraftContent:
    """A file with mistakes is kept as text, to be put right in the editor."""
    try:
        return read_edition(data)
    except BadEdition as bad:
        if bad.problems[0].message.reason in _NOT_AN_EDITION:
            raise
    return drafts.with_text(DraftContent(None, "", is_toml=True), textfiles.decode(data))


async def create(ctx: AppContext, content: DraftContent) -> Draft:
    draft = Draft(new_id(), drafts.name_of(content) or _UNNAMED, content, ctx.now())
    async with ctx.database.write() as connection:
        if await stored.count(connection) >= MAX_DRAFTS:
            raise Conflict(DraftsReason.TOO_MANY_DRAFTS, most=MAX_DRAFTS)
        await stored.add(connection, draft)
    return draft


async def save(ctx: AppContext, draft_id: str, version: str, content: DraftContent) -> Draft:
    """Saves it, mistakes and all. Saving the same content again succeeds, whatever `version` says."""
    name = drafts.name_of(content)
    async with ctx.database.write() as connection:
        old = await _load(connection, draft_id, lock=True)
        if old.content.text != content.text:
            _require_version(old, version)
        new = Draft(old.id, name or old.name, content, ctx.now())
        await stored.save(connection, new)
    return new


async def delete(ctx: AppContext, admin: User, draft_id: str, version: str) -> None:
    async with ctx.database.write() as connection:
        draft = await _load(connection, draft_id, lock=True)
        _require_version(draft, version)
        await stored.remove(connection, draft.id)
        await audit.record(ctx, connection, admin, DraftAction.DRAFT_DELETED, name=draft.name)


async def try_out(ctx: AppContext, admin: User, draft_id: str, version: str, seats: int, level: str) -> RoomView:
    """Starts an unrated game against bots. It keeps the draft as it is now."""
    file = _file_of(await get(ctx, draft_id), version)
    return await seating.start_with_bots(ctx, admin, RoomChoices(file.game, seats, file.name, edition=file), level)


async def publish(ctx: AppContext, admin: User, draft_id: str, version: str) -> editions.Added:
    """Offers the draft for new rooms, as the next version of its id. It is then no draft any more."""
    added = await editions.add(ctx, admin, _file_of(await get(ctx, draft_id), version))
    async with ctx.database.write() as connection:
        draft = await stored.load(connection, draft_id, lock=True)
        # A change that was saved in the meantime stays a draft.
        if draft and version_of(draft.content) == version:
            await stored.remove(connection, draft.id)
    return added


def table_at_start(ctx: AppContext, file: EditionFile, names: Sequence[str]) -> RoomView:
    """A spectator's view of a game that is stored nowhere."""
    setup = new_setup(file.game, len(names), edition=file)
    session, _ = GameSession.start(game_for(setup), setup, ctx.chance)
    seats = tuple(Seat(User(str(number), name, account=True)) for number, name in enumerate(names))
    return RoomView(Room("", "", setup, False, "", ctx.now(), seats, Status.PLAYING), session, SPECTATOR, past=True)


async def locked_file(connection: Connection, draft_id: str, version: str) -> EditionFile:
    return _file_of(await _load(connection, draft_id, lock=True), version)


def _file_of(draft: Draft, version: str) -> EditionFile:
    _require_version(draft, version)
    return drafts.check(draft.content).require_file()


def _require_version(draft: Draft, version: str) -> None:
    if version_of(draft.content) != version:
        raise Conflict(DraftsReason.DRAFT_CHANGED)


async def _load(connection: Connection, draft_id: str, lock: bool = False) -> Draft:
    draft = await stored.load(connection, draft_id, lock) if is_id(draft_id) else None
    if draft is None:
        raise NotFound(DraftsReason.NO_SUCH_DRAFT)
    return draft
