"""A tournament's public log."""

from collections.abc import Sequence

from sqlalchemy import func, insert, select
from sqlalchemy.ext.asyncio import AsyncConnection

from app.domain.tournaments.tournament import EventKind, TournamentEvent
from app.storage.tables.tournaments import tournament_events as events


async def add(connection: AsyncConnection, tournament_id: str, new: Sequence[TournamentEvent]) -> None:
    """The caller holds the tournament's lock."""
    if new:
        last = await connection.scalar(select(func.max(events.c.number)).where(events.c.tournament_id == tournament_id))
        rows = [
            {"tournament_id": tournament_id, "number": number, "kind": kind, "created_at": at, "facts": facts}
            for number, (kind, at, facts) in enumerate(new, (last or 0) + 1)
        ]
        await connection.execute(insert(events), rows)


async def latest(connection: AsyncConnection, tournament_id: str, most: int | None) -> list[TournamentEvent]:
    """Newest first."""
    query = select(events.c.kind, events.c.created_at, events.c.facts).where(events.c.tournament_id == tournament_id)
    rows = await connection.execute(query.order_by(events.c.number.desc()).limit(most))
    return [TournamentEvent(EventKind(kind), at, facts) for kind, at, facts in rows]
