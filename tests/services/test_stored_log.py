from sqlalchemy import text

from app.services import links, play
from tests.support.sites import move, started_room


async def test_rows_are_stored_as_every_later_version_must_read_them(site):
    site.chance.choice = min
    room_id, (ada, ben) = table = await started_room(site)
    await move(site, table, 0, "SAIL  2 3")
    await play.undo(site, ada, room_id, 2)
    await move(site, table, 0, "sail 0 1", "buy shop")
    await links.reissue(site, ada, room_id, ben.id)
    await play.resign(site, ben, room_id)
    async with site.database.read() as connection:
        rows = await connection.execute(text("SELECT seq, kind, seat, CAST(data AS TEXT) FROM log ORDER BY seq"))
    assert rows.all() == [
        (1, "start", None, '{"drew": ["palace-1"]}'),
        (2, "moves", 0, '{"moves": [{"move": "sail 2 3"}]}'),
        (3, "undo", 0, "{}"),
        (4, "moves", 0, '{"moves": [{"move": "sail 0 1"}, {"move": "buy shop", "drew": ["shop-blue"]}]}'),
        (5, "relink", 1, "{}"),
        (6, "moves", 1, '{"moves": [{"move": "resign"}]}'),
    ]
