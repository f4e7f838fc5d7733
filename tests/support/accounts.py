"""Accounts for a scene: through the services, or at a running server."""

import asyncio
from concurrent.futures import ThreadPoolExecutor

from app.bootstrap import build_context
from app.services.tokens import new_id
from app.services.users import accounts
from app.settings import Settings, load_settings
from app.web.cookies import SESSION_COOKIE
from tests.support.clients import Person, ok

PASSWORD = "seven blue gondolas"


def unique(name):
    """For a server that tests share."""
    return f"{name} {new_id()[:6]}"


async def account(ctx, name="Ada", admin=False):
    async with accounts.creating_account(ctx, name, PASSWORD, admin) as (_, user):
        return user


def with_session(person, session):
    person.id, person.name, person.token = session["id"], session["name"], session["token"]
    person.bearer = {"authorization": f"Bearer {person.token}"}
    person.cookie = {"cookie": f"{SESSION_COOKIE}={person.token}"}
    return person


def signed_in(http, name=None):
    """A new account, as a `Person`."""
    body = {"name": name or unique("Player"), "password": PASSWORD}
    return with_session(Person(http), ok(http.post("/api/v1/accounts", json=body), 201))


def another_device(http, name, password=PASSWORD):
    return with_session(Person(http), ok(http.post("/api/v1/sessions", json={"name": name, "password": password}), 201))


def beside(server, act):
    """Gives `await act(site)`, run as by another process on the database of a `Server`, or of these `Settings`."""
    settings = server if isinstance(server, Settings) else load_settings(server._environment, server._folder / ".env")

    async def run():
        ctx = build_context(settings)
        try:
            return await act(ctx)
        finally:
            await ctx.close()

    # A browser test's thread has an event loop already.
    with ThreadPoolExecutor(1) as thread:
        return thread.submit(asyncio.run, run()).result()


def admin_of(http, server, name=None):
    """A new admin, as a `Person`."""
    return another_device(http, beside(server, lambda ctx: account(ctx, name or unique("Admin"), admin=True)).name)
