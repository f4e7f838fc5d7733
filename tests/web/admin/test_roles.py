import re

import pytest
from fastapi.routing import iter_route_contexts
from sqlalchemy import update
from websockets.exceptions import InvalidStatus

from app.bootstrap import build_app, build_context
from app.settings import Settings
from app.storage.tables.users import users
from tests.support.accounts import admin_of, beside, signed_in
from tests.support.clients import Person, frames_until, start_game

SOCKET = "SOCKET"


@pytest.fixture(scope="module")
def routes(tmp_path_factory):
    """From the app itself: whatever has "admin" in its address, or is served from an admin module."""
    app = build_app(build_context(Settings(data_dir=tmp_path_factory.mktemp("routes"))))
    found = []
    for route in iter_route_contexts(app.routes):
        if "admin" in route.path or "admin" in getattr(getattr(route, "endpoint", None), "__module__", ""):
            found += [(method, route.path) for method in getattr(route, "methods", None) or [SOCKET]]
    return found


def status_of(person, method, path):
    if method != SOCKET:
        answer = person.send(method, path)
        # A browser is sent to sign in, where a program is told to.
        return 401 if answer.headers.get("location", "").startswith("/signin?") else answer.status_code
    try:
        with person.socket(path):
            return 101
    except InvalidStatus as refused:
        return refused.response.status_code


def test_every_admin_page_socket_and_call_refuses_all_but_admins(http, admin, routes):
    assert {("GET", "/admin"), (SOCKET, "/admin/socket"), ("GET", "/api/v1/admin/rooms")} <= set(routes)
    room, guest, _ = start_game(http)
    facts = {"room_id": room.rpartition("/")[2], "user_id": guest.id, "kind": "pause", "game": "murano"}
    facts["draft_id"] = admin.submit("/admin/drafts", edition="lagoon").headers["location"].rpartition("/")[2]
    callers = {"nobody": Person(http), "guest": guest, "account": signed_in(http)}

    for method, template in routes:
        # A post about a real edition would change the shared site.
        facts["edition_id"] = "lagoon" if method == "GET" else "none"
        path = re.sub(r"\{(\w+)[^}]*\}", lambda field: facts.get(field[1], "1"), template)
        statuses = {who: status_of(person, method, path) for who, person in callers.items()}
        assert statuses == {"nobody": 401, "guest": 403, "account": 403}, (method, template)
        # So it is the role that they lack, and nothing else that refuses them.
        expected = {"GET": (200,), SOCKET: (101,)}.get(method, (200, 303, 404, 409, 422))
        assert status_of(admin, method, path) in expected, (method, template)


def test_an_admin_who_loses_the_role_gets_nothing_more_even_on_an_open_socket(http, shared_server):
    admin, (room, first, _) = admin_of(http, shared_server), start_game(http)
    inspector = room.replace("/rooms", "/admin/games")

    async def demote(ctx):
        async with ctx.database.write() as connection:
            await connection.execute(update(users).where(users.c.id == admin.id).values(admin=False))

    with admin.socket(f"{inspector}/socket?eyes=all") as socket:
        frames_until(socket, lambda frame: 'data-seq="1" data-part' in frame)
        first.move(room, "sail 7 8")
        frames_until(socket, lambda frame: 'data-seq="2" data-part' in frame)
        beside(shared_server, demote)
        first.move(room, "pass")
        frames = frames_until(socket, lambda frame: 'id="reload"' in frame)
    assert not any('data-seq="3"' in frame for frame in frames)
    assert admin.page(inspector).status_code == admin.api("GET", "/admin/rooms").status_code == 403
