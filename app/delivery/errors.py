"""Delivery failures. Users see these messages, so they reveal nothing about the server's network."""

from app.domain.errors import Reason, Refusal, translatable


class DeliveryReason(Reason):
    MAIL_OFF = translatable("Email is off on this server.")
    MAIL_SERVER_AWAY = translatable("The mail server could not be reached.")
    MAIL_SERVER_UNSAFE = translatable("There is no secure connection to the mail server.")
    MAIL_SERVER_REFUSED = translatable("The mail server does not accept this site’s email (code {code}).")
    MAIL_REFUSED = translatable("The email was refused: {code} {answer}")

    UNKNOWN_HOST = translatable("No host called {host} was found.")
    PRIVATE_HOST = translatable("{host} is not a public host, and this server sends to no others.")
    UNREACHABLE = translatable("{host} could not be reached.")
    UNSAFE = translatable("There is no secure connection to {host}.")
    NO_ANSWER = translatable("{host} did not answer in time.")
    REDIRECTED = translatable("{host} points to another address (status {status}). Give the final one.")
    GONE = translatable("{host} no longer knows this address (status {status}).")
    REFUSED = translatable("{host} answered with status {status}.")

    FAULT = translatable("The notification could not be put together.")


class DeliveryError(Refusal):
    """A delivery failed. A retry may succeed, unless the error is one of the subclasses."""

    # In seconds, if the receiver has said how long to wait.
    retry_after: float | None = None


class PermanentDeliveryError(DeliveryError):
    """The receiver rejected this notification for good, so it is not retried."""


class ReceiverGone(PermanentDeliveryError):
    """The receiver no longer exists, so no notification to it can succeed."""
