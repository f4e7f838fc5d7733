"""Errors that do not come from a game's rules."""

from app.domain.errors import Reason, Refusal, translatable
from app.storage.errors import Fault, StorageDown
from app.storage.schema import NewerDatabase

__all__ = [
    "CommonReason",
    "Fault",
    "Forbidden",
    "NewerDatabase",
    "NotFound",
    "StorageDown",
    "TooMany",
    "Unauthorized",
    "Unavailable",
]


class Unauthorized(Refusal):
    """The user is not authenticated."""


class Forbidden(Refusal):
    """The user is authenticated, but lacks permission."""


class NotFound(Refusal):
    pass


class TooMany(Refusal):
    """A rate limit or quota was exceeded."""


class Unavailable(Refusal):
    """The server is temporarily unable to handle the request."""


class CommonReason(Reason):
    NAME_RESERVED = translatable("That name stands for players who have left. Please choose another.")
    NAME_EMPTY = translatable("Please type a name.")
    NAME_TOO_LONG = translatable("A name can have at most {most} characters; this one has {length}.")
    NAME_UNPRINTABLE = translatable("A name cannot hold the control character {character}.")

    ROOM_NOT_FOUND = translatable("There is no such room. Check that the link is complete.")
    ROOM_DAMAGED = translatable("This game's log cannot be replayed. Please tell whoever runs this server.")
    ROOM_BUSY = translatable("This room is changing too fast. Please try again.")
    ROOM_FULL = translatable("Every seat in this room is taken.")
    ROOM_CLOSED = translatable("This room is closed.")
    ALREADY_STARTED = translatable("The game has already started.")
    NOT_STARTED = translatable("The game has not started yet.")
    NOT_FINISHED = translatable("A game's record holds its secrets, so it comes only once the game is over.")
    NOT_SEATED = translatable("You have no seat in this room.")
    NOT_HOST = translatable("Only the host can do that.")
    NO_SUCH_PLAYER = translatable("That player is no longer in this room.")
    TOO_FEW_PLAYERS = translatable("The game needs at least {fewest} players. Send a friend the link.")
    SEATS_TAKEN = translatable("{seated} players are seated already. Free a seat first.")
    CONSENT_NEEDED = translatable(
        "The game starts only when everyone has agreed to the new settings. Missing: {names}."
    )
    TERMS_CHANGED = translatable("The host has just changed the settings. Please look at them again.")
    KEPT_OUT = translatable("The host keeps you out of this room.")
    RESIGN_TO_LEAVE = translatable("The game has started, so leaving means resigning.")
    RESIGN_IS_NO_MOVE = translatable("Resigning is not sent as a move; it has its own call.")
    SEAT_OUT_OF_TIME = translatable("Your game clock ran out. The server plays your turns.")
    SEAT_RESIGNED = translatable("You have resigned, and the server plays your turns.")
    SEAT_HELD = translatable("A bot holds your seat. Take it back first.")
    TIME_OUT = translatable("Your time ran out, so a bot plays this turn.")
    NOT_SILENT = translatable(
        "Only a player who has kept a game without deadlines waiting for 14 days can be replaced."
    )
    RATED_ALONE = translatable("You alone cannot stop a rated game. Play it to its end, or resign.")
    RATED_NEEDS_ACCOUNTS = translatable("A rated game starts only when every player has an account. Guests: {names}.")
    RATED_HAS_NO_REISSUE = translatable("In a rated game, nobody gets a link to another’s seat. They can sign in.")
    TOURNAMENT_HAS_NO_REISSUE = translatable("In a tournament, nobody gets a link to another’s seat.")
    RATED_HAS_NO_BOTS = translatable("A rated game has no bots.")
    RATED_HAS_NO_HOUSE_RULES = translatable("A rated game has no house rules.")
    RATED_HAS_NO_COMPANIONS = translatable("A game in which players share a device cannot be rated.")
    COMPANION_SEATS_NOBODY = translatable("You were seated on another player’s device. Add more players there.")
    CURTAIN_DOWN = translatable("Several players share this device. Lift the curtain at the table first.")
    CURTAIN_MOVED = translatable("The device has been passed on since this page was shown. Go back to the table.")
    NO_MOVE = translatable("Send between 1 and {most} moves.")
    BAD_CURSOR = translatable("That is not a page of this list. Pass the “next” of the page before.")

    LINK_INVALID = translatable("This private link no longer works. Ask the host for a new one.")
    LINK_TO_OTHER_SEAT = translatable("You already have another seat in this room, so this link is not for you.")
    TOO_MANY_DEVICES = translatable("This seat is open on {most} other devices. Ask the host for a new link.")

    STILL_PLAYING = translatable("The game is not over yet.")
    REMATCH_TAKEN = translatable("The rematch has no seat left: it is full, or has started without you.")
    SEATED_ELSEWHERE = translatable("You have a seat there on another device. Its private link brings it here.")
    NO_SUCH_MOVE = translatable("This game’s moves run from 0 to {last}.")
    SECRETS_KEPT = translatable("Until the game is over, you can see it only through your own eyes.")
    UPLOAD_NOT_FOUND = translatable("There is no such record here. An uploaded one is kept for {days} days.")
    TOO_MANY_MOVES = translatable("A record with more than {most} moves cannot be shown.")
    NO_PLANS = translatable("In this game, pieces cannot be tried on the board.")
    NO_HINTS = translatable("Hints are only for games with no other person.")
    HINT_FAILED = translatable("No hint came in time. Please try again.")
    BOT_HAS_NO_LINK = translatable("A bot’s seat has no private link.")

    MESSAGE_EMPTY = translatable("Type a message first.")
    TEXT_TOO_LONG = translatable("That is {length} characters; at most {most} fit.")
    TEXT_UNPRINTABLE = translatable("Text cannot hold the control character {character}.")
    NO_SUCH_MESSAGE = translatable("There is no such message in this room.")
    OWN_MESSAGE = translatable("That message is your own.")
    MUTED_ELSEWHERE = translatable("You muted this person on another device. Unmute them there.")
    NAME_NEEDED = translatable("Give your name first, by sending a message or taking a seat.")

    TOO_MANY_ROOMS = translatable("You are in {most} rooms that have not started. Start or leave one first.")
    TOO_MANY_BOT_GAMES = translatable("You are in {most} running games with bots. One of them must end first.")
    LOG_FULL = translatable("You have reached the limit of {most} moves in one game. You can only undo or resign.")
    TOO_MANY_UNDOS = translatable("You have used all {most} undos and proposals of this game. You can still move.")
    TOO_LONG_TO_REISSUE = translatable("This game has had {most} changes, so its links can no longer be reissued.")
    TOO_FAST = translatable("That is too many requests. Try again in {seconds} s.")
    TOO_MANY_SOCKETS = translatable("{most} pages are open from your address already. Close some tabs.")
    SERVER_FULL = translatable("This server has {most} pages open, which is its limit. Please try again later.")
    DATABASE_AWAY = translatable("The server cannot reach its database just now. Please try again.")
    DATABASE_DAMAGED = translatable("The server’s database is damaged. Please tell whoever runs this server.")
    TOO_MANY_ATTEMPTS = translatable("That is too many attempts. Try again in {minutes} min.")
