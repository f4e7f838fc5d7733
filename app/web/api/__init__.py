"""The JSON API: its routes, schemas and bearer authentication."""

from fastapi import APIRouter

from app.web.api import (
    admin,
    editions,
    members,
    reviews,
    room_socket,
    rooms,
    standing_orders,
    statistics,
    tournaments,
    users,
    votes,
)
from app.web.api.schemas import Problem
from app.web.errors import API_PREFIX

_PROBLEM = {
    "description": "A refusal",
    "content": {"application/problem+json": {"schema": Problem.model_json_schema()}},
}

router = APIRouter(
    prefix=API_PREFIX,
    responses={"4XX": _PROBLEM, 503: _PROBLEM},
    # Generated clients name their methods after the operation id, so never rename a route's function.
    generate_unique_id_function=lambda route: route.name,
)
for module in (
    users,
    members,
    rooms,
    editions,
    votes,
    standing_orders,
    reviews,
    room_socket,
    tournaments,
    statistics,
    admin,
):
    router.include_router(module.router)
