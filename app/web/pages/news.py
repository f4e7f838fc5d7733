"""Refreshing and dismissing the news at the top of every page."""

from fastapi import APIRouter
from starlette.responses import HTMLResponse, Response

from app.services.runtime import news
from app.web.deferred_route import DeferredRoute
from app.web.forms import FormText
from app.web.rendering.news import render_news
from app.web.request_context import AdmittedRequest, RequestContext, safe_path, wants_fragment

router = APIRouter(prefix="/news", route_class=DeferredRoute)


@router.get("")
async def show_news(request_ctx: AdmittedRequest) -> Response:
    return await _respond(request_ctx, "/games")


@router.post("/{news_id}/dismiss")
async def dismiss(request_ctx: AdmittedRequest, news_id: str, then: FormText = "") -> Response:
    await news.dismiss(request_ctx.app, request_ctx.player, news_id)
    return await _respond(request_ctx, safe_path(then, "/games"))


async def _respond(request_ctx: RequestContext, then: str) -> Response:
    if not wants_fragment(request_ctx.connection):
        return request_ctx.redirect(then)
    shown = await news.to_show(request_ctx.app, request_ctx.user) if request_ctx.user else []
    return HTMLResponse(render_news(request_ctx.renderer, shown, then))
