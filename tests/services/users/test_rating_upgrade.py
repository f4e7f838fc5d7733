"""What the upgrade from the first release does to its ratings."""

from importlib import import_module

import pytest
from alembic.migration import MigrationContext
from alembic.operations import Operations
from sqlalchemy import update

from app.domain import rating
from app.domain.log_entries import Replaced
from app.paths import MIGRATIONS
from app.services.gameplay import moves
from app.services.users import ratings
from app.storage.tables.users import rated_seats
from app.storage.users import rating_updates
from tests.support.results import note, players, seated


def rate_forfeits_again(connection):
    (path,) = MIGRATIONS.glob("versions/*_rate_forfeits_again.py")
    with Operations.context(MigrationContext.configure(connection)):
        import_module(f"migrations.versions.{path.stem}").upgrade()


async def resigned(ctx, people, away=()):
    """All but the last of them resign."""
    table = await seated(ctx, people, "murano")
    for seat in away:
        await note(ctx, table, Replaced(seat))
    for user in people[:-1]:
        await moves.resign(ctx, user, table.id)


async def rate_as_the_release_did(ctx, monkeypatch):
    with monkeypatch.context() as patch:
        patch.setattr(rating_updates, "after_game", lambda skills, places, _: rating.after_game(skills, places))
        async with ctx.database.write() as connection:
            await connection.execute(update(rated_seats).values(before=None))
            forfeited_winners = rated_seats.c.forfeited & (rated_seats.c.place == 1)
            await connection.execute(update(rated_seats).where(forfeited_winners).values(place=2))
            await rating_updates._rate_from(connection, "murano", ctx.now().replace(year=2000))


@pytest.mark.parametrize(("seats", "away", "changes"), [(2, {1}, True), (3, (), True), (2, (), False)])
async def test_old_ratings_change_only_where_a_forfeit_gained_or_had_the_wrong_place(
    ctx, monkeypatch, seats, away, changes
):
    ada, ben, cy = everyone = await players(ctx, "Ada", "Ben", "Cy")
    # Sharing the last place behind a strong player raised a newcomer's rating.
    for _ in range(4):
        await resigned(ctx, [ben, cy])
    await resigned(ctx, everyone[:seats], away)
    await resigned(ctx, [cy, ada])

    async def standings():
        return await ratings.leaderboard(ctx, "murano"), await ratings.history(ctx, None, ben.id, "murano")

    right = await standings()
    await rate_as_the_release_did(ctx, monkeypatch)
    assert (await standings() != right) == changes

    async with ctx.database.write() as connection:
        await connection.run_sync(rate_forfeits_again)
        assert bool(await rating_updates.stale_games(connection)) == changes
    await ratings.recalculate_stale(ctx)
    assert await standings() == right
