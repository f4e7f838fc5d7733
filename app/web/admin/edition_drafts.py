"""The edition editor's routes: the list of drafts, the editor's page, saving, and what is done with a draft."""

import asyncio
from collections.abc import Awaitable
from typing import Annotated

from fastapi import APIRouter, Depends, Form, UploadFile
from starlette.responses import JSONResponse, Response

from app.domain.catalogue import GAMES
from app.domain.editions import drafts
from app.domain.editions.drafts import DraftContent, DraftReason
from app.domain.editions.file import EditionFile
from app.domain.errors import Invalid, Refusal
from app.services.admin import balance_checks, edition_drafts
from app.services.bots.seating import OFFERED_LEVELS
from app.services.editions import site_editions
from app.web.admin import draft_balance, draft_state
from app.web.admin.auth import AdminRequest
from app.web.downloads import attachment
from app.web.errors import page_with_error
from app.web.forms import FormText
from app.web.games.registry import FORM_EDITORS, TITLES
from app.web.request_context import RequestContext

_LIST = "/admin/drafts"

router = APIRouter(prefix="/drafts")

FormFlag = Annotated[bool, Form()]


@router.get("")
async def show_drafts(request_ctx: AdminRequest) -> Response:
    return await _list_page(request_ctx)


@router.post("")
async def start_draft(request_ctx: AdminRequest, edition: FormText, same_id: FormFlag = False) -> Response:
    def name_copy(name: str) -> str:
        return request_ctx.renderer.gettext("{name} (copy)", name=name)

    try:
        file = await edition_drafts.file_to_edit(request_ctx.app, edition, None if same_id else name_copy)
        draft = await edition_drafts.create(request_ctx.app, _content_of(file))
    except Refusal as refusal:
        return await _list_page(request_ctx, refusal)
    return request_ctx.redirect(f"{_LIST}/{draft.id}")


@router.post("/import")
async def import_draft(request_ctx: AdminRequest, file: UploadFile) -> Response:
    try:
        read = await asyncio.to_thread(edition_drafts.uploaded, await file.read())
        content = _content_of(read) if isinstance(read, EditionFile) else read
        draft = await edition_drafts.create(request_ctx.app, content)
    except Refusal as refusal:
        return await _list_page(request_ctx, refusal)
    return request_ctx.redirect(f"{_LIST}/{draft.id}")


def _sent_content(text: FormText = "", game: FormText = "", is_toml: FormFlag = False) -> DraftContent:
    """The page says what kind of content it has, since another tab may have changed or deleted the draft."""
    if not is_toml and game not in FORM_EDITORS:
        raise Invalid(DraftReason.DRAFT_UNREADABLE)
    return drafts.with_text(DraftContent(game if game in GAMES else None, "", is_toml), text)


SentContent = Annotated[DraftContent, Depends(_sent_content)]


@router.post("/copy")
async def save_as_new(request_ctx: AdminRequest, content: SentContent) -> Response:
    return JSONResponse({"path": f"{_LIST}/{(await edition_drafts.create(request_ctx.app, content)).id}"})


@router.get("/{draft_id}")
async def show_editor(request_ctx: AdminRequest, draft_id: str) -> Response:
    return await _editor_page(request_ctx, draft_id)


@router.post("/{draft_id}/save")
async def save_draft(request_ctx: AdminRequest, draft_id: str, content: SentContent, version: FormText) -> Response:
    draft = await edition_drafts.save(request_ctx.app, draft_id, version, content)
    return JSONResponse(await draft_state.state_of(request_ctx, draft))


@router.post("/{draft_id}/view")
async def switch_view(request_ctx: AdminRequest, draft_id: str, version: FormText, toml: FormFlag = False) -> Response:
    async def switch() -> str:
        old = (await edition_drafts.get(request_ctx.app, draft_id)).content
        new = drafts.as_toml(old) if toml else _content_of(drafts.check(old).require_file())
        await edition_drafts.save(request_ctx.app, draft_id, version, new)
        return f"{_LIST}/{draft_id}"

    return await _redirect_or_editor(request_ctx, draft_id, switch())


@router.post("/{draft_id}/try")
async def try_draft(
    request_ctx: AdminRequest, draft_id: str, version: FormText, seats: Annotated[int, Form()], level: FormText
) -> Response:
    async def start() -> str:
        view = await edition_drafts.try_out(request_ctx.app, request_ctx.player, draft_id, version, seats, level)
        return f"/rooms/{view.room.id}"

    return await _redirect_or_editor(request_ctx, draft_id, start())


@router.post("/{draft_id}/publish")
async def publish_draft(request_ctx: AdminRequest, draft_id: str, version: FormText) -> Response:
    async def publish() -> str:
        added = await edition_drafts.publish(request_ctx.app, request_ctx.player, draft_id, version)
        return f"/admin/editions?added={added.edition.id}"

    return await _redirect_or_editor(request_ctx, draft_id, publish())


@router.post("/{draft_id}/delete")
async def delete_draft(request_ctx: AdminRequest, draft_id: str, version: FormText) -> Response:
    async def delete() -> str:
        await edition_drafts.delete(request_ctx.app, request_ctx.player, draft_id, version)
        return _LIST

    return await _redirect_or_editor(request_ctx, draft_id, delete())


@router.get("/{draft_id}/file")
async def export_draft(request_ctx: AdminRequest, draft_id: str) -> Response:
    content = (await edition_drafts.get(request_ctx.app, draft_id)).content
    file = drafts.check(content).file
    return Response(
        drafts.as_toml(content).text,
        media_type="application/toml",
        headers=attachment(f"{file.id if file else 'draft'}.toml"),
    )


def _content_of(file: EditionFile) -> DraftContent:
    content = drafts.as_form_data(file)
    return content if file.game in FORM_EDITORS else drafts.as_toml(content)


async def _redirect_or_editor(request_ctx: RequestContext, draft_id: str, action: Awaitable[str]) -> Response:
    try:
        return request_ctx.redirect(await action)
    except Refusal as refusal:
        return await _editor_page(request_ctx, draft_id, refusal)


async def _list_page(request_ctx: RequestContext, refusal: Refusal | None = None) -> Response:
    return page_with_error(
        request_ctx,
        refusal,
        "admin/editor/drafts.html",
        drafts=await edition_drafts.list_all(request_ctx.app),
        editions=await site_editions.list_all(request_ctx.app),
        edition_name=request_ctx.renderer.name,
        titles=TITLES,
    )


async def _editor_page(request_ctx: RequestContext, draft_id: str, refusal: Refusal | None = None) -> Response:
    draft, renderer = await edition_drafts.get(request_ctx.app, draft_id), request_ctx.renderer
    forms = FORM_EDITORS.get(draft.content.game or "")
    in_forms = forms is not None and not draft.content.is_toml
    return page_with_error(
        request_ctx,
        refusal,
        forms.template if forms and in_forms else "admin/editor/text.html",
        draft=draft,
        path=f"{_LIST}/{draft.id}",
        state=await draft_state.state_of(request_ctx, draft),
        has_forms=draft.content.game is None or forms is not None,
        game_count_options=[(each, each) for each in balance_checks.GAME_COUNTS],
        seat_options=[(each, each) for each in draft_state.seat_counts(draft.content)],
        published_ids=[each.id for each in await site_editions.list_all(request_ctx.app)],
        levels=OFFERED_LEVELS,
        balance_level=balance_checks.LEVEL,
        balance=draft_balance.render(renderer, draft, await balance_checks.latest(request_ctx.app, draft)),
        **(forms.context(renderer) if forms and in_forms else {}),
    )
