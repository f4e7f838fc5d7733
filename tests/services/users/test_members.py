import time
from contextlib import contextmanager

import pytest

from app.domain.game_clock import TimeControl
from app.domain.room import Status
from app.services.gameplay import chat, moves
from app.services.rooms import invitations, joining, lobby, rematch, room_setup, viewing
from app.services.rooms.room_setup import RoomChoices
from app.services.runtime.presence import PresenceSync
from app.services.tournaments import entries
from app.services.users import challenges, guest_merge, members, personal_data, profiles, saved_terms
from app.services.users.members import Group
from tests.support.accounts import PASSWORD, account
from tests.support.refusals import refused
from tests.support.results import seated
from tests.support.sites import guest, later
from tests.support.tournaments import open_cup

EVENING = RoomChoices("murano", 4, auto_start=True, rated=True, time_control=TimeControl(1200, 20))


@pytest.fixture
async def club(ctx):
    return [await account(ctx, name) for name in ("Ada", "Ben", "Cy")]


async def names(ctx, viewer, query="", group=Group.ALL):
    return [each.user.name for each in (await members.find(ctx, viewer, query, group)).members]


async def inviters(ctx, user):
    return [each.inviter.name for each in await invitations.received_by(ctx, user)]


@contextmanager
def online(ctx, user):
    with ctx.connections.register(user.id, None, ctx.connections.changed, time.monotonic()):
        yield


async def test_a_player_is_found_by_any_part_of_their_name_but_no_guest_or_private_profile(ctx):
    anna, _, _, shy = [await account(ctx, name) for name in ("Anna Müller", "Mulan", "100% Eve", "Mulberry")]
    await guest(ctx, "Mule")
    await profiles.set_private(ctx, shy, True)
    assert await names(ctx, anna, " MUL") == ["Mulan", "Anna Müller"]
    assert await names(ctx, anna, "mu") == ["Mulan", "Anna Müller"]
    assert (await names(ctx, None, "%"), await names(ctx, shy, "berry")) == (["100% Eve"], ["Mulberry"])
    with refused("text_unprintable"):
        await names(ctx, anna, "\0")


async def test_the_list_has_pages(ctx, club, monkeypatch):
    monkeypatch.setattr(members, "MEMBERS_PER_PAGE", 2)
    pages = [await members.find(ctx, None, page=page) for page in (1, 2)]
    assert [([each.user for each in page.members], page.has_more) for page in pages] == [
        (club[:2], True),
        (club[2:], False),
    ]


@pytest.mark.concurrency
async def test_who_is_online_is_seen_from_any_process_unless_they_are_private_or_block_the_viewer(ctx, new_ctx, club):
    (ada, ben, cy), other = club, new_ctx() if ctx.database.multiprocess else ctx
    for each in (ben, cy):
        await members.follow(ctx, ada, each.id)
    with online(other, cy):
        await PresenceSync(other).heartbeat()
        assert (await names(ctx, ada, group=Group.ONLINE), await members.count_online(ctx, ada)) == (["Cy"], 1)
        assert await names(ctx, ada, group=Group.FOLLOWING) == ["Cy", "Ben"]
        assert await names(new_ctx(now=later(11)), ada, group=Group.ONLINE) == []
        await members.block(ctx, cy, ben.id)
        assert [(await members.get(ctx, each, cy.id)).online for each in (ada, ben)] == [True, False]
        await profiles.set_private(ctx, cy, True)
        assert (await names(ctx, ada, group=Group.FOLLOWING), await members.count_online(ctx, ada)) == (
            ["Ben", "Cy"],
            0,
        )


async def test_following_needs_an_account_a_public_profile_and_room_in_the_list(ctx, club, monkeypatch):
    ada, ben, cy = club
    await profiles.set_private(ctx, ada, True)
    monkeypatch.setattr(members, "MAX_FOLLOWED", 1)
    for _ in range(2):
        await members.follow(ctx, ada, ben.id)
    visitor = await guest(ctx)
    for user, other_id, code in (
        (ada, cy.id, "too_many_followed"),
        (ben, ada.id, "cannot_follow"),
        (ben, ben.id, "not_yourself"),
        (ben, visitor.id, "no_profile"),
        (ben, "\0", "no_such_person"),
        (visitor, ben.id, "account_needed"),
    ):
        with refused(code):
            await members.follow(ctx, user, other_id)
    await members.unfollow(ctx, ada, ben.id)
    assert await names(ctx, ada, group=Group.FOLLOWING) == []


async def test_saved_terms_challenge_any_number_and_the_game_starts_when_all_have_come(ctx, club):
    ada, ben, cy = club
    await saved_terms.save(ctx, ada, "Friday", RoomChoices("serenissima", 2))
    saved = await saved_terms.save(ctx, ada, " Friday ", EVENING)
    assert await saved_terms.of_user(ctx, ada) == [saved]
    with refused("no_such_terms"):
        await saved_terms.get(ctx, ben, saved.id)
    room_id = (await challenges.challenge(ctx, ada, saved.choices, [ben.id, cy.id, ben.id])).room.id
    for each in (ben, cy):
        assert await inviters(ctx, each) == ["Ada"]
        await joining.join(ctx, each, room_id)
    view = await viewing.get_view(ctx, ada, room_id)
    assert (view.status, view.room.rated, view.room.time_control) == (Status.PLAYING, True, EVENING.time_control)


async def test_only_so_many_terms_are_saved(ctx, club, monkeypatch):
    monkeypatch.setattr(saved_terms, "MAX_SAVED_TERMS", 1)
    await saved_terms.save(ctx, club[0], "Friday", EVENING)
    with refused("too_many_terms"):
        await saved_terms.save(ctx, club[0], "Monday", EVENING)
    assert [each.name for each in await saved_terms.of_user(ctx, club[0])] == ["Friday"]


async def test_a_refused_challenge_leaves_no_room_and_no_invitation(ctx, club):
    ada, ben, cy = club
    await profiles.set_private(ctx, cy, True)
    for ids, code in (([], "bad_challenge"), ([ben.id, ada.id], "already_seated"), ([ben.id, cy.id], "not_invitable")):
        with refused(code):
            await challenges.challenge(ctx, ada, EVENING, ids, "Friday")
    with refused("no_such_opponent"):
        await challenges.challenge(ctx, await guest(ctx), RoomChoices("murano", 2), [ben.id])
    assert ((await lobby.list_rooms(ctx, of=ada)).items, await inviters(ctx, ben)) == ([], [])
    assert await saved_terms.of_user(ctx, ada) == []
    await members.follow(ctx, cy, ada.id)
    await challenges.challenge(ctx, ada, EVENING, [cy.id])
    assert await inviters(ctx, cy) == ["Ada"]


async def test_a_block_stops_challenges_chat_joining_rematches_and_follows_until_it_is_lifted(ctx, club):
    ada, ben, cy = club
    played = await seated(ctx, [ada, ben], "murano")
    await moves.resign(ctx, ben, played.id)
    await chat.send(ctx, ben, played.id, "boo")
    await members.follow(ctx, ben, ada.id)
    await challenges.challenge(ctx, ben, EVENING, [ada.id])
    await members.block_author(ctx, ada, played.id, 1)

    await challenges.challenge(ctx, ben, EVENING, [ada.id, cy.id])
    await rematch.request(ctx, ada, played.id)
    assert [await inviters(ctx, each) for each in club] == [[], [], ["Ben"]]
    room = (await viewing.get_view(ctx, ada, played.id)).room
    assert [(await chat.latest(ctx, each, room))[0].text for each in (ada, cy)] == [None, "boo"]
    assert await names(ctx, ben, group=Group.FOLLOWING) == []
    hosted = (await room_setup.create(ctx, ada, EVENING)).room.id
    for attempt, code in (
        (joining.join(ctx, ben, hosted), "kept_out"),
        (rematch.request(ctx, ben, played.id), "kept_out"),
        (entries.join(ctx, ben, (await open_cup(ctx, [cy], organiser=ada)).id), "kept_out_of_tournament"),
        (members.follow(ctx, ben, ada.id), "cannot_follow"),
        (invitations.invite(ctx, ada, hosted, "Ben"), "invitee_blocked"),
        (chat.set_muted(ctx, ada, played.id, 1, muted=False), "author_blocked"),
    ):
        with refused(code):
            await attempt

    await members.unblock(ctx, ada, ben.id)
    assert (await joining.join(ctx, ben, hosted)).my_seat == 1


async def test_blocking_from_an_invitation_keeps_to_the_limit_on_blocks(ctx, club, monkeypatch):
    ada, ben, cy = club
    monkeypatch.setattr(members, "MAX_BLOCKED", 1)
    await members.block(ctx, ben, cy.id)
    room = (await challenges.challenge(ctx, ada, EVENING, [ben.id])).room

    with refused("too_many_blocked"):
        await members.block_inviter(ctx, ben, room.id)
    assert (await members.blocked_by(ctx, ben), await inviters(ctx, ben)) == ([cy], [])


async def test_a_block_that_a_guest_brings_to_their_account_ends_its_follows(ctx, club):
    ada, ben, cy = club
    for follower, followed in ((ada, ben), (ben, ada), (ada, cy)):
        await members.follow(ctx, follower, followed.id)
    visitor = await guest(ctx, "Dee")
    await members.block(ctx, ben, visitor.id)

    await guest_merge.merge_guest(ctx, visitor, ada)

    assert [await names(ctx, each, group=Group.FOLLOWING) for each in (ada, ben)] == [["Cy"], []]


async def test_all_of_it_is_exported_and_goes_with_the_account(ctx, club):
    ada, ben, cy = club
    await members.follow(ctx, ada, ben.id)
    await members.follow(ctx, ben, ada.id)
    await members.block(ctx, ada, cy.id)
    await saved_terms.save(ctx, ada, "Friday", EVENING)
    await profiles.set_private(ctx, ada, True)
    data = await personal_data.export(ctx, ada)
    assert (data["following"], data["invitations_blocked"], data["private_profile"]) == (["Ben"], ["Cy"], True)
    assert data["saved_terms"][0]["choices"]["time_control"] == {"seconds": 1200, "increment": 20}
    await personal_data.delete(ctx, ada, PASSWORD, "")
    assert (await personal_data.export(ctx, ben))["following"] == []
    assert (await saved_terms.of_user(ctx, ada), await members.blocked_by(ctx, ada)) == ([], [])
    assert await names(ctx, ada, group=Group.FOLLOWING) == []
