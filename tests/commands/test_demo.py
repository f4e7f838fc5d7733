from sqlalchemy import func, select

from app.domain.catalogue import GAMES
from app.services.admin import demo_games, game_stats, moderation, users, verify
from app.services.admin.game_stats import StatsFilter
from app.services.rooms import joining
from app.services.users import ratings
from app.settings import Settings
from app.storage.tables.rooms import rooms as rooms_table
from app.storage.tables.users import passwords, sessions
from tests.support.accounts import beside
from tests.support.admin import member


def test_the_demo_fills_an_empty_database_once_with_sound_games_and_no_way_in(murano, monkeypatch, tmp_path):
    # One game of each kind is played out, and the others only begun.
    first, *others = demo_games._PLANS
    short = [plan._replace(rows=12) for plan in others if plan.stage is not demo_games.Stage.FINISHED]
    monkeypatch.setattr(demo_games, "_PLANS", [first, *short])

    async def check(ctx):
        async with ctx.database.read() as connection:
            stored = (await connection.execute(select(rooms_table))).all()
            for table in (passwords, sessions):
                assert await connection.scalar(select(func.count()).select_from(table)) == 0
        stages = ("open", "playing", "finished", "abandoned")
        assert {(row.game, row.status) for row in stored} == {(game, stage) for game in GAMES for stage in stages}
        assert await users.find(ctx, "", "admins") == ([], False)
        admin = await member(ctx, "Root", admin=True)
        for row in stored:
            if row.status == "open":
                assert (await joining.join(ctx, admin, row.id)).status == "playing"
            else:
                assert [each for each in await verify.verify(ctx, admin, row.id) if each.faults] == []
        for game in GAMES:
            assert sum(each.games for each in (await ratings.leaderboard(ctx, game))[0]) == 4
            assert all((await game_stats.report(ctx, StatsFilter(game, without_forfeits=True))).sums.values())
        assert (await moderation.open_reports(ctx)).total == 2

    assert "murano admin create" in murano("demo").output
    assert "has players or games already" in murano("demo").failure
    beside(Settings(data_dir=tmp_path / "data"), check)
