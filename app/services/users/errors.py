"""Refusals about accounts and access to the site."""

from app.domain.errors import Reason, translatable
from app.services.errors import Forbidden, Unauthorized


class Banned(Forbidden):
    pass


class NotAdmitted(Unauthorized):
    """The site wants an account or its invitation code first."""


class AccountReason(Reason):
    NAME_TAKEN = translatable("An account has this name, or one that looks like it. Please choose another.")
    PASSWORD_TOO_SHORT = translatable("A password needs at least {fewest} characters.")
    PASSWORD_TOO_LONG = translatable("A password can have at most {most} characters.")
    PASSWORD_TOO_COMMON = translatable("That password is among the first that anyone would try. Please choose another.")
    WRONG_CREDENTIALS = translatable("No account has this name and password.")
    WRONG_PASSWORD = translatable("That is not your current password.")
    ALREADY_AN_ACCOUNT = translatable("You already have an account.")
    NOT_AN_ACCOUNT = translatable("That needs an account, and you are a guest.")
    SEAT_BORROWED = translatable(
        "This device only borrows a seat of {name}, so it cannot do that for them. Use the device on which they joined."
    )
    NOT_BORROWING = translatable("This device has games of its own, or borrows no seat.")
    OFFER_EXPIRED = translatable("That offer has expired. Please give the address under “Email and notifications”.")
    NO_SUCH_ACCOUNT = translatable("There is no account named “{name}”.")
    NOT_SURE = translatable("Please tick the box, to confirm that you mean it.")
    RESET_INVALID = translatable("This link has been used, or is too old. Please ask for a new one.")
    RESET_NEEDS_MAIL = translatable("Email is off on this server. Ask whoever runs it for a reset link.")

    SIGN_IN_FIRST = translatable("Please sign in first.")
    SESSION_ENDED = translatable("You have been signed out since this page was opened, so nothing was done.")
    USER_CHANGED = translatable(
        "This page was opened for someone else, and you are now {name}. Nothing was done. Please reload the page."
    )
    BANNED = translatable("You are banned from this server. If that is a mistake, ask whoever runs it.")
    ACCOUNT_REQUIRED = translatable("This server is for players with an account. Sign in, or create one.")
    INVITATION_CODE_REQUIRED = translatable("New players need this server’s invitation code.")
    WRONG_INVITATION_CODE = translatable("That is not this server’s invitation code.")

    LAST_ADMIN = translatable("This is the last admin. Give the role to someone else first.")
