"""Site-wide admin actions: setting the banner and the access policy, and retrying a notification."""

from app.domain.errors import Conflict, Reason, translatable
from app.domain.room import User
from app.services.admin import audit
from app.services.notifications import outbox_status
from app.services.runtime.context import AppContext
from app.services.text import clean_text, is_blank
from app.services.users import access_policy
from app.services.users.access_policy import AccessSettings
from app.storage.database import Connection
from app.storage.runtime import banner

MAX_BANNER_LENGTH = 200


class RetryReason(Reason):
    NOTHING_TO_RETRY = translatable("That notification cannot be sent again: it has gone out, or is no longer kept.")


class SiteAction(audit.AuditAction):
    BANNER_SET = translatable("Set the banner to “{text}”")
    BANNER_REMOVED = translatable("Took the banner down")
    ACCOUNTS_REQUIRED = translatable("Required accounts")
    GUESTS_ALLOWED = translatable("Allowed guests")
    CODE_SET = translatable("Set an invitation code")
    CODE_REMOVED = translatable("Removed the invitation code")
    NOTICE_RETRIED = translatable("Sent notification {notice} again")
    DEMO_FILLED = translatable("Filled the database with {games} demo games")


async def set_banner(ctx: AppContext, admin: User, text: str) -> None:
    """Sets the banner. Blank text removes it."""
    text = clean_text(" ".join(text.split()), MAX_BANNER_LENGTH)
    async with ctx.database.write() as connection:
        await banner.store(ctx.database, connection, "" if is_blank(text) else text)
        if is_blank(text):
            await audit.record(ctx, connection, admin, SiteAction.BANNER_REMOVED)
        else:
            await audit.record(ctx, connection, admin, SiteAction.BANNER_SET, text=text)
    await ctx.banner.refresh()


async def set_access(ctx: AppContext, admin: User, wanted: AccessSettings) -> None:
    before = await access_policy.get_settings(ctx)
    code = " ".join((wanted.invitation_code or "").split()) or None
    if (wanted.accounts_required, code) == before:
        return

    async def write_audit(connection: Connection) -> None:
        if wanted.accounts_required != before.accounts_required:
            await audit.record(
                ctx,
                connection,
                admin,
                SiteAction.ACCOUNTS_REQUIRED if wanted.accounts_required else SiteAction.GUESTS_ALLOWED,
            )
        if code != before.invitation_code:
            await audit.record(ctx, connection, admin, SiteAction.CODE_SET if code else SiteAction.CODE_REMOVED)

    await access_policy.save_settings(ctx, wanted, write_audit)


async def retry_notification(ctx: AppContext, admin: User, notification_id: str) -> None:
    async with ctx.database.write() as connection:
        if not await outbox_status.retry(ctx, connection, notification_id):
            raise Conflict(RetryReason.NOTHING_TO_RETRY)
        await audit.record(ctx, connection, admin, SiteAction.NOTICE_RETRIED, notice=notification_id)
