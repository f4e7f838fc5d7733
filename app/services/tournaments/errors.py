"""Why a request about a tournament is refused."""

from app.domain.errors import Reason, translatable


class TournamentReason(Reason):
    TOURNAMENT_NOT_FOUND = translatable("There is no such tournament. Check that the link is complete.")
    ORGANISER_NEEDS_ACCOUNT = translatable("You need an account to organise a tournament.")
    NOT_ORGANISER = translatable("Only the organiser can do that.")
    TOO_MANY_TOURNAMENTS = translatable(
        "You organise {most} tournaments that are not over. One of them must end first."
    )
    BAD_ROUNDS = translatable("A tournament has from 1 to {most} rounds.")
    BAD_DIVISIONS = translatable("A league has from 1 to {most} divisions, and from 0 to {most} players are promoted.")
    LEAGUES_ONLY = translatable("Only a league has divisions and seasons.")
    TOURNAMENT_STARTED = translatable("The tournament has already started.")
    TOURNAMENT_NOT_STARTED = translatable("The tournament has not started yet.")
    TOURNAMENT_OVER = translatable("The tournament is over.")
    TOURNAMENT_FULL = translatable("A tournament has room for {most} players.")
    TOURNAMENT_TOO_SMALL = translatable("A tournament needs at least 2 players. Send your friends the link.")
    RATED_TOURNAMENT = translatable("The games are rated, so you need an account to enter.")
    KEPT_OUT_OF_TOURNAMENT = translatable("The organiser keeps you out of this tournament.")
    ENTERED_ALREADY = translatable("You have had a place in this tournament, so you cannot be a substitute.")
    NO_SUCH_ENTRANT = translatable("That player is not in this tournament.")
    NO_SUCH_SUBSTITUTE = translatable("That player has not offered to be a substitute.")
    HAS_MOVED = translatable("{name} has made a move, and so cannot be replaced.")
    NO_UNFINISHED_GAMES = translatable("That round has no unfinished games.")
    NOTHING_TO_EXTEND = translatable("These games have neither a closing date nor a deadline for their turns.")
    BAD_ROUND_EXTENSION = translatable("A round can be extended by 1 minute to 30 days.")
    BAD_CLOSING_DATE = translatable("The closing date must lie in the future, and within a year.")
    SEASON_UNFINISHED = translatable("The next season can be opened once this one is over.")
