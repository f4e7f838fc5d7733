"""Whoever is affected by a change is asked or told."""

import pytest

from app.domain import terms
from app.domain.clock import DAY, HOUR
from app.domain.log_entries import Motion
from app.domain.news import News, NewsKind
from app.services.admin import repairs
from app.services.bots import turns
from app.services.gameplay import deadlines, moves, stand_ins, votes
from app.services.notifications import preferences
from app.services.notifications.preferences import Channel, Digest, NotificationKind
from app.services.rooms import invitations, joining, lobby, rematch, room_setup, seat_links
from app.services.rooms.room_setup import RoomChoices
from app.services.runtime import news
from app.services.users import guest_merge, personal_data
from app.web.rendering.news import TEXTS
from tests.support.admin import member, order
from tests.support.notifications import DELAY, play_turn, prefer, with_address
from tests.support.refusals import refused
from tests.support.results import players, seated
from tests.support.sites import guest, look, move, open_room, other_device, started_room

on_sqlite = pytest.mark.parametrize("settings", ["sqlite"], indirect=True)


def told(mails):
    return sorted(
        (mail.recipients[0].partition("@")[0], mail.header("subject")[1:].partition("]")[0]) for mail in mails
    )


async def kinds(ctx, user):
    return [each.kind for each in await news.of_user(ctx, user.id)]


@pytest.fixture
def waiting_room(ctx, time, inbox):
    async def make(seated=2, **choices):
        table = await open_room(ctx, seated, **{"turn_seconds": 7 * DAY} | choices)
        for user in table.users:
            await with_address(ctx, inbox, user)
        return table

    return make


def test_every_kind_of_news_has_words():
    assert set(TEXTS) == set(NewsKind)


async def test_changed_terms_start_no_game_until_those_seated_agree(ctx, waiting_room, after):
    table = await waiting_room(seats=3)
    ada, ben = table.users
    view = await room_setup.change_choices(ctx, ada, table.id, RoomChoices("murano", 2, turn_seconds=HOUR))
    assert await lobby.waiting_for(ctx, ben) == [table.id]
    assert told(await after(DELAY)) == [("ben", "New settings")]
    await room_setup.change_choices(ctx, ada, table.id, RoomChoices("murano", 2, turn_seconds=60, auto_start=True))
    await seat_links.reissue(ctx, ada, table.id, ben.id)
    with refused("consent_needed"):
        await room_setup.start(ctx, ada, table.id)
    with refused("terms_changed"):
        await room_setup.agree(ctx, ben, table.id, terms.digest_of(view.room))
    for _ in range(2):
        assert (await room_setup.agree(ctx, ben, table.id)).status == "playing"
    assert await kinds(ctx, ben) == []


@on_sqlite
async def test_a_room_that_turned_live_still_asks_by_notification(ctx, waiting_room, after):
    table = await waiting_room(seats=3)
    await room_setup.change_choices(ctx, table.users[0], table.id, RoomChoices("murano", 3, turn_seconds=60))
    assert told(await after(DELAY)) == [("ben", "New settings")]
    await joining.leave(ctx, table.users[1], table.id)
    assert await lobby.waiting_for(ctx, table.users[1]) == []


async def test_a_freed_player_is_told_why_and_can_be_kept_out(ctx, waiting_room, after):
    table = await waiting_room(seats=3)
    ada, ben = table.users
    await joining.free_seat(ctx, ada, table.id, ben.id)
    assert await kinds(ctx, ben) == ["seat_freed"]
    await joining.join(ctx, ben, table.id)
    await joining.free_seat(ctx, ada, table.id, ben.id, "It is Cy's seat", keep_out=True)
    (mail,) = await after(DELAY)
    assert "keeps you out" in mail.text
    assert "Reason: It is Cy's seat" in mail.text
    # Signing in is no way round it.
    account = await guest(ctx, "Benedict")
    await guest_merge.merge_guest(ctx, ben, account)
    assert await kinds(ctx, account) == ["kept_out"]
    with refused("kept_out"):
        await joining.join(ctx, account, table.id)
    with refused("not_host"):
        await joining.let_back_in(ctx, account, table.id, account.id)
    await joining.let_back_in(ctx, ada, table.id, account.id)
    assert ((await joining.join(ctx, account, table.id)).my_seat, await kinds(ctx, account)) == (1, [])


@on_sqlite
async def test_news_is_exported_and_deleted_with_its_user(ctx):
    table = await open_room(ctx)
    ada, ben = table.users
    await joining.free_seat(ctx, ada, table.id, ben.id, "Sorry", keep_out=True)
    data = await personal_data.export(ctx, ben)
    assert (data["news"][0]["reason"], data["kept_out_of"]) == ("Sorry", [{"room_id": table.id}])
    await personal_data.delete(ctx, ben, "", "127.0.0.1")
    assert (await kinds(ctx, ben), await joining.kept_out_of(ctx, table.id)) == ([], [])


@on_sqlite
async def test_the_host_hears_that_a_slow_room_is_full_and_so_does_the_next_host(ctx, waiting_room, after):
    table = await waiting_room(seats=3)
    ada = table.users[0]
    await joining.join(ctx, await guest(ctx), table.id)
    assert (told(await after(DELAY)), await lobby.waiting_for(ctx, ada)) == ([("ada", "Ready to start")], [table.id])
    await joining.leave(ctx, ada, table.id)
    assert (told(await after(DELAY)), await lobby.waiting_for(ctx, ada)) == ([("ben", "You are the host")], [])
    await after(15 * DAY)
    await deadlines.close_idle_rooms(ctx)
    assert told(await after(DELAY)) == [("ben", "Room closed")]


@on_sqlite
async def test_a_full_rated_room_asks_its_guests_for_an_account(ctx):
    table = await open_room(ctx, rated=True)
    assert await kinds(ctx, table.users[1]) == ["account_needed"]


async def test_a_proposal_waits_for_the_others_on_all_their_devices(ctx, new_table, after):
    table = await new_table(turn_seconds=DAY)
    (ada, ben), phone = table.users, await other_device(ctx, table, 1)
    await after(DELAY)
    await votes.vote(ctx, ada, table.id, Motion.PAUSE)
    assert [await lobby.waiting_for(ctx, each) for each in (ben, phone)] == [[table.id]] * 2
    assert told(await after(DELAY)) == [("ben", "Vote to pause")]
    await votes.decline(ctx, phone, table.id)
    assert (told(await after(DELAY)), await lobby.waiting_for(ctx, ben)) == ([("ada", "Proposal declined")], [])
    for user in table.users:
        await votes.vote(ctx, user, table.id, Motion.PAUSE)
    assert told(await after(DELAY)) == [("ada", "Paused")]


@on_sqlite
async def test_a_live_game_marks_a_proposal_but_sends_nothing(ctx, new_table, after):
    table = await new_table(turn_seconds=1800)
    await after(DELAY)
    await votes.vote(ctx, table.users[0], table.id, Motion.ABANDON)
    assert (await after(DELAY), await kinds(ctx, table.users[1])) == ([], ["abandon_proposed"])


@on_sqlite
async def test_a_seat_that_a_bot_took_waits_for_its_player(ctx, new_table, after):
    table = await new_table(turn_seconds=HOUR)
    ada = table.users[0]
    for _ in range(3):
        await after(HOUR)
        await turns.play_due_moves(ctx, table.id)
        await play_turn(ctx, table, 1)
    assert ("ada", "A bot has your seat") in told(await after(DELAY))
    assert await lobby.questions_for(ctx, ada) == {table.id: "seat_held"}
    assert await lobby.waiting_for(ctx, ada) == [table.id]
    await stand_ins.reclaim_seat(ctx, ada, table.id)
    assert await lobby.questions_for(ctx, ada) == {}


@on_sqlite
async def test_the_mail_after_a_bid_timed_out_says_so(ctx, new_table, after):
    table = await new_table(game="serenissima", turn_seconds=HOUR)
    await move(ctx, table, 1, "bid 0")
    await after(HOUR)
    await turns.play_due_moves(ctx, table.id)
    while not (await look(ctx, table, 0)).my_turn:
        await play_turn(ctx, table, 1)
        await turns.play_due_moves(ctx, table.id)
    (mail,) = await after(DELAY)
    assert "a bot played your last turn" in mail.text
    assert "The bids:" in mail.text


@on_sqlite
async def test_a_rematch_invites_the_others_and_never_seats_them_on_changed_terms(ctx, new_table, after):
    table = await new_table(turn_seconds=DAY)
    ada, ben = table.users
    await moves.resign(ctx, ada, table.id)
    await after(DELAY)
    room_id = (await rematch.request(ctx, ada, table.id)).room.id
    assert told(await after(DELAY)) == [("ben", "Rematch")]
    assert [(each.room.id, each.rematch) for each in await invitations.received_by(ctx, ben)] == [(room_id, True)]
    await room_setup.change_choices(ctx, ada, room_id, RoomChoices("murano", 2, turn_seconds=60, auto_start=True))
    view = await rematch.request(ctx, ben, table.id)
    assert (view.room.id, view.my_seat, view.status) == (room_id, None, "open")


async def test_a_new_address_is_told_once_of_what_already_waits(ctx, time, inbox, after):
    table = await started_room(ctx, turn_seconds=DAY)
    ada, ben = table.users
    await votes.vote(ctx, ben, table.id, Motion.PAUSE)
    await after(HOUR)
    await with_address(ctx, inbox, ada)
    assert told(await after(DELAY)) == [("ada", "Vote to pause"), ("ada", "Your turn")]
    await preferences.set_kinds(ctx, ada, Channel.MAIL, [NotificationKind.TURN, NotificationKind.NEWS])
    assert await after(DELAY) == []


async def test_news_without_a_room_joins_a_digest_and_only_its_user_dismisses_it(ctx, new_table, after):
    ada, ben = (await new_table()).users
    await prefer(ctx, ada, digest=Digest.HOURLY)
    async with ctx.database.write() as connection:
        await news.tell(ctx, connection, [News(ada.id, NewsKind.REPORT_ANSWERED)] * 2)
    (mail,) = await after(HOUR)
    assert ("It is your turn" in mail.text, mail.text.count("replied to your report"), "/reports" in mail.text) == (
        True,
        1,
        True,
    )
    ((item, _),) = await news.to_show(ctx, ada)
    for user, left in ((ben, 1), (ada, 0)):
        await news.dismiss(ctx, user, item.id)
        assert len(await news.to_show(ctx, ada)) == left


@on_sqlite
async def test_an_admins_repairs_are_told_to_those_they_affect(ctx):
    admin, cy = await member(ctx, "Root", admin=True), await member(ctx, "Cy")
    ada, ben = await players(ctx, "Ada", "Ben")
    table = await seated(ctx, [ada, ben], "murano")
    await move(ctx, table, 0, "sail 2 3")
    await repairs.rewind(ctx, await order(ctx, admin, table, "Misclick"), 1)
    await repairs.give_seat_to_user(ctx, await order(ctx, admin, table, "Ill"), 1, cy.id)
    assert [{(each.kind, each.reason) for each in await news.of_user(ctx, user.id)} for user in (ada, ben, cy)] == [
        {("rewound", "Misclick"), ("unrated", "")},
        {("rewound", "Misclick"), ("unseated", "Ill")},
        {("seated", "Ill")},
    ]


@on_sqlite
async def test_a_player_is_told_that_the_host_reissued_their_link(ctx):
    table = await started_room(ctx)
    for user in table.users:
        await seat_links.reissue(ctx, table.users[0], table.id, user.id)
    assert [await kinds(ctx, user) for user in table.users] == [[], ["link_reissued"]]
