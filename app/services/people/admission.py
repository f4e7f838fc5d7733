"""Who is let in: never a banned user and, as the site's switches say, only accounts or those with its code."""

import secrets
from collections.abc import Awaitable, Callable
from typing import NamedTuple

from sqlalchemy.ext.asyncio import AsyncConnection

from app.services.errors import Forbidden
from app.services.people.account_errors import Banned, NotAdmitted, Why
from app.services.runtime import disconnects, throttling
from app.services.runtime.context import AppContext
from app.services.runtime.throttling import Throttle
from app.services.text import clean_name
from app.services.tokens import new_token, token_hash
from app.storage import admission
from app.storage.admission import Door
from app.storage.sessions import Found

LONGEST_CODE = 60


class Switches(NamedTuple):
    accounts_required: bool = False
    # Asked of everyone new, guest or account.
    invitation_code: str | None = None


async def switches(site: AppContext) -> Switches:
    door = await _door(site)
    return Switches(door.accounts_required, door.invitation_code)


async def set_switches(
    site: AppContext, wanted: Switches, also: Callable[[AsyncConnection], Awaitable[None]] | None = None
) -> None:
    """A blank code is none. `also` writes in the same transaction."""
    typed = wanted.invitation_code or ""
    code = clean_name(typed, LONGEST_CODE) if typed.strip() else None
    async with site.database.write() as connection:
        before = await admission.load(connection)
        ticket = before.ticket if code and code == before.invitation_code else new_token()
        await admission.store(site.database, connection, Door(wanted.accounts_required, code, ticket))
        if also is not None:
            await also(connection)
    # A socket is admitted once, at its handshake.
    if wanted.accounts_required > before.accounts_required or (code and code != before.invitation_code):
        await disconnects.close_sockets(site, disconnects.EVERYONE)


async def ticket_for(site: AppContext, code: str | None, address: str) -> str | None:
    """What stands for the right code, until the code changes. None if no code is given or needed."""
    door = await _door(site)
    if door.invitation_code is None or not code:
        return None
    async with throttling.counting_failures(site, Throttle(f"code from {throttling.network_of(address)}", 10)):
        if not _same(" ".join(code.split()).casefold(), door.invitation_code.casefold()):
            raise Forbidden(Why.WRONG_INVITATION_CODE)
    return door.ticket


async def admit(site: AppContext, session: Found | None, ticket: str | None = None) -> None:
    """To look and to play. Without a session, also to become a guest."""
    if session is None:
        door = await _door(site)
        if door.accounts_required:
            raise NotAdmitted(Why.ACCOUNT_REQUIRED)
        _require_ticket(door, ticket)
    else:
        refuse_banned(session)
        if session.accounts_required and not session.user.account:
            raise NotAdmitted(Why.ACCOUNT_REQUIRED)


async def admit_to_sign_up(site: AppContext, ticket: str | None) -> None:
    """For someone new. A guest has been let in before."""
    _require_ticket(await _door(site), ticket)


def refuse_banned(session: Found | None) -> None:
    if session is not None and session.banned:
        raise Banned(Why.BANNED)


async def _door(site: AppContext) -> Door:
    async with site.database.read() as connection:
        return await admission.load(connection)


def _require_ticket(door: Door, ticket: str | None) -> None:
    if door.invitation_code is not None and not _same(ticket or "", door.ticket):
        raise NotAdmitted(Why.INVITATION_CODE_REQUIRED)


def _same(given: str, known: str) -> bool:
    return secrets.compare_digest(token_hash(given), token_hash(known))
