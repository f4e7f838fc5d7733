"""Labels for the kinds and channels of notifications, and times in the recipient's time zone."""

from datetime import datetime
from zoneinfo import ZoneInfo

from babel.dates import format_skeleton, format_time

from app.domain.errors import translatable
from app.services.notifications.preferences import Channel, NotificationKind
from app.web.i18n.translator import Translator

KINDS = {
    NotificationKind.TURN: translatable("Your turn"),
    NotificationKind.REMINDER: translatable("Deadline near"),
    NotificationKind.INVITATION: translatable("Invitation"),
    NotificationKind.START: translatable("Game started"),
    NotificationKind.END: translatable("Game over"),
    NotificationKind.NEWS: translatable("Questions and changes"),
    NotificationKind.CONFIRMATION: translatable("Confirm your address"),
    NotificationKind.RESET: translatable("Reset your password"),
    NotificationKind.SEAT_LINK: translatable("Your private link"),
    NotificationKind.RENAMED: translatable("Your name has changed"),
    NotificationKind.TEST: translatable("Test notification"),
}
CHANNELS = {
    Channel.MAIL: translatable("Email"),
    Channel.PUSH: translatable("Push"),
    Channel.WEBHOOK: translatable("Webhook"),
}


def format_local_time(translator: Translator, when: datetime, zone: str) -> str:
    local = when.astimezone(ZoneInfo(zone))
    day = format_skeleton("MMMEd", local, locale=translator.language)
    return f"{day}, {format_time(local, 'short', locale=translator.language)} {local.tzname()}"
