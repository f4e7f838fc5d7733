"""What the editor shows about a saved draft: its problems, its cards, and its table."""

import asyncio
from collections.abc import Sequence

from fastapi import APIRouter
from starlette.responses import HTMLResponse, Response

from app.domain.catalogue import DEFAULT_GAME, game_named
from app.domain.editions import drafts
from app.domain.editions.drafts import DraftContent
from app.domain.editions.file import EditionFile
from app.domain.editions.problems import Problem
from app.services.admin import edition_drafts
from app.services.admin.edition_drafts import Draft
from app.services.editions import site_editions
from app.services.errors import NotFound
from app.web.admin.auth import AdminRequest
from app.web.errors import HttpReason
from app.web.games.registry import FORM_EDITORS, PRESENTERS
from app.web.middleware.security import content_security_policy
from app.web.rendering.boards import load_board
from app.web.rendering.room_renderer import RoomRenderer
from app.web.rendering.templates import Renderer
from app.web.request_context import RequestContext

router = APIRouter(prefix="/drafts")


@router.get("/{draft_id}/table")
async def show_table(request_ctx: AdminRequest, draft_id: str, seats: int = 2, embedded: bool = False) -> Response:
    draft = await edition_drafts.get(request_ctx.app, draft_id)
    if seats not in seat_counts(draft.content):
        raise NotFound(HttpReason.NOT_FOUND)
    # The embedded board leaves out the cards, so that it need not be laid out again when they change.
    file = (None if embedded else drafts.check(draft.content).file) or _board_of(draft.content, seats)
    if file is None and not embedded:
        return request_ctx.redirect(f"/admin/drafts/{draft.id}")
    # The draft may have changed since the editor asked for its board.
    page = await _table_page(request_ctx, draft, file, seats, embedded) if file else HTMLResponse()
    if embedded:
        page.headers["content-security-policy"] = content_security_policy(request_ctx.app.settings, framed_by="'self'")
    return page


async def _table_page(
    request_ctx: RequestContext, draft: Draft, file: EditionFile, seats: int, embedded: bool
) -> Response:
    renderer = request_ctx.renderer
    names = [renderer.gettext("Seat {number}", number=seat + 1) for seat in range(seats)]
    view, presenter = edition_drafts.table_at_start(request_ctx.app, file, names), PRESENTERS[file.game]
    board = await load_board(request_ctx.app, renderer, view.room.setup)
    return request_ctx.page(
        presenter.table_template,
        frame="admin/editor/table.html",
        view=view,
        own_seat=None,
        game_id=file.game,
        title=draft.name,
        game_title=presenter.title,
        editor_path=f"/admin/drafts/{draft.id}",
        embedded=embedded,
        regions=RoomRenderer(renderer).render_all(view),
        **board,
    )


def seat_counts(content: DraftContent) -> Sequence[int]:
    return game_named(content.game or DEFAULT_GAME).seat_counts


async def state_of(request_ctx: RequestContext, draft: Draft) -> dict[str, object]:
    state, file = await asyncio.to_thread(_state, request_ctx.renderer, draft), drafts.check(draft.content).file
    return state | {"publishing": await _publishing(request_ctx, file) if file else ""}


def _state(renderer: Renderer, draft: Draft) -> dict[str, object]:
    content = draft.content
    file, problems = drafts.check(content)
    mistakes = sum(not each.is_warning for each in problems)
    boards = {seats: _board_of(content, seats) for seats in seat_counts(content)}
    return {
        "version": edition_drafts.version_of(content),
        "name": draft.name,
        "game": content.game or "",
        "digest": file and file.digest,
        "summary": _summary(renderer, mistakes, len(problems) - mistakes),
        "problems": [_problem(renderer, content, each) for each in problems],
        "faces": {} if content.is_toml else FORM_EDITORS[str(content.game)].card_faces(renderer, content.data),
        # The preview is loaded again only if its checksum changes.
        "boards": {seats: board and board.digest for seats, board in boards.items()},
    }


def _board_of(content: DraftContent, seats: int) -> EditionFile | None:
    if content.is_toml:
        return drafts.check(content).file
    return FORM_EDITORS[str(content.game)].board_of(content.data, seats)


def _problem(renderer: Renderer, content: DraftContent, problem: Problem) -> dict[str, object]:
    if content.is_toml:
        text = renderer.refusal(problem.located)
    else:
        text = FORM_EDITORS[str(content.game)].word_problem(renderer, problem)
    return {"place": problem.place, "line": problem.line, "text": text, "isWarning": problem.is_warning}


def _summary(renderer: Renderer, mistakes: int, warnings: int) -> str:
    if mistakes:
        return renderer.ngettext("{n} mistake", "{n} mistakes", mistakes)
    if warnings:
        return renderer.ngettext("Ready to play, with {n} warning", "Ready to play, with {n} warnings", warnings)
    return renderer.gettext("Ready to play")


async def _publishing(request_ctx: RequestContext, file: EditionFile) -> str:
    """Says what publishing would do, so that nobody replaces an edition by using its id."""
    renderer = request_ctx.renderer
    known = next((each for each in await site_editions.list_all(request_ctx.app) if each.id == file.id), None)
    if known is None:
        return renderer.gettext("Hosts can then choose “{name}” for new rooms.", name=file.name)
    if known.version is None or known.version.digest == file.digest:
        return renderer.gettext("This is the same as the edition “{name}”, so nothing changes.", name=known.name)
    return renderer.gettext(
        "This becomes version {number} of “{name}”. Rooms and games that exist keep their version.",
        number=known.version.number + 1,
        name=known.name,
    )
