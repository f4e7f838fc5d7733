"""Errors about notification settings, and the stored form of a delivery failure."""

from app.delivery import errors
from app.domain.errors import Reason, Refusal, translatable
from app.storage.notifications.kinds import Failure


class NotificationReason(Reason):
    BAD_ADDRESS = translatable("That is not an email address. It should look like name@example.org.")
    ADDRESS_NOT_PLAIN = translatable(
        "Before the @, an email address can have only the letters a to z, without accents."
    )
    CONFIRMATION_INVALID = translatable("This link has expired, or the address was changed since. Ask for a new one.")
    MAIL_LINK_INVALID = translatable("This link is incomplete, or its address gets no email from here any more.")
    TOO_MANY_NOTICES = translatable("That was asked for several times already. Try again in {minutes} min.")
    NO_RECEIVER = translatable("That way of getting notifications is not set up yet.")
    TEST_FAILED = translatable("The test did not get through. {cause}")
    BAD_WEBHOOK = translatable("That is not a webhook’s address. Paste all of it, beginning with https://.")
    BAD_SUBSCRIPTION = translatable("This browser’s push address or keys cannot be used.")
    UNKNOWN_ZONE = translatable("There is no time zone called “{zone}”.")
    EMPTY_QUIET_HOURS = translatable("Quiet hours must end at another time than they begin.")


def as_failure(refusal: Refusal) -> Failure:
    return {"code": refusal.reason.code, "facts": refusal.facts}


def as_refusal(failure: Failure | None) -> Refusal | None:
    return None if failure is None else Refusal(errors.DeliveryReason[failure["code"].upper()], **failure["facts"])
