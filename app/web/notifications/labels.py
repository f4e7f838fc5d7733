"""What notices and their channels are called, and times on the reader's clock."""

from datetime import datetime
from zoneinfo import ZoneInfo

from babel.dates import format_skeleton, format_time

from app.domain.errors import translatable
from app.services.notifications.preferences import Channel, NotificationKind
from app.web.rendering.templates import Renderer

KINDS = {
    NotificationKind.TURN: translatable("Your turn"),
    NotificationKind.REMINDER: translatable("Deadline near"),
    NotificationKind.INVITATION: translatable("Invitation"),
    NotificationKind.START: translatable("Game started"),
    NotificationKind.END: translatable("Game over"),
    NotificationKind.CONFIRMATION: translatable("Confirm your address"),
    NotificationKind.RESET: translatable("Reset your password"),
    NotificationKind.SEAT_LINK: translatable("Your private link"),
    NotificationKind.TEST: translatable("Test notice"),
}
CHANNELS = {
    Channel.MAIL: translatable("Mail"),
    Channel.PUSH: translatable("Push"),
    Channel.WEBHOOK: translatable("Webhook"),
}


def format_local_time(renderer: Renderer, when: datetime, zone: str) -> str:
    local = when.astimezone(ZoneInfo(zone))
    day = format_skeleton("MMMEd", local, locale=renderer.language)
    return f"{day}, {format_time(local, 'short', locale=renderer.language)} {local.tzname()}"
