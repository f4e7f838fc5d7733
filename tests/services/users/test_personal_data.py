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


async def everything_stored(site):
    async with site.database.read() as connection:
        return str([(await connection.execute(select(table))).all() for table in metadata.sorted_tables]).lower()


async def test_a_guest_who_signs_in_brings_their_seat_notes_and_messages_and_others_mutes(site, new_site):
    table, ada, elsewhere = await started_room(site), await account(site, "Adele"), new_site()
    as_guest, ben = table.users
    await notes.write(site, as_guest, table.id, "buy glass")
    await chat.send(site, as_guest, table.id, "hello")
    await chat.set_muted(site, ben, table.id, 1, muted=True)
    await look(elsewhere, table)
    await guest_merge.merge_guest(site, as_guest, ada)
    view = await viewing.get_view(elsewhere, ada, table.id)
    assert (view.my_seat, view.is_host, view.room.names) == (0, True, ("Adele", "Ben"))
    assert (await notes.read(site, view), await lobby.waiting_for(site, ada)) == ("buy glass", [table.id])
    assert [each["text"] for each in (await personal_data.export(site, ada))["messages"]] == ["hello"]
    assert (await personal_data.export(site, ben))["muted"] == ["Adele"]
    await move(elsewhere, Table(table.id, [ada]), 0, "sail 0 1", "pass", "end")


async def test_a_guest_keeps_a_seat_that_faces_the_account_s_own(site):
    shared = await open_room(site, 1)
    as_guest, ada = shared.users[0], await account(site)
    await joining.join(site, ada, shared.id)
    alone = await open_room(site, 1)
    await joining.join(site, as_guest, alone.id)
    await guest_merge.merge_guest(site, as_guest, ada)
    assert [seat.user.id for seat in (await look(site, shared)).room.seats] == [as_guest.id, ada.id]
    assert ((await look(site, shared, 0)).is_host, (await viewing.get_view(site, ada, alone.id)).my_seat) == (True, 1)


async def test_a_guest_and_an_account_that_share_a_seat_by_its_link_become_one_owner(site):
    owned_by_account, owned_by_guest = await started_room(site), await started_room(site)
    ada = (await accounts.sign_up(site, owned_by_account.users[0], "Ada", PASSWORD, HOME)).user
    await seat_links.follow(
        site, ada, owned_by_guest.id, await seat_links.issue(site, owned_by_guest.users[0], owned_by_guest.id)
    )
    for table, as_guest in (
        (owned_by_account, await other_device(site, owned_by_account, 0)),
        (owned_by_guest, owned_by_guest.users[0]),
    ):
        await guest_merge.merge_guest(site, as_guest, ada)
        seat = (await look(site, table)).room.seats[0]
        assert (seat.user, seat.linked) == (ada, frozenset())


async def test_an_export_holds_what_is_the_user_s_and_nothing_of_others(site):
    table = await started_room(site)
    ada, token = await accounts.sign_up(site, table.users[0], "Ada", PASSWORD, HOME)
    for user, word in zip(table.users, ("mine", "theirs"), strict=True):
        await notes.write(site, user, table.id, f"note {word}")
        await chat.send(site, user, table.id, f"said {word}")
    data = await personal_data.export(site, ada)
    assert (data["user"]["name"], data["user"]["account"], len(data["sessions"])) == ("Ada", True, 1)
    assert [(game["id"], game["players"], game["my_seat"]) for game in data["games"]] == [(table.id, ("Ada", "Ben"), 0)]
    assert [each["text"] for each in data["notes"] + data["messages"]] == ["note mine", "said mine"]
    assert [word for word in ("theirs", "argon", "hash", token) if word in json.dumps(data, default=str)] == []


async def test_deleting_leaves_no_trace_of_the_name_and_the_others_games_whole(site, new_site):
    running, ended, waiting = await started_room(site, 3), await open_room(site, 1), await open_room(site, 1)
    zelda, token = await accounts.sign_up(site, running.users[0], "Zeldanna", PASSWORD, HOME)
    for table in (ended, waiting):
        await joining.join(site, zelda, table.id)
    await room_setup.start(site, ended.users[0], ended.id)
    await moves.resign(site, ended.users[0], ended.id)
    await chat.send(site, zelda, running.id, "I am Zeldanna")
    await notes.write(site, zelda, running.id, "Zeldanna's plan")
    with refused("wrong_password"):
        await personal_data.delete(site, zelda, "a wrong guess", HOME)
    assert (await look(site, running)).resigned == frozenset()
    await personal_data.delete(site, zelda, PASSWORD, HOME)

    assert "zeldanna" not in await everything_stored(site)
    assert await guests.user_by_token(site, token) is None
    restarted = new_site()
    view = await look(restarted, running, 1)
    assert (view.status, view.room.names, view.resigned, view.is_host) == (
        "playing",
        ("[deleted]", "Ben", "Cy"),
        {0},
        True,
    )
    assert (await records.record_of(restarted, ended.id)).players == ["Ada", "[deleted]"]
    assert (await look(restarted, waiting)).room.names == ("Ada",)
    assert (await account(site, "Zeldanna")).id != zelda.id


async def test_a_guest_who_came_by_a_private_link_deletes_only_their_own_data(site):
    table = await started_room(site)
    await personal_data.delete(site, await other_device(site, table, 0), "", HOME)
    await personal_data.delete(site, await guest(site), "", HOME)
    view = await look(site, table)
    assert (view.status, view.room.names, view.room.seats[0].linked) == ("playing", ("Ada", "Ben"), frozenset())


async def test_the_last_admin_cannot_delete_their_account(site):
    first, second = [await account(site, name, admin=True) for name in ("Ada", "Ben")]
    await personal_data.delete(site, first, PASSWORD, HOME)
    with refused("last_admin"):
        await personal_data.delete(site, second, PASSWORD, HOME)
