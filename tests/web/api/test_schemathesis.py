"""Requests generated from the API's own schema, valid and not. None may fail the server."""

import os
from contextlib import suppress

import pytest
import requests
import schemathesis
from hypothesis import HealthCheck, Phase, given, seed, settings
from hypothesis import strategies as st
from hypothesis.errors import Unsatisfiable
from schemathesis import GenerationMode
from schemathesis.checks import not_a_server_error
from schemathesis.specs.openapi.checks import content_type_conformance, response_schema_conformance

from app.bootstrap import build_context
from app.settings import Settings
from tests.support.accounts import admin_of
from tests.support.clients import Person, open_room, start_game
from tests.support.embedded import serving

# For a longer search: API_EXAMPLES=300 API_SEED=2 python3 run.py test --slow tests/web/api/test_schemathesis.py
EXAMPLES = int(os.environ.get("API_EXAMPLES", "20"))
SEED = int(os.environ.get("API_SEED", "1"))
CHECKS = [not_a_server_error, content_type_conformance, response_schema_conformance]


@pytest.fixture
def http(postgres):
    """On Postgres, which refuses more than SQLite does: NUL in a text, a number too large."""
    with serving(ctx := build_context(Settings(database_url=postgres.new_database(), rate_limits=False))) as http:
        http.settings = ctx.settings
        yield http


@pytest.mark.slow
def test_no_request_fails_the_server_or_is_answered_against_the_schema(http, caplog):
    schema = schemathesis.openapi.from_dict(http.get("/openapi.json").json())
    admin, statuses = admin_of(http, http.settings), set()
    for operation in (result.ok() for result in schema.get_all_operations()):
        # Anew for each, since some end a session or a game.
        running, player, _ = start_game(http)
        rooms = [room.removeprefix("/rooms/") for room in (running, open_room(player, seats=4))]
        callers = [admin if "/admin/" in operation.path else player] * 3 + [Person(http)]
        for mode in GenerationMode:

            @seed(SEED)
            @settings(
                max_examples=EXAMPLES,
                database=None,
                deadline=None,
                phases=[Phase.generate],
                suppress_health_check=list(HealthCheck),
            )
            @given(operation.as_strategy(mode), st.sampled_from([*rooms, None]), st.sampled_from(callers))
            def call(case, room_id, caller):
                if room_id and "room_id" in case.path_parameters:
                    case.path_parameters["room_id"] = room_id
                case.headers.pop("Authorization", None)
                response = case.call(str(http.base_url), session=session, headers=caller.bearer)
                statuses.add(response.status_code)
                case.validate_response(response, checks=CHECKS)

            with requests.Session() as session, suppress(Unsatisfiable):
                session.trust_env = False
                call()
    assert {200, 201, 401, 404, 409, 422} <= statuses
    assert not [record for record in caplog.records if record.levelname == "ERROR"]
