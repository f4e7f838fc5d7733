import asyncio
from dataclasses import replace

import pytest

from app.domain.catalogue import game_named, new_setup
from app.domain.editions.reading import check_edition, shipped_editions
from app.domain.terms import changes_for
from app.services.admin import audit, editions
from app.services.editions import house_rule_sets, site_editions
from app.services.gameplay import moves, records
from app.services.rooms import lobby, rematch, room_setup, viewing
from app.services.rooms.room_setup import RoomChoices
from app.storage.editions import files
from app.storage.users import user_data
from tests.support.refusals import refused
from tests.support.sites import guest, open_room, started_room

NEWEST = game_named("murano").editions[-1]


def box(gold=9, edition_id="my-box", copy_of="lagoon"):
    data = shipped_editions()[copy_of].data | {"id": edition_id, "name": "My box"}
    if copy_of == "lagoon":
        data["start"]["gold"] = gold
    return check_edition(data)


async def offered(ctx):
    return [each.id for each in await site_editions.offered(ctx, "murano")]


async def test_a_game_keeps_its_version_when_the_edition_is_changed_and_retired(ctx, new_ctx):
    await editions.add(ctx, None, box(9))
    first = await started_room(ctx, edition="My-Box")
    assert (await editions.add(ctx, None, box(11))).edition.version.number == 2
    second = await started_room(ctx, edition="my-box")
    await editions.set_retired(ctx, None, "my-box", True)
    with refused("edition_retired"):
        await open_room(ctx, edition="my-box")

    files._recent.clear()
    restarted = new_ctx()
    views = [await viewing.get_view(restarted, None, table.id) for table in (first, second)]
    assert [view.position().money for view in views] == [(9, 9), (11, 11)]
    assert (await lobby.list_rooms(restarted, of=first.users[0])).items[0].room.setup.edition_file == box(9)
    await moves.resign(restarted, first.users[0], first.id)
    assert (await records.record_of(restarted, first.id)).edition_file == box(9).data
    assert (await rematch.request(restarted, first.users[0], first.id)).room.setup.edition_file == box(9)
    assert await site_editions.file_of(ctx, "my-box", 1) == box(9)


async def test_adding_the_same_file_again_makes_no_version_but_offers_it_again(ctx):
    await editions.add(ctx, None, box())
    await editions.set_retired(ctx, None, "my-box", True)
    assert not (await editions.add(ctx, None, box())).is_new
    assert not (await editions.add(ctx, None, shipped_editions()["lagoon"])).is_new
    assert "my-box" in await offered(ctx)
    actions = [row.entry.action for row in (await audit.page(ctx, {})).items]
    assert actions == ["edition_offered", "edition_retired", "edition_added"]


@pytest.mark.concurrency
async def test_two_admins_who_add_at_once_each_get_a_version(ctx, new_ctx):
    await asyncio.gather(editions.add(ctx, None, box(9)), editions.add(new_ctx(), None, box(11)))
    assert [each.number for each in await site_editions.versions_of(ctx, "my-box")] == [2, 1]


async def test_an_edition_belongs_to_one_game(ctx):
    await editions.add(ctx, None, box())
    with refused("other_game"):
        await editions.add(ctx, None, box(copy_of="mediterranean"))
    with refused("other_game"):
        await open_room(ctx, game="serenissima", edition="my-box")
    with refused("unknown_edition"):
        await open_room(ctx, edition="nothing")


async def test_the_default_is_offered_first_but_a_program_still_gets_lagoon(ctx):
    await editions.add(ctx, None, box())
    assert (await offered(ctx))[0] == NEWEST
    await editions.make_default(ctx, None, "my-box")
    assert (await offered(ctx))[0] == "my-box"
    await editions.set_retired(ctx, None, "lagoon", True)
    room = (await room_setup.create(ctx, await guest(ctx), RoomChoices("murano", 2))).room
    assert room.setup.source == "lagoon"
    await editions.set_retired(ctx, None, "lagoon", False)
    await editions.set_retired(ctx, None, "my-box", True)
    assert (await offered(ctx))[0] == NEWEST
    with refused("last_edition"):
        await editions.set_retired(ctx, None, "mediterranean", True)


async def test_only_editions_that_an_admin_has_chosen_are_rated_and_never_with_house_rules(ctx):
    await editions.add(ctx, None, box())
    with refused("edition_not_rated"):
        await open_room(ctx, 1, 2, edition="my-box", rated=True)
    await editions.set_rated(ctx, None, "my-box", True)
    await open_room(ctx, 1, 2, edition="my-box", rated=True)
    with refused("edition_not_rated"):
        await open_room(ctx, 1, 2, edition=box(99), rated=True)
    with refused("rated_has_no_house_rules"):
        await open_room(ctx, 1, 2, rated=True, options={"start_gold": 20})


async def test_a_waiting_room_keeps_its_version_and_another_edition_needs_consent(ctx):
    await editions.add(ctx, None, box(9))
    table = await open_room(ctx, edition="my-box")
    await editions.add(ctx, None, box(11))
    choices = RoomChoices("murano", 2, "Renamed", edition="my-box")
    room = (await room_setup.change_choices(ctx, table.users[0], table.id, choices)).room
    assert (room.setup.edition_file, room.unagreed_seats) == (box(9), [])
    await room_setup.change_choices(ctx, table.users[0], table.id, replace(choices, edition="lagoon"))
    room = (await room_setup.change_choices(ctx, table.users[0], table.id, choices)).room
    assert (room.setup.edition_file, list(changes_for(room, 1))) == (box(11), ["edition_file"])


async def test_saved_house_rules_replace_their_namesake_follow_a_guest_and_are_erased(ctx):
    ada, ben = await guest(ctx, "Ada"), await guest(ctx, "Ben")
    for user, name, gold in ((ada, "Friday", 6), (ada, "Friday", 7), (ben, "Friday", 8), (ben, "Sunday", 9)):
        await house_rule_sets.save(ctx, user, name, new_setup("murano", 2, options={"start_gold": gold}))
    async with ctx.database.write() as connection:
        await user_data.move_seats(connection, ben.id, ada.id)
    saved = await house_rule_sets.of_user(ctx, ada, "murano")
    assert [(each.name, each.options["start_gold"]) for each in saved] == [("Friday", 7), ("Sunday", 9)]
    async with ctx.database.write() as connection:
        await user_data.erase(connection, ada.id)
    assert await house_rule_sets.of_user(ctx, ada, "murano") == []
