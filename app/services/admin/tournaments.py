"""An admin's cancelling of a tournament."""

from app.domain.errors import translatable
from app.domain.room import User
from app.domain.tournaments import progress
from app.domain.tournaments.tournament import UNFINISHED
from app.services.admin import audit
from app.services.runtime.context import AppContext
from app.services.tournaments.changes import changing, require_status


class TournamentAction(audit.AuditAction):
    CANCELLED_TOURNAMENT = translatable("Cancelled the tournament {tournament}")


async def cancel(ctx: AppContext, admin: User, tournament_id: str, reason: str) -> None:
    reason = audit.clean_reason(reason)
    async with changing(ctx, tournament_id) as change:
        require_status(change.tournament, *UNFINISHED)
        change.tournament = progress.cancelled(change.tournament, ctx.now())
        action, organiser_id = TournamentAction.CANCELLED_TOURNAMENT, change.tournament.organiser.id
        await audit.record(
            ctx, change.connection, admin, action, user_id=organiser_id, reason=reason, tournament=tournament_id
        )
