import pytest

from app.services.gameplay import chat
from app.services.rooms import invitations, joining, room_setup
from app.services.rooms.room_setup import RoomChoices
from tests.support.refusals import refused
from tests.support.sites import guest, later, open_room, outcomes, started_room


@pytest.fixture
async def played(site):
    return await started_room(site)


async def new_room(site, host, **choices):
    return (await room_setup.create(site, host, RoomChoices("murano", 2, **choices))).room.id


async def invited_to(site, user):
    return [(each.room.id, each.inviter.name) for each in await invitations.received_by(site, user)]


async def test_a_past_opponent_is_invited_by_name_until_they_come_or_the_room_is_full(site, played):
    ada, ben = played.users
    namesake, taken, filled = await guest(site, "Ben"), await new_room(site, ada), await new_room(site, ada)
    async with site.lobby.read_by(ben, None) as reader:
        await site.lobby.tell_readers()
        reader.changed.clear()
        for room_id in (taken, filled):
            await invitations.invite(site, ada, room_id, " BEN ")
        await site.lobby.tell_readers()
        assert reader.changed.is_set()
    assert (await invited_to(site, ben), await invited_to(site, namesake)) == ([(filled, "Ada"), (taken, "Ada")], [])
    await joining.join(site, ben, taken)
    await joining.join(site, namesake, filled)
    assert await invited_to(site, ben) == []


async def test_only_someone_seated_invites_and_only_those_from_a_game_that_started(site, played):
    (ada, ben), never_started = played.users, await open_room(site, 1)
    room_id, stranger = await new_room(site, ada), await guest(site, "Cy")
    await joining.join(site, ada, never_started.id)
    for whom in ({"name": "Cy"}, {"player_id": stranger.id}, {"player_id": never_started.users[0].id}, {"name": "\0"}):
        with refused("no_such_opponent"):
            await invitations.invite(site, ada, room_id, **whom)
    with refused("not_seated"):
        await invitations.invite(site, ben, room_id, "Ada")
    with refused("guest_in_rated_room"):
        await invitations.invite(site, ada, await new_room(site, ada, rated=True), "Ben")


async def test_nobody_is_asked_twice_to_a_room_or_more_than_a_few_times_a_day(site, new_site, played):
    ada, ben = played.users
    first, *others, last = [await new_room(site, ada) for _ in range(invitations.MAX_PER_DAY_TO_ONE_USER + 1)]
    assert await outcomes(*(invitations.invite(site, ada, first, "Ben") for _ in range(2))) == ["already_invited", "ok"]
    await invitations.decline(site, ben, first)
    with refused("already_invited"):
        await invitations.invite(site, ada, first, "Ben")
    for room_id in others:
        await invitations.invite(site, ada, room_id, "Ben")
    with refused("too_many_invitations"):
        await invitations.invite(new_site(), ada, last, "Ben")
    assert {room_id for room_id, _ in await invited_to(site, ben)} == set(others)
    await invitations.invite(new_site(now=later(86401)), ada, last, "Ben")


async def test_a_block_or_a_mute_declines_for_the_invitee(site, played):
    ada, ben = played.users

    async def arrives():
        room_id = await new_room(site, ada)
        await invitations.invite(site, ada, room_id, "Ben")
        return room_id if await invited_to(site, ben) else None

    await arrives()
    await invitations.decline(site, ben, await arrives(), block=True)
    assert (await arrives(), await invitations.blocked_by(site, ben)) == (None, [ada])
    await invitations.unblock(site, ben, ada.id)
    await invitations.decline(site, ben, await arrives())
    await chat.send(site, ada, played.id, "boo")
    await chat.set_muted(site, ben, played.id, 1, muted=True)
    assert await arrives() is None
