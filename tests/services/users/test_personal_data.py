import json

from sqlalchemy import select

from app.services.gameplay import chat, moves, notes, records
from app.services.rooms import joining, lobby, room_setup, seat_links, viewing
from app.services.users import accounts, guest_merge, guests, personal_data
from app.storage.tables import metadata
from tests.support.accounts import PASSWORD, account
from tests.support.refusals import refused
from tests.support.sites import Table, guest, look, move, open_room, other_device, started_room

HOME = "203.0.113.1"


async def everything_stored(ctx):
    async with ctx.database.read() as connection:
        return str([(await connection.execute(select(table))).all() for table in metadata.sorted_tables]).lower()


async def test_a_guest_who_signs_in_brings_their_seat_notes_and_messages_and_others_mutes(ctx, new_ctx):
    table, ada, elsewhere = await started_room(ctx), await account(ctx, "Adele"), new_ctx()
    as_guest, ben = table.users
    await notes.write(ctx, as_guest, table.id, "buy glass")
    await chat.send(ctx, as_guest, table.id, "hello")
    await chat.set_muted(ctx, ben, table.id, 1, muted=True)
    await look(elsewhere, table)
    await guest_merge.merge_guest(ctx, as_guest, ada)
    view = await viewing.get_view(elsewhere, ada, table.id)
    assert (view.my_seat, view.is_host, view.room.names) == (0, True, ("Adele", "Ben"))
    assert (await notes.read(ctx, view), await lobby.waiting_for(ctx, ada)) == ("buy glass", [table.id])
    assert [each["text"] for each in (await personal_data.export(ctx, ada))["messages"]] == ["hello"]
    assert (await personal_data.export(ctx, ben))["muted"] == ["Adele"]
    await move(elsewhere, Table(table.id, [ada]), 0, "sail 0 1", "pass", "end")


async def test_a_guest_keeps_a_seat_that_faces_the_account_s_own(ctx):
    shared = await open_room(ctx, 1)
    as_guest, ada = shared.users[0], await account(ctx)
    await joining.join(ctx, ada, shared.id)
    alone = await open_room(ctx, 1)
    await joining.join(ctx, as_guest, alone.id)
    await guest_merge.merge_guest(ctx, as_guest, ada)
    assert [seat.user.id for seat in (await look(ctx, shared)).room.seats] == [as_guest.id, ada.id]
    assert ((await look(ctx, shared, 0)).is_host, (await viewing.get_view(ctx, ada, alone.id)).my_seat) == (True, 1)


async def test_a_guest_and_an_account_that_share_a_seat_by_its_link_become_one_owner(ctx):
    owned_by_account, owned_by_guest = await started_room(ctx), await started_room(ctx)
    ada = (await accounts.sign_up(ctx, owned_by_account.users[0], "Ada", PASSWORD, HOME)).user
    await seat_links.follow(
        ctx, ada, owned_by_guest.id, await seat_links.issue(ctx, owned_by_guest.users[0], owned_by_guest.id)
    )
    for table, as_guest in (
        (owned_by_account, await other_device(ctx, owned_by_account, 0)),
        (owned_by_guest, owned_by_guest.users[0]),
    ):
        await guest_merge.merge_guest(ctx, as_guest, ada)
        seat = (await look(ctx, table)).room.seats[0]
        assert (seat.user, seat.linked) == (ada, frozenset())


async def test_an_export_holds_what_is_the_user_s_and_nothing_of_others(ctx):
    table = await started_room(ctx)
    ada, token = await accounts.sign_up(ctx, table.users[0], "Ada", PASSWORD, HOME)
    for user, word in zip(table.users, ("mine", "theirs"), strict=True):
        await notes.write(ctx, user, table.id, f"note {word}")
        await chat.send(ctx, user, table.id, f"said {word}")
    data = await personal_data.export(ctx, ada)
    assert (data["user"]["name"], data["user"]["account"], len(data["sessions"])) == ("Ada", True, 1)
    assert [(game["id"], game["players"], game["my_seat"]) for game in data["games"]] == [(table.id, ("Ada", "Ben"), 0)]
    assert [each["text"] for each in data["notes"] + data["messages"]] == ["note mine", "said mine"]
    assert [word for word in ("theirs", "argon", "hash", token) if word in json.dumps(data, default=str)] == []


async def test_deleting_leaves_no_trace_of_the_name_and_the_others_games_whole(ctx, new_ctx):
    running, ended, waiting = await started_room(ctx, 3), await open_room(ctx, 1), await open_room(ctx, 1)
    zelda, token = await accounts.sign_up(ctx, running.users[0], "Zeldanna", PASSWORD, HOME)
    for table in (ended, waiting):
        await joining.join(ctx, zelda, table.id)
    await room_setup.start(ctx, ended.users[0], ended.id)
    await moves.resign(ctx, ended.users[0], ended.id)
    await chat.send(ctx, zelda, running.id, "I am Zeldanna")
    await notes.write(ctx, zelda, running.id, "Zeldanna's plan")
    with refused("wrong_password"):
        await personal_data.delete(ctx, zelda, "a wrong guess", HOME)
    assert (await look(ctx, running)).resigned == frozenset()
    await personal_data.delete(ctx, zelda, PASSWORD, HOME)

    assert "zeldanna" not in await everything_stored(ctx)
    assert await guests.user_by_token(ctx, token) is None
    restarted = new_ctx()
    view = await look(restarted, running, 1)
    assert (view.status, view.room.names, view.resigned, view.is_host) == (
        "playing",
        ("[deleted]", "Ben", "Cy"),
        {0},
        True,
    )
    assert (await records.record_of(restarted, ended.id)).players == ["Ada", "[deleted]"]
    assert (await look(restarted, waiting)).room.names == ("Ada",)
    assert (await account(ctx, "Zeldanna")).id != zelda.id


async def test_a_guest_who_came_by_a_private_link_deletes_only_their_own_data(ctx):
    table = await started_room(ctx)
    await personal_data.forget_device(ctx, await other_device(ctx, table, 0))
    await personal_data.delete(ctx, await guest(ctx), "", HOME)
    view = await look(ctx, table)
    assert (view.status, view.room.names, view.room.seats[0].linked) == ("playing", ("Ada", "Ben"), frozenset())


async def test_the_last_admin_cannot_delete_their_account(ctx):
    first, second = [await account(ctx, name, admin=True) for name in ("Ada", "Ben")]
    await personal_data.delete(ctx, first, PASSWORD, HOME)
    with refused("last_admin"):
        await personal_data.delete(ctx, second, PASSWORD, HOME)
