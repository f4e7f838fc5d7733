"""The kinds of notification, and the channels that deliver them."""

from collections.abc import Iterable
from enum import StrEnum
from typing import Any


class Channel(StrEnum):
    MAIL = "mail"
    PUSH = "push"
    WEBHOOK = "webhook"


class NotificationKind(StrEnum):
    TURN = "turn"
    REMINDER = "reminder"
    INVITATION = "invitation"
    START = "start"
    END = "end"
    # An item of `app.domain.news`.
    NEWS = "news"
    # The kinds below are sent only on request.
    CONFIRMATION = "confirmation"
    RESET = "reset"
    SEAT_LINK = "seat_link"
    TEST = "test"
    # Sent to an account whose name an admin has changed.
    RENAMED = "renamed"


# The kinds that a player chooses from. A kind's place here is its stored bit.
OPTIONAL_KINDS = (
    NotificationKind.TURN,
    NotificationKind.REMINDER,
    NotificationKind.INVITATION,
    NotificationKind.START,
    NotificationKind.END,
    NotificationKind.NEWS,
)

# A refusal's code and facts.
Failure = dict[str, Any]


def as_bits(kinds: Iterable[NotificationKind]) -> int:
    return sum(1 << OPTIONAL_KINDS.index(kind) for kind in set(kinds))


def from_bits(bits: int) -> frozenset[NotificationKind]:
    return frozenset(kind for place, kind in enumerate(OPTIONAL_KINDS) if bits >> place & 1)
