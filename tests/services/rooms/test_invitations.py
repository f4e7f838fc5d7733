import pytest

from app.services.gameplay import chat
from app.services.rooms import invitations, joining, room_setup
from app.services.rooms.room_setup import RoomChoices
from app.services.users import members
from tests.support.refusals import refused
from tests.support.sites import guest, later, open_room, outcomes, started_room


@pytest.fixture
async def played(ctx):
    return await started_room(ctx)


async def new_room(ctx, host, **choices):
    return (await room_setup.create(ctx, host, RoomChoices("murano", 2, **choices))).room.id


async def invited_to(ctx, user):
    return [(each.room.id, each.inviter.name) for each in await invitations.received_by(ctx, user)]


async def test_a_past_opponent_is_invited_by_name_until_they_come_or_the_room_is_full(ctx, played):
    ada, ben = played.users
    namesake, taken, filled = await guest(ctx, "Ben"), await new_room(ctx, ada), await new_room(ctx, ada)
    async with ctx.lobby.subscribe(ben, None) as reader:
        await ctx.lobby.notify_subscribers()
        reader.changed.clear()
        for room_id in (taken, filled):
            await invitations.invite(ctx, ada, room_id, " BEN ")
        await ctx.lobby.notify_subscribers()
        assert reader.changed.is_set()
    assert (await invited_to(ctx, ben), await invited_to(ctx, namesake)) == ([(filled, "Ada"), (taken, "Ada")], [])
    await joining.join(ctx, ben, taken)
    await joining.join(ctx, namesake, filled)
    assert await invited_to(ctx, ben) == []


async def test_only_someone_seated_invites_and_only_those_from_a_game_that_started(ctx, played):
    (ada, ben), never_started = played.users, await open_room(ctx, 1)
    room_id, stranger = await new_room(ctx, ada), await guest(ctx, "Cy")
    await joining.join(ctx, ada, never_started.id)
    for whom in ({"name": "Cy"}, {"player_id": stranger.id}, {"player_id": never_started.users[0].id}, {"name": "\0"}):
        with refused("no_such_opponent"):
            await invitations.invite(ctx, ada, room_id, **whom)
    with refused("not_seated"):
        await invitations.invite(ctx, ben, room_id, "Ada")
    with refused("guest_in_rated_room"):
        await invitations.invite(ctx, ada, await new_room(ctx, ada, rated=True), "Ben")


async def test_nobody_is_asked_twice_to_a_room_or_more_than_a_few_times_a_day(ctx, new_ctx, played):
    ada, ben = played.users
    first, *others, last = [await new_room(ctx, ada) for _ in range(invitations.MAX_PER_DAY_TO_ONE_USER + 1)]
    assert await outcomes(*(invitations.invite(ctx, ada, first, "Ben") for _ in range(2))) == ["already_invited", "ok"]
    await invitations.decline(ctx, ben, first)
    with refused("already_invited"):
        await invitations.invite(ctx, ada, first, "Ben")
    for room_id in others:
        await invitations.invite(ctx, ada, room_id, "Ben")
    with refused("too_many_invitations"):
        await invitations.invite(new_ctx(), ada, last, "Ben")
    assert {room_id for room_id, _ in await invited_to(ctx, ben)} == set(others)
    await invitations.invite(new_ctx(now=later(86401)), ada, last, "Ben")


async def test_a_block_or_a_mute_declines_for_the_invitee(ctx, played):
    ada, ben = played.users

    async def arrives():
        room_id = await new_room(ctx, ada)
        await invitations.invite(ctx, ada, room_id, "Ben")
        return room_id if await invited_to(ctx, ben) else None

    await arrives()
    await members.block_inviter(ctx, ben, await arrives())
    assert (await arrives(), await members.blocked_by(ctx, ben)) == (None, [ada])
    await members.unblock(ctx, ben, ada.id)
    await invitations.decline(ctx, ben, await arrives())
    await chat.send(ctx, ada, played.id, "boo")
    await chat.set_muted(ctx, ben, played.id, 1, muted=True)
    assert await arrives() is None
