"""The list of the site's editions: importing, exporting and retiring them, the default, and which are rated."""

import asyncio
from collections.abc import Awaitable
from typing import Annotated

from fastapi import APIRouter, Form, UploadFile
from starlette.responses import Response

from app.domain.editions.export import export_edition
from app.domain.editions.problems import BadEdition
from app.domain.editions.reading import read_edition, warnings_of
from app.domain.errors import Refusal
from app.services.admin import editions
from app.services.editions import site_editions
from app.web.admin.auth import AdminRequest
from app.web.downloads import attachment
from app.web.errors import page_with_error
from app.web.games.registry import TITLES
from app.web.request_context import RequestContext

_DONE = "/admin/editions?done=1"

router = APIRouter(prefix="/editions")


@router.get("")
async def show_editions(request_ctx: AdminRequest, done: bool = False, added: str = "") -> Response:
    return await _editions_page(request_ctx, done=done, added=added)


@router.post("")
async def import_edition(request_ctx: AdminRequest, file: UploadFile) -> Response:
    try:
        edition = await asyncio.to_thread(read_edition, await file.read())
        await editions.add(request_ctx.app, request_ctx.player, edition)
    except Refusal as refusal:
        return await _editions_page(request_ctx, refusal)
    return request_ctx.redirect(f"/admin/editions?added={edition.id}")


@router.get("/{edition_id}/file")
async def download_edition(request_ctx: AdminRequest, edition_id: str, version: int | None = None) -> Response:
    file = await site_editions.file_of(request_ctx.app, edition_id, version)
    name = file.id if version is None else f"{file.id}-v{version}"
    return Response(export_edition(file), media_type="application/toml", headers=attachment(f"{name}.toml"))


@router.post("/{edition_id}/default")
async def make_default(request_ctx: AdminRequest, edition_id: str) -> Response:
    return await _act(request_ctx, editions.make_default(request_ctx.app, request_ctx.player, edition_id))


@router.post("/{edition_id}/rated")
async def set_rated(request_ctx: AdminRequest, edition_id: str, rated: Annotated[bool, Form()]) -> Response:
    return await _act(request_ctx, editions.set_rated(request_ctx.app, request_ctx.player, edition_id, rated))


@router.post("/{edition_id}/retired")
async def set_retired(request_ctx: AdminRequest, edition_id: str, retired: Annotated[bool, Form()]) -> Response:
    return await _act(request_ctx, editions.set_retired(request_ctx.app, request_ctx.player, edition_id, retired))


async def _act(request_ctx: RequestContext, action: Awaitable[None]) -> Response:
    try:
        await action
    except Refusal as refusal:
        return await _editions_page(request_ctx, refusal)
    return request_ctx.redirect(_DONE)


async def _editions_page(
    request_ctx: RequestContext, refusal: Refusal | None = None, done: bool = False, added: str = ""
) -> Response:
    renderer, listed = request_ctx.renderer, await site_editions.list_all(request_ctx.app)
    new = next((each for each in listed if each.id == added), None)
    if isinstance(refusal, BadEdition):
        problems = list(refusal.problems)
    elif new:
        problems = await asyncio.to_thread(warnings_of, await site_editions.newest_file(request_ctx.app, new))
    else:
        problems = []
    return page_with_error(
        request_ctx,
        refusal,
        "admin/editions.html",
        done=done,
        added=new,
        is_bad_file=isinstance(refusal, BadEdition),
        problems=[renderer.refusal(each.located) for each in problems],
        editions=listed,
        edition_name=renderer.name,
        can_retire=editions.can_retire,
        titles=TITLES,
    )
