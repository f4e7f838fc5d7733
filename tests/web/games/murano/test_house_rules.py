import pytest

from app.bootstrap import build_context
from app.domain.editions.reading import shipped_editions
from app.domain.murano.edition import Rulings
from app.settings import Settings
from tests.support.clients import ok, start_game
from tests.support.embedded import serving


@pytest.mark.slow
def test_a_room_keeps_its_house_rules_and_its_table_is_drawn(tmp_path):
    flags = dict.fromkeys(set(Rulings._fields) - {"tile_limit"}, False)
    left_out = list(shipped_editions()["lagoon"].data["specials"])
    options = flags | {"start_gold": [40, 41], "leave_out": left_out, "tile_limit": 1}
    with serving(build_context(Settings(data_dir=tmp_path))) as http:
        room, ada, _ = start_game(http, options=options)
        assert [player["gold"] for player in ada.look(room)["view"]["players"]] == [40, 41]
        ok(ada.move(room, "sail 5 6"))
        assert "moor donato brown" in ada.page(room).text
        assert "moor donato grey" not in ada.page(room).text
        ok(ada.move(room, "sail 7 8", "pave"))
        assert "Put it back" in ada.page(room).text
        ok(ada.move(room, "end"))
