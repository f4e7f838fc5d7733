from datetime import timedelta

import pytest

from app.domain.errors import Refusal
from app.services.admin import game_search, repairs, room_counts
from app.services.admin.overview import overview
from app.services.gameplay import moves
from app.services.rooms import joining, room_setup
from app.services.rooms.room_setup import RoomChoices
from app.services.users import guests
from app.web.rendering.templates import renderer_for
from app.web.rendering.waiting_room import default_title_texts, room_title
from tests.support.admin import audited, member, order
from tests.support.sites import guest, later, look, move, open_room, room_with_bots, started_room

DAY = 86_400


async def found(ctx, **given):
    return [each.listed.room.id for each in (await game_search.page(ctx, game_search.parse_search(given))).items]


async def test_a_game_is_found_by_the_beginnings_of_its_words_whatever_their_case_and_accents(ctx):
    friday = await started_room(ctx, name="Our Friday-night game")
    zoe = await guest(ctx, "Zoë Straße")
    hers = (await room_setup.create(ctx, zoe, RoomChoices("murano", 2, name="100% _fun_"))).room.id

    for text in (
        "fri",
        "NIGHT our",
        "ben friday",
        friday.id,
        friday.id[:9],
        f"https://example.org/rooms/{friday.id}/seat",
    ):
        assert await found(ctx, q=text) == [friday.id], text
    for text in ("zoe", "STRASSE", "100% fun"):
        assert await found(ctx, q=text) == [hers], text
    for text in ("riday", "zoe friday", "x' OR 'a'='a", "zoe\\ \x00 nobody", "$1 :name %s"):
        assert await found(ctx, q=text) == [], text
    assert await found(ctx, player=zoe.id) == [hers]

    await guests.rename(ctx, zoe, "Yvonne")
    await joining.join(ctx, friday.users[1], hers)
    assert (await found(ctx, q="zoe"), await found(ctx, q="yvonne ben")) == ([], [hers])


async def test_filters_and_orders(ctx, new_ctx):
    old = await started_room(new_ctx(now=later(-5 * DAY)))
    timed = await started_room(new_ctx(now=later(-4 * DAY)), turn_seconds=7 * DAY)
    bot = await room_with_bots(past := new_ctx(now=later(-600)), "easy")
    await move(past, bot, 0, "sail 0 1", "pass", "end")
    waiting, ended = await open_room(ctx), await started_room(ctx)
    await moves.resign(ctx, ended.users[0], ended.id)
    await repairs.set_paused(ctx, await order(ctx, await member(ctx, "Root", admin=True), timed), True)
    long_ago = f"{ctx.now() - timedelta(days=2):%F}"

    assert await found(ctx) == [ended.id, waiting.id, bot.id, timed.id, old.id]
    assert await found(ctx, sort="oldest", status="playing") == [old.id, timed.id, bot.id]
    assert await found(ctx, sort="active") == [timed.id, ended.id, waiting.id, bot.id, old.id]
    assert await found(ctx, to=long_ago) == [timed.id, old.id]
    assert await found(ctx, **{"from": long_ago, "status": "finished", "game": "murano", "rated": "no"}) == [ended.id]
    assert await found(ctx, rated="yes") == await found(ctx, game="serenissima") == []
    troubled = {trouble: await found(ctx, trouble=trouble) for trouble in ("stalled", "stuck", "halted", "set_aside")}
    assert troubled == {"stalled": [old.id], "stuck": [bot.id], "halted": [timed.id], "set_aside": []}
    seen = await overview(ctx)
    assert {trouble: each.total for trouble, each in seen.troubled.items()} == {"stuck": 1, "stalled": 1}
    assert (seen.load.bots.rooms, round(seen.load.bots.seconds / 600)) == (1, 1)


async def test_pages_and_the_export_hold_each_game_once_though_all_were_opened_at_one_moment(ctx, new_ctx, monkeypatch):
    moment, admin = ctx.now(), await member(ctx, "Root", admin=True)
    frozen = new_ctx(now=lambda: moment)
    ids = sorted([(await (open_room, started_room)[number % 2](frozen)).id for number in range(5)])
    monkeypatch.setattr(game_search, "_EXPORT_BATCH_SIZE", 2)

    for sort, expected in (("oldest", ids), ("newest", ids[::-1]), ("idle", ids)):
        batches = [
            batch async for batch in await game_search.export(ctx, admin, game_search.parse_search({"sort": sort}))
        ]
        assert [[each.listed.room.id for each in batch] for batch in batches] == [
            expected[:2],
            expected[2:4],
            expected[4:],
        ]
    assert [deed.action for deed in await audited(ctx)] == ["exported_games"] * 3


@pytest.mark.parametrize(
    ("given", "code"),
    [
        ({"status": "won"}, "bad_choice"),
        ({"sort": "name; DROP TABLE rooms"}, "bad_choice"),
        ({"from": "2025-02-30"}, "bad_day"),
        ({"to": "9999-12-31"}, "bad_day"),
        ({"from": "2025-02-02", "to": "2025-02-01"}, "days_reversed"),
        ({"player": "Ada"}, "bad_id"),
        ({"q": "?!"}, "no_words"),
        ({"q": " ".join("abcdefghijklmnopq")}, "too_many_words"),
    ],
)
def test_a_wrong_filter_is_refused_by_name(given, code):
    with pytest.raises(Refusal) as refused:
        game_search.parse_search(given)
    assert refused.value.reason.code == code


async def test_the_counts_are_the_same_with_and_without_a_census_and_follow_a_reopened_game(ctx, new_ctx):
    earlier, admin = new_ctx(now=later(-2 * DAY)), await member(ctx, "Root", admin=True)
    old, left, late = await started_room(earlier), await open_room(earlier, 1), await open_room(earlier, 1)
    await moves.resign(earlier, old.users[0], old.id)
    await joining.leave(earlier, left.users[0], left.id)
    before = (await overview(ctx)).counts
    await room_counts.take_sample(ctx)
    assert (await overview(ctx)).counts == before

    new = await started_room(ctx)
    await moves.resign(ctx, new.users[0], new.id)
    await joining.leave(ctx, late.users[0], late.id)
    counts = (await overview(ctx)).counts
    assert counts.by_status == {"open": 0, "playing": 0, "finished": 2, "abandoned": 2}
    assert [count for count in counts.opened.values() if count] == [3, 1]

    await repairs.rewind(ctx, await order(ctx, admin, old), 1)
    assert (await overview(ctx)).counts.by_status == {"open": 0, "playing": 1, "finished": 1, "abandoned": 2}


async def test_a_game_is_found_by_the_title_that_the_dashboard_shows(ctx):
    named, closed = await open_room(ctx, name="A game on Friday night at the old mill"), await open_room(ctx, 1)
    await joining.leave(ctx, closed.users[0], closed.id)
    bots = [await room_with_bots(ctx, *["easy"] * count) for count in (1, 2, 3)]
    hosted = await open_room(ctx)

    for table in (named, closed, *bots, hosted):
        for language in ("en", "de"):
            title = room_title(renderer_for(language), (await look(ctx, table)).room)
            page = await game_search.page(ctx, game_search.parse_search({"q": title}, default_title_texts()))
            ids = {each.listed.room.id for each in page.items}
            # The games against bots share a bot's name, and an id may begin with the digit in another's title.
            assert {table.id} <= ids <= {each.id for each in (bots if table in bots else [table])}, title
