"""The audit log, which records every admin action and every access to a game's secrets."""

from collections.abc import Mapping
from enum import Enum
from typing import NamedTuple

from app.domain.errors import Invalid, Reason, translatable
from app.domain.room import User
from app.services import params
from app.services.runtime.context import AppContext
from app.services.text import clean_text, is_blank
from app.storage.admin import audit
from app.storage.admin.audit import AuditEntry, AuditRow
from app.storage.database import Connection

__all__ = ["AuditRow"]


FIELDS = ("action", "admin", "room", "user")
MAX_REASON_LENGTH = 300
PAGE_SIZE = 40


class AuditReason(Reason):
    REASON_NEEDED = translatable("Please give a reason.")


class AuditAction(Enum):
    """Base class of audit actions. A member's name is stored; its value is the English message template."""

    @property
    def code(self) -> str:
        return self.name.lower()


class AuditPage(NamedTuple):
    items: list[AuditRow]
    next: int | None


def actions() -> dict[str, AuditAction]:
    """Returns all audit actions by code. Each admin module declares its own in a subclass of `AuditAction`."""
    return {action.code: action for kind in AuditAction.__subclasses__() for action in kind}


def clean_reason(text: str) -> str:
    reason = clean_text(" ".join(text.split()), MAX_REASON_LENGTH)
    if is_blank(reason):
        raise Invalid(AuditReason.REASON_NEEDED)
    return reason


async def record(
    ctx: AppContext,
    connection: Connection,
    admin: User | None,
    action: AuditAction,
    *,
    room_id: str | None = None,
    user_id: str | None = None,
    reason: str = "",
    **facts: int | str,
) -> None:
    """Adds an audit entry.

    Pass the action's own transaction, so that neither is stored without the other. `admin` is None for the command
    line.
    """
    admin_id, name = (admin.id, admin.name) if admin else (None, "")
    await audit.add(connection, AuditEntry(ctx.now(), admin_id, name, action.code, room_id, user_id, reason, facts))


async def page(ctx: AppContext, given: Mapping[str, str], cursor: str = "") -> AuditPage:
    """Returns a page of the entries that match the filters, newest first."""
    wanted = {f"{field}_id": params.parse_id(field, given.get(field, "")) for field in ("admin", "room", "user")}
    wanted["action"] = params.parse_choice("action", given.get("action", ""), sorted(actions()))
    before = params.parse_int("cursor", cursor) if cursor else None
    async with ctx.database.read() as connection:
        rows = await audit.page(
            connection, {key: value for key, value in wanted.items() if value}, before, PAGE_SIZE + 1
        )
    return AuditPage(rows[:PAGE_SIZE], rows[PAGE_SIZE - 1].id if len(rows) > PAGE_SIZE else None)
