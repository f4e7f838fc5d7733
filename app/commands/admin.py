"""`murano admin`: making an admin's account, and a reset link for any account."""

import asyncio
import getpass
import sys
from collections.abc import Awaitable, Callable
from datetime import timedelta
from typing import TypeVar

from app.bootstrap import build_context
from app.commands import CommandError
from app.commands.migrate import migrate
from app.services.admin import cli_accounts
from app.services.errors import StorageDown
from app.services.runtime.context import AppContext
from app.services.text import clean_name
from app.services.users import password_resets
from app.settings import Settings

T = TypeVar("T")


def create_admin(settings: Settings, name: str, password_stdin: bool) -> None:
    name = clean_name(name)
    password = _piped_password() if password_stdin else _typed_password()
    admin = with_context(settings, lambda ctx: cli_accounts.create_admin(ctx, name, password))
    print(f"{admin.name} is an admin. Sign in, then open /admin.")


def print_reset_link(settings: Settings, name: str) -> None:
    """Prints only the link to stdout, for scripts. The explanations go to stderr."""
    path = with_context(settings, lambda ctx: cli_accounts.reset_link(ctx, name))
    print(settings.public_url + path)
    print(f"It works once, within {password_resets.CLI_LINK_LIFETIME // timedelta(hours=1)} hours.", file=sys.stderr)
    if settings.base_url is None:
        print("MURANO_BASE_URL is not set: if the server has another address, put that in its place.", file=sys.stderr)


def _piped_password() -> str:
    try:
        return sys.stdin.buffer.readline().decode("utf-8-sig").rstrip("\r\n")
    except UnicodeDecodeError:
        raise CommandError("The password must be UTF-8 text.") from None


def _typed_password() -> str:
    if not sys.stdin.isatty():
        raise CommandError("There is no terminal to ask for the password. Pipe it in, with --password-stdin.")
    try:
        password, again = getpass.getpass("Password: "), getpass.getpass("Once more: ")
    except EOFError:
        raise CommandError("No password was given.") from None
    if password != again:
        raise CommandError("The two passwords differ. Nothing was made.")
    return password


def with_context(settings: Settings, act: Callable[[AppContext], Awaitable[T]]) -> T:
    async def run() -> T:
        ctx = build_context(settings)
        try:
            return await act(ctx)
        finally:
            await ctx.close()

    migrate(settings)
    try:
        return asyncio.run(run())
    except StorageDown as error:
        raise CommandError(f"Cannot use the database ({error}).") from None
