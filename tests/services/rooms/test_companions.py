"""Pass and play: several seats on one device, and its curtain."""

from dataclasses import replace

from app.domain.game_clock import TimeControl
from app.domain.log_entries import Motion
from app.domain.room import Status
from app.services.bots import seating, turns
from app.services.gameplay import history, moves, notes, stand_ins, standing_orders, votes
from app.services.rooms import companions, invitations, joining, lobby, rematch, room_setup, seat_links, viewing
from app.services.rooms.room_setup import RoomChoices
from app.services.users import guest_merge, personal_data
from app.web.rendering.room_renderer import RoomRenderer
from app.web.rendering.templates import renderer_for
from tests.support.accounts import account
from tests.support.hourglass import Hourglass
from tests.support.refusals import refused
from tests.support.shared_device import lift, play, shared_room
from tests.support.sites import guest, look, move, open_room


async def shown_seat(ctx, table, user):
    return (await viewing.get_view(ctx, user, table.id)).my_seat


async def test_a_lift_lasts_for_one_turn_with_its_undos_and_survives_a_restart(ctx, new_ctx):
    table = await shared_room(ctx)
    assert await shown_seat(ctx, table, table.users[0]) is None
    with refused("curtain_down"):
        await move(ctx, table, 0, "sail 2 3")
    ada = await lift(ctx, table, 0)
    view = await play(ctx, table, ada, "sail 2 3", "recruit")
    view = await play(ctx, table, ada, f"keep {view.game_view().on_offer[0]}")
    view = await moves.undo(new_ctx(), ada, table.id, view.seq)
    assert view.game_view().on_offer
    ctx = new_ctx()

    view = await play(ctx, table, ada, f"keep {view.game_view().on_offer[0]}", "end")

    assert (view.my_seat, view.game_view().characters) == (None, ())
    assert (await history.of_room(ctx, ada, table.id)).seat is None
    with refused("secrets_kept"):
        await history.of_room(ctx, ada, table.id, 0)
    with refused("curtain_down"):
        await viewing.get_player_view(ctx, ada, table.id)
    assert await lobby.waiting_for(ctx, ada) == [table.id]
    await play(ctx, table, await lift(ctx, table, 1), "sail 11 12", "pass", "end")
    assert await shown_seat(ctx, table, ada) is None


async def test_a_player_elsewhere_keeps_their_secrets_and_a_look_out_of_turn_ends_when_the_device_is_needed(ctx):
    table = await shared_room(ctx, online=1)
    with refused("secrets_kept"):
        await lift(ctx, table, 1)
    with refused("not_seated"):
        await viewing.lift_curtain(ctx, await guest(ctx), table.id, 0)
    forged = replace(table.users[0], lift=(await lift(ctx, table, 0)).lift._replace(seat=1))
    assert await shown_seat(ctx, table, forged) is None
    await play(ctx, table, await lift(ctx, table, 0), "sail 2 3", "pass", "end")
    ada = await lift(ctx, table, 0)
    await notes.write(ctx, ada, table.id, "Donato")
    assert await shown_seat(ctx, table, ada) == 0
    assert await lobby.waiting_for(ctx, ada) == []

    await play(ctx, table, table.users[1], "sail 11 12", "pass", "end")

    assert await shown_seat(ctx, table, ada) is None
    assert await lobby.waiting_for(ctx, ada) == [table.id]
    assert await notes.read(ctx, await viewing.get_view(ctx, await lift(ctx, table, 2), table.id)) == ""


async def test_a_question_passes_the_device_only_if_someone_on_it_must_answer(ctx):
    for by_order in (False, True):
        table = await shared_room(ctx, game="serenissima")
        assert (await play(ctx, table, await lift(ctx, table, 0), "bid 100")).game_view().my_bid is None
        for seat, *texts in (
            (1, "bid 0"),
            (0, "place 1", *["shift sailor garrison 1"] * 2, "end"),
            (1, *["shift sailor garrison 3"] * 4, "end"),
            (0, "sail 1 ragusa", "sail 1 corfu", "sail 1 sicily", "end"),
        ):
            await play(ctx, table, await lift(ctx, table, seat), *texts)
        if by_order:
            await standing_orders.save(ctx, await lift(ctx, table, 0), table.id, {"passage.1": "allow"}, [])
        asker = await lift(ctx, table, 1)

        view = await play(ctx, table, asker, "sail 3 civitavecchia", "sail 3 naples", "sail 3 sicily", "sail 3 corfu")

        assert (view.my_seat, view.awaited) == (None, (0,))
        if by_order:
            await turns.play_due_moves(ctx, table.id)
        else:
            assert (await play(ctx, table, await lift(ctx, table, 0), "allow")).my_seat is None
        assert await shown_seat(ctx, table, asker) == (1 if by_order else None)


async def test_the_curtain_stays_up_while_a_player_elsewhere_answers(ctx):
    table = await shared_room(ctx, online=1, game="serenissima")
    for seat, bid in enumerate((100, 200, 0)):
        await play(ctx, table, table.users[1] if seat == 1 else await lift(ctx, table, seat), f"bid {bid}")
    ben = table.users[1]
    await play(ctx, table, ben, "place 1")
    await play(ctx, table, await lift(ctx, table, 0), "place 2")
    await play(ctx, table, ben, "shift sailor garrison 3", "shift sailor garrison 3", "shift sailor garrison 3", "end")
    await play(ctx, table, await lift(ctx, table, 0), *["shift sailor garrison 1"] * 4, "end")
    await play(ctx, table, await lift(ctx, table, 2), "end")
    await play(ctx, table, ben, "sail 3 civitavecchia", "sail 3 naples", "sail 3 sicily", "end")

    voyage = (f"sail 1 {zone}" for zone in ("ragusa", "corfu", "sicily", "naples"))
    view = await play(ctx, table, await lift(ctx, table, 0), *voyage)

    assert (view.my_seat, view.awaited) == (0, (1,))


async def test_a_time_out_lowers_the_curtain_and_the_device_takes_back_any_of_its_seats(ctx):
    async def plainly(_level, situation, *_):
        return (situation.game.plain_move(situation.view, situation.legal_moves),)

    time, ctx.bot_pool.think = Hourglass(ctx), plainly
    await ctx.time.tick()
    table = await shared_room(ctx, turn_seconds=60)
    ada = await lift(ctx, table, 0)
    for _ in range(6):
        await time.run(60)
        await turns.play_due_moves(ctx, table.id)
        assert await shown_seat(ctx, table, ada) is None
    assert (await look(ctx, table)).table_status.away == {0, 1}
    assert (await stand_ins.reclaim_seat(ctx, table.users[0], table.id, 1)).table_status.away == {0}


async def test_a_bidder_who_waits_for_the_device_loses_no_time(ctx):
    time = Hourglass(ctx)
    await ctx.time.tick()
    table = await shared_room(ctx, online=1, game="serenissima", turn_seconds=60, time_control=TimeControl(300, 0))

    async def seconds_left():
        clock, now = (await look(ctx, table)).clock, ctx.time.now()
        return [(due := clock.must_move_by(seat)) and round(due - now, -1) for seat in range(3)]

    await time.run(40)
    assert await seconds_left() == [20, 20, None]
    assert RoomRenderer(renderer_for("en")).render_all(await look(ctx, table))["clock"].count('role="timer"') == 2
    await play(ctx, table, await lift(ctx, table, 0), "bid 0")

    assert await seconds_left() == [None, 20, 60]
    assert round((await look(ctx, table)).clock.runs_out_at(2) - ctx.time.now(), -1) == 300


async def test_a_device_votes_for_all_its_seats_without_lifting_the_curtain(ctx):
    table = await shared_room(ctx, online=1)
    ada, ben = table.users
    assert (await votes.vote(ctx, ada, table.id, Motion.PAUSE)).has_voted
    assert await lobby.questions_for(ctx, ada) == {}
    assert (await votes.vote(ctx, ben, table.id, Motion.PAUSE)).table_status.paused
    await votes.resume(ctx, ada, table.id)
    await votes.vote(ctx, ben, table.id, Motion.ABANDON)
    assert (await votes.vote(ctx, ada, table.id, Motion.ABANDON)).status is Status.ABANDONED


async def test_one_player_resigns_and_a_rematch_seats_each_device_with_its_players(ctx):
    table = await shared_room(ctx, online=1)
    ada, ben = table.users
    with refused("curtain_down"):
        await moves.resign(ctx, ada, table.id)
    assert (await moves.resign(ctx, await lift(ctx, table, 2), table.id)).resigned == {2}
    await moves.resign(ctx, ben, table.id)
    room = (await rematch.request(ctx, ben, table.id)).room
    assert [each.invitee.name for each in (await invitations.of_room(ctx, ben, room))[0]] == ["Ada"]

    view = await rematch.request(ctx, ada, table.id)

    assert (view.room.names, view.viewer.seats) == (("Ben", "Ada", "Cy"), (1, 2))


async def test_a_game_on_one_device_is_never_rated(ctx):
    table = await open_room(ctx, 1, rated=True)
    with refused("rated_has_no_companions"):
        await companions.add(ctx, table.users[0], table.id, "Cy")
    table = await shared_room(ctx, start=False)
    with refused("rated_has_no_companions"):
        await room_setup.change_choices(ctx, table.users[0], table.id, RoomChoices("murano", 2, rated=True))


async def test_companions_agree_and_leave_with_their_device_and_never_become_the_host(ctx):
    table = await open_room(ctx, 2, seats=4)
    ada, ben = table.users
    await companions.add(ctx, ada, table.id, "Cy")
    view = await companions.add(ctx, ben, table.id, "ben")
    assert view.room.names == ("Ada", "Ben", "Cy", "ben 2")
    with refused("room_full"):
        await companions.add(ctx, ben, table.id, "Eve")
    with refused("not_host"):
        await joining.free_seat(ctx, ben, table.id, view.room.seats[2].user.id)
    view = await room_setup.change_choices(ctx, ada, table.id, RoomChoices("murano", 4, turn_seconds=60))
    assert view.room.unagreed_seats == [1]
    await joining.free_seat(ctx, ben, table.id, view.room.seats[3].user.id)
    await companions.add(ctx, ben, table.id, "Di")

    room = (await joining.leave(ctx, ada, table.id)).room

    assert (room.names, room.host_id) == (("Ben", "Di"), ben.id)
    assert (await seating.add(ctx, ben, table.id, "easy")).viewer.seats == (0, 1)


async def test_the_owners_link_opens_every_seat_and_a_companions_link_only_theirs(ctx):
    table = await shared_room(ctx)
    for seat, opened in ((0, (0, 1)), (1, (1,))):
        device, token = await guest(ctx), await seat_links.issue(ctx, await lift(ctx, table, seat), table.id)
        await seat_links.follow(ctx, device, table.id, token)
        assert (await viewing.get_view(ctx, device, table.id)).viewer.seats == opened


async def test_companions_follow_their_owner_into_an_account_and_are_deleted_with_it(ctx):
    table = await shared_room(ctx, online=2)
    owner = await account(ctx, "Adele")
    await guest_merge.merge_guest(ctx, table.users[0], owner)
    assert (await viewing.get_view(ctx, owner, table.id)).viewer.seats == (0, 3)
    assert (await personal_data.export(ctx, owner))["companions"] == ["Cy 2"]

    await personal_data.delete(ctx, replace(owner, account=False), "", "127.0.0.1")

    view = await look(ctx, table)
    assert (view.resigned, view.room.names[0], view.room.names[3]) == ({0, 3}, "[deleted]", "[deleted]")


async def test_bots_take_all_the_seats_of_a_banned_users_device(ctx):
    table = await shared_room(ctx, online=1)
    await stand_ins.replace_banned_user(ctx, table.users[0])
    assert (await look(ctx, table)).table_status.away == {0, 2}
