"""The balance checks of drafts. A process leases a check while it plays the next games."""

import json
from datetime import datetime
from typing import Any, NamedTuple

from sqlalchemy import ColumnElement, Row, delete, insert, select, update
from sqlalchemy.ext.asyncio import AsyncConnection

from app.domain.editions.file import EditionFile
from app.domain.game_stats import Measure, Sums
from app.storage.tables.edition_drafts import balance_checks as checks

# By measure and item, as in `StatRow`.
Totals = dict[tuple[Measure, str], Sums]


class BalanceCheck(NamedTuple):
    draft_id: str
    seed: int
    edition: EditionFile
    seats: int
    games_wanted: int
    games_done: int
    totals: Totals
    failed: bool = False

    @property
    def is_running(self) -> bool:
        return self.games_done < self.games_wanted and not self.failed


_IS_RUNNING = (checks.c.games_done < checks.c.games_wanted) & ~checks.c.failed


def _check(row: Row[Any]) -> BalanceCheck:
    data = json.loads(row.edition)
    totals = {(Measure(measure), item): Sums(*sums) for measure, item, *sums in json.loads(row.totals)}
    edition = EditionFile.of(data["game"], data)
    return BalanceCheck(
        row.draft_id, row.seed, edition, row.seats, row.games_wanted, row.games_done, totals, row.failed
    )


def _progress(check: BalanceCheck) -> dict[str, object]:
    totals = json.dumps([(*key, *sums) for key, sums in check.totals.items()])
    return {"games_done": check.games_done, "totals": totals, "failed": check.failed}


def _unchanged_since(check: BalanceCheck) -> ColumnElement[bool]:
    is_same_check = (checks.c.draft_id == check.draft_id) & (checks.c.seed == check.seed)
    return is_same_check & (checks.c.games_done == check.games_done) & _IS_RUNNING


async def replace(connection: AsyncConnection, check: BalanceCheck, now: datetime) -> None:
    """The caller has locked the draft."""
    await connection.execute(delete(checks).where(checks.c.draft_id == check.draft_id))
    fixed = {"draft_id": check.draft_id, "seed": check.seed, "edition": check.edition.json, "seats": check.seats}
    await connection.execute(
        insert(checks).values(**fixed, **_progress(check), games_wanted=check.games_wanted, lease_until=now)
    )


async def load(connection: AsyncConnection, draft_id: str) -> BalanceCheck | None:
    row = (await connection.execute(select(checks).where(checks.c.draft_id == draft_id))).first()
    return _check(row) if row else None


async def stop(connection: AsyncConnection, draft_id: str) -> None:
    change = update(checks).where(checks.c.draft_id == draft_id, _IS_RUNNING)
    await connection.execute(change.values(games_wanted=checks.c.games_done))


async def longest_waiting(connection: AsyncConnection, now: datetime) -> BalanceCheck | None:
    query = select(checks).where(_IS_RUNNING, checks.c.lease_until <= now).order_by(checks.c.lease_until)
    row = (await connection.execute(query.limit(1))).first()
    return _check(row) if row else None


async def lease(connection: AsyncConnection, check: BalanceCheck, now: datetime, until: datetime) -> bool:
    change = update(checks).where(_unchanged_since(check), checks.c.lease_until <= now)
    return (await connection.execute(change.values(lease_until=until))).rowcount == 1


async def advance(connection: AsyncConnection, before: BalanceCheck, after: BalanceCheck, now: datetime) -> None:
    """Ends the lease. Does nothing if the check was stopped, replaced, or advanced by another process."""
    await connection.execute(update(checks).where(_unchanged_since(before)).values(**_progress(after), lease_until=now))
