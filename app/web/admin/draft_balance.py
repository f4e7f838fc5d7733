"""A draft's balance check: starting and stopping it, its progress, and its results."""

import math
from collections import Counter
from collections.abc import Iterator
from functools import reduce
from typing import Annotated, NamedTuple

from fastapi import APIRouter, Form
from markupsafe import Markup
from starlette.responses import HTMLResponse, Response

from app.domain.editions import drafts
from app.domain.game_stats import Measure, Sums
from app.services.admin import balance_checks, edition_drafts
from app.services.admin.balance_checks import BalanceCheck
from app.services.admin.edition_drafts import Draft
from app.web.admin.auth import AdminRequest
from app.web.admin.game_stats import margin_of
from app.web.forms import FormText
from app.web.games.registry import FORM_EDITORS, PRESENTERS
from app.web.rendering.statistics import formats
from app.web.rendering.templates import Renderer
from app.web.request_context import RequestContext, wants_fragment

_MAX_BANDS = 6

router = APIRouter(prefix="/drafts/{draft_id}/balance")

FormNumber = Annotated[int, Form()]


class SourceRow(NamedTuple):
    label: str
    sums: Sums


@router.get("")
async def show_check(request_ctx: AdminRequest, draft_id: str) -> Response:
    return await _region(request_ctx, draft_id)


@router.post("")
async def start_check(
    request_ctx: AdminRequest, draft_id: str, version: FormText, seats: FormNumber, games: FormNumber
) -> Response:
    await balance_checks.start(request_ctx.app, draft_id, version, seats, games)
    return await _answer(request_ctx, draft_id)


@router.post("/stop")
async def stop_check(request_ctx: AdminRequest, draft_id: str) -> Response:
    await balance_checks.stop(request_ctx.app, draft_id)
    return await _answer(request_ctx, draft_id)


async def _answer(request_ctx: RequestContext, draft_id: str) -> Response:
    if wants_fragment(request_ctx.connection):
        return await _region(request_ctx, draft_id)
    return request_ctx.redirect(f"/admin/drafts/{draft_id}#balance")


async def _region(request_ctx: RequestContext, draft_id: str) -> Response:
    draft = await edition_drafts.get(request_ctx.app, draft_id)
    return HTMLResponse(render(request_ctx.renderer, draft, await balance_checks.latest(request_ctx.app, draft)))


def render(renderer: Renderer, draft: Draft, check: BalanceCheck | None) -> Markup:
    context: dict[str, object] = {"check": check}
    if check:
        lengths = _of(check, Measure.MOVES)
        context |= formats(renderer) | {
            "is_outdated": drafts.check(draft.content).file != check.edition,
            "seats": [_of(check, Measure.SEAT).get(str(seat)) for seat in range(check.seats)],
            "length": reduce(Sums.plus, lengths.values(), Sums()),
            "bands": list(_bands(lengths)) if lengths else [],
            "sources": _sources(renderer, check),
            "margin": margin_of,
        }
    return Markup(renderer.page("admin/editor/balance.html", **context))


def _of(check: BalanceCheck, measure: Measure) -> dict[str, Sums]:
    return {item: sums for (each, item), sums in check.totals.items() if each is measure}


def _bands(lengths: dict[str, Sums]) -> Iterator[tuple[int, int, int]]:
    """Yields the shortest and longest length of each band, and its number of games."""
    first, last = min(map(int, lengths)), max(map(int, lengths))
    width, games = math.ceil((last - first + 1) / _MAX_BANDS), Counter[int]()
    for moves, sums in lengths.items():
        games[(int(moves) - first) // width] += sums.times
    for band, low in enumerate(range(first, last + 1, width)):
        yield low, min(last, low + width - 1), games[band]


def _sources(renderer: Renderer, check: BalanceCheck) -> list[SourceRow]:
    """The best first. Cards that no bot kept come last."""
    file, scored = check.edition, _of(check, Measure.SOURCE)
    if forms := FORM_EDITORS.get(file.game):
        names = forms.card_names(renderer, file, check.seats)
    else:
        names = {source: PRESENTERS[file.game].source_name(renderer, file, source) for source in scored}
    lines = [SourceRow(name, scored.get(source, Sums())) for source, name in names.items()]
    return sorted(lines, key=lambda line: (-line.sums.mean if line.sums.times else math.inf, line.label))
