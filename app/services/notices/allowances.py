"""How often a mail or a test may be asked for, so that nobody can be flooded through this server."""

from datetime import timedelta

from app.services.notices.reasons import Why
from app.services.runtime.throttling import Throttle
from app.storage.notices.receivers import Receiver

_HOUR, _DAY = timedelta(hours=1), timedelta(days=1)


def for_confirmation(user_id: str, address: str) -> list[Throttle]:
    return [
        Throttle(f"confirmation by {user_id}", 10, _DAY, Why.TOO_MANY_NOTICES),
        Throttle(f"confirmation to {_mailbox_of(address)}", 5, _DAY, Why.TOO_MANY_NOTICES),
    ]


def for_test(user_id: str, receivers: list[Receiver]) -> list[Throttle]:
    return [
        Throttle(f"test by {user_id}", 20, _HOUR, Why.TOO_MANY_NOTICES),
        *(Throttle(f"test to {each.route}", 5, _HOUR, Why.TOO_MANY_NOTICES) for each in receivers),
    ]


def _mailbox_of(address: str) -> str:
    """Many providers take no notice of dots, or of what follows a plus."""
    name, _, domain = address.lower().rpartition("@")
    return f"{name.partition('+')[0].replace('.', '')}@{domain}"
