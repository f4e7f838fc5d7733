"""The admin dashboard's routes. Every page and WebSocket requires the admin role."""

from fastapi import APIRouter, Depends

from app.web.admin import (
    audit,
    draft_balance,
    draft_state,
    edition_drafts,
    editions,
    game_search,
    game_stats,
    inspector,
    moderation,
    overview,
    repairs,
    site_settings,
    tournaments,
    users,
)
from app.web.admin.auth import require_admin_request

router = APIRouter(include_in_schema=False, dependencies=[Depends(require_admin_request)])
for module in (
    overview,
    game_search,
    inspector,
    repairs,
    moderation,
    users,
    game_stats,
    tournaments,
    editions,
    site_settings,
    audit,
):
    router.include_router(module.router, prefix="/admin")
for module in (edition_drafts, draft_state, draft_balance):
    router.include_router(module.router, prefix="/admin")
