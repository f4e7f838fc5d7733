"""A user's notification data: exporting it, erasing it, and merging a guest's into an account."""

from datetime import UTC, datetime

from app.storage.database import Connection
from app.storage.notifications import address_requests, outbox, outbox_status, preferences, receivers
from app.storage.notifications.kinds import Channel

_LONG_AGO = datetime(2000, 1, 1, tzinfo=UTC)


async def export(connection: Connection, user_id: str) -> dict[str, object]:
    recipient, request = (
        await preferences.recipient(connection, user_id),
        await address_requests.of_user(connection, user_id, _LONG_AGO),
    )
    return {
        "preferences": recipient and recipient.preferences._asdict(),
        "address_last_given": request and request.address,
        "receivers": [
            {
                "channel": each.channel,
                "address": each.target,
                "kinds": sorted(each.kinds),
                "added": _text(each.created_at),
            }
            for each in await receivers.of_user(connection, user_id)
        ],
        "notices": [
            {"kind": each.kind, "channel": each.channel, "room": each.room_id, "state": each.state}
            | {"queued": _text(each.created_at), "done": _text(each.done_at)}
            for each, _ in await outbox_status.of_user(connection, user_id)
        ],
    }


async def erase(connection: Connection, user_id: str) -> None:
    # Write the tables in the same order as the outbox worker, so that the two cannot deadlock.
    await receivers.remove(connection, await receivers.of_user(connection, user_id))
    await outbox.remove_of_user(connection, user_id)
    await address_requests.withdraw(connection, user_id)
    await preferences.remove(connection, user_id)


async def merge_guest(connection: Connection, guest_id: str, account_id: str) -> None:
    """Moves the guest's push subscriptions to the account, and the webhook and preferences if it has none.

    The mail address is not moved: whoever confirmed one on a shared browser could reset the account's password.
    """
    has_webhook = bool(await receivers.of_user(connection, account_id, Channel.WEBHOOK))
    taken = (Channel.PUSH,) if has_webhook else (Channel.PUSH, Channel.WEBHOOK)
    moved = [each.id for each in await receivers.of_user(connection, guest_id) if each.channel in taken]
    await receivers.reassign(connection, moved, account_id)
    await outbox.reassign(connection, moved, account_id)
    if await preferences.recipient(connection, account_id) is None:
        await preferences.reassign(connection, guest_id, account_id)
    await erase(connection, guest_id)


def _text(moment: datetime | None) -> str | None:
    return None if moment is None else moment.isoformat()
