"""What the first release stored becomes news."""

from datetime import UTC, datetime

from sqlalchemy import Boolean, DateTime, Integer

from app.settings import Settings
from app.storage import schema
from app.storage.database import open_database
from app.storage.notifications import receivers
from app.storage.runtime import news


def add_row(connection, name, **given):
    """Columns that the test does not care about get any value of their type."""
    table = next(each for each in schema.tables_at(connection, "v1") if each.name == name)
    samples = {Boolean: False, Integer: 0, DateTime: datetime(2030, 1, 1, tzinfo=UTC)}
    filler = {
        column.name: next((value for kind, value in samples.items() if isinstance(column.type, kind)), given["id"])
        for column in table.columns
        if not column.nullable
    }
    connection.execute(table.insert().values(filler | given))


def fill_and_upgrade(connection):
    schema.upgrade(connection, "v1")
    add_row(connection, "users", id="ada")
    for name, kinds in (("turns", 1), ("unsubscribed", 0)):
        add_row(connection, "receivers", id=name, user_id="ada", channel="mail", kinds=kinds)
    for name in ("first", "second"):
        add_row(connection, "reports", id=name, user_id="ada", reply_unread=True, replied_at=datetime.now(UTC))
    schema.upgrade(connection)


async def test_unread_replies_stay_unread_and_only_those_who_want_their_turns_get_news(tmp_path):
    database = open_database(Settings(data_dir=tmp_path))
    try:
        async with database.maintenance() as connection:
            await connection.run_sync(fill_and_upgrade)
            assert [each.kind for each in await news.of_user(connection, "ada")] == ["report_answered"]
            kinds = {each.id: each.kinds for each in await receivers.of_user(connection, "ada")}
        assert kinds == {"turns": {"turn", "news"}, "unsubscribed": set()}
    finally:
        await database.close()
