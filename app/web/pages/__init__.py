"""The pages that people use, and their sockets."""

from fastapi import APIRouter

from app.web.pages import front, moves, room, rules, seat

router = APIRouter(include_in_schema=False)
for module in (moves, front, room, seat, rules):
    router.include_router(module.router)
