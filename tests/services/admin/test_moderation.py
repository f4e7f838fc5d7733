from datetime import timedelta

import pytest

from app.services.admin import audit, moderation, site_settings, users
from app.services.gameplay import chat, moves, stand_ins
from app.services.rooms import joining, seat_links
from app.services.runtime import news
from app.services.runtime.rate_limits import RateLimits
from app.services.users import access_policy, profiles, reports
from app.services.users.access_policy import AccessSettings
from app.storage.database import StorageDown
from tests.support.admin import audited as deeds
from tests.support.admin import member
from tests.support.refusals import refused
from tests.support.results import players, seated
from tests.support.sites import guest, look, move, open_room, other_device, outcomes, started_room


@pytest.fixture
async def admin(ctx):
    return (await players(ctx, "Root", admin=True))[0]


async def audited(ctx):
    rows = await deeds(ctx)
    for row in rows:
        # Wording it fails if a fact is missing.
        assert audit.actions()[row.action].value.format(**row.facts)
    return [row.action for row in rows]


async def found(ctx, typed="", group="all", after=""):
    return [each.name for each in (await users.find(ctx, typed, group, after))[0]]


async def test_a_report_reaches_the_admins_once_and_the_first_reply_reaches_its_maker(ctx, new_ctx, admin):
    table = await started_room(ctx)
    ada, ben = table.users
    await chat.send(ctx, await other_device(ctx, table, 1), table.id, "rude")
    await chat.set_muted(ctx, ada, table.id, 1, True)
    await reports.report_message(ctx, ada, table.id, 1)
    await outcomes(*(reports.report_player(each, ada, ben.id, "Stalls", table.id) for each in (ctx, new_ctx())))
    total, (message, player) = await moderation.open_reports(ctx)
    assert (total, message.quote, message.subject.accused_id, player.text) == (2, "rude", ben.id, "Stalls")
    replies = (moderation.reply(each, admin, message.id, "Sorry") for each in (ctx, new_ctx()))
    assert await outcomes(*replies) == ["already_answered", "ok"]
    assert (len(await news.to_show(ctx, ada)), await reports.read_own(ctx, ben)) == (1, [])
    assert [(each.reply, each.reply_unread) for each in await reports.read_own(ctx, ada)] == [
        ("", False),
        ("Sorry", True),
    ]
    assert (len(await news.to_show(ctx, ada)), (await moderation.open_reports(ctx)).total) == (0, 1)
    assert await audited(ctx) == ["replied"]


async def test_the_words_of_an_answered_report_make_a_new_report(ctx, admin):
    ada, ben = await players(ctx, "Ada", "Ben")
    for _ in range(3):
        for _ in range(2):
            await reports.report_player(ctx, ada, ben.id, "Stalls")
        _, (report,) = await moderation.open_reports(ctx)
        await moderation.reply(ctx, admin, report.id, "Noted")
    assert [each.reply for each in await reports.read_own(ctx, ada)] == ["Noted"] * 3


async def test_a_reported_move_names_its_row_of_the_log_and_bad_reports_say_why(ctx):
    table = await started_room(ctx)
    ada = table.users[0]
    first = (await look(ctx, table, 0)).position().legal_moves[0]
    await moves.undo(ctx, ada, table.id, (await move(ctx, table, 0, first)).seq)
    await move(ctx, table, 0, first)
    await reports.report_game(ctx, ada, table.id, 1, "Odd")
    assert [(each.subject.move, each.subject.seq) for each in await reports.read_own(ctx, ada)] == [(1, 4)]
    for code, attempt in (
        ("no_such_move", reports.report_game(ctx, ada, table.id, 2, "Odd")),
        ("report_empty", reports.report_game(ctx, ada, table.id, 0, " \n")),
        ("text_too_long", reports.report_game(ctx, ada, table.id, 0, "x" * 1001)),
        ("not_started", reports.report_game(ctx, ada, (await open_room(ctx)).id, 0, "Odd")),
        ("no_such_person", reports.report_player(ctx, ada, "\0", "Odd")),
        ("report_of_self", reports.report_player(ctx, await other_device(ctx, table, 0), ada.id, "Odd", table.id)),
    ):
        with refused(code):
            await attempt


async def test_reports_are_limited_and_come_in_pages_the_oldest_first(ctx, admin, monkeypatch):
    ada, ben = await players(ctx, "Ada", "Ben")
    ctx.limits = RateLimits(True)
    monkeypatch.setattr(reports, "MAX_OPEN_REPORTS_PER_USER", 3)
    monkeypatch.setattr(moderation, "REPORTS_PER_PAGE", 2)
    for text in "123":
        await reports.report_player(ctx, ada, ben.id, text)
    with refused("too_many_reports"):
        await reports.report_player(ctx, ada, ben.id, "4")
    first, has_more = await moderation.list_reports(ctx, True)
    second, has_yet_more = await moderation.list_reports(ctx, True, first[-1].id)
    assert ([each.text for each in first + second], has_more, has_yet_more) == (["1", "2", "3"], True, False)


async def test_reports_and_a_mute_follow_a_guest_to_an_account_and_reports_go_with_it(ctx, admin):
    table, (account,) = await started_room(ctx), await players(ctx, "Benjamin")
    ada, ben = table.users
    await chat.send(ctx, ben, table.id, "rude")
    await reports.report_message(ctx, ada, table.id, 1)
    await reports.report_player(ctx, ben, ada.id, "Slow")
    await users.mute(ctx, admin, ben.id, 1, "Rude")
    async with ctx.database.write() as connection:
        await profiles.merge_guest(connection, ben.id, account.id)
        assert [each["text"] for each in (await profiles.export(connection, account.id))["reports"]] == ["Slow"]
        await profiles.erase(connection, account.id)
    assert [(each.accused_name, each.quote) for each in (await moderation.open_reports(ctx)).oldest] == [
        ("Benjamin", "")
    ]
    assert await found(ctx, group="muted") == ["Benjamin", "Ben"]


async def test_people_are_found_by_id_or_the_beginning_of_a_name(ctx, admin, monkeypatch):
    zoe, _ = await players(ctx, "Zoë", "Zorro")
    await guest(ctx, "zo e")
    assert sorted(await found(ctx, " ZOE")) == ["Zoë", "zo e"]
    assert [await found(ctx, typed) for typed in (zoe.id, "%", "oe")] == [["Zoë"], [], []]
    assert [await found(ctx, "zo", "accounts"), await found(ctx, "", "admins")] == [["Zoë", "Zorro"], ["Root"]]
    monkeypatch.setattr(users, "USERS_PER_PAGE", 1)
    assert [await found(ctx, "zo", "accounts", zoe.id), await found(ctx, after=zoe.id)] == [["Zorro"], ["Root"]]
    for code, typed, group in (("bad_choice", "", "cats"), ("text_unprintable", "\0", "all")):
        with refused(code):
            await users.find(ctx, typed, group)


async def test_an_admins_mute_holds_on_every_device_until_it_ends_or_is_lifted(ctx, admin):
    table, start = await started_room(ctx), ctx.now()
    ben, phone = table.users[1], await other_device(ctx, table, 1)

    def speak():
        return outcomes(*(chat.send(ctx, user, table.id, "hi") for user in (ben, phone)))

    await users.mute(ctx, admin, ben.id, 2, "Rude")
    assert await speak() == ["muted_by_admin"] * 2
    ctx.now = lambda: start + timedelta(hours=3)
    assert await speak() == ["ok"] * 2
    await users.mute(ctx, admin, ben.id, 2, "Rude")
    await users.unmute(ctx, admin, ben.id)
    assert (await speak(), await audited(ctx)) == (["ok"] * 2, ["muted", "muted", "unmuted"])
    for code, hours, reason in (("bad_mute", 10**30, "Rude"), ("reason_needed", 1, " ")):
        with refused(code):
            await users.mute(ctx, admin, ben.id, hours, reason)


async def test_a_ban_gives_seats_to_bots_and_cancels_links_and_once_lifted_the_player_can_return(ctx, admin):
    table, waiting = await started_room(ctx), await open_room(ctx, 1)
    ben, phone = table.users[1], await other_device(ctx, table, 1)
    link = await seat_links.issue(ctx, ben, table.id)
    await joining.join(ctx, ben, waiting.id)
    await users.ban(ctx, admin, ben.id, "Spam")
    view = await look(ctx, table)
    assert (view.table_status.away, view.room.seat_of(phone.id), (await look(ctx, waiting)).room.names) == (
        {1},
        None,
        ("Ada",),
    )
    with refused("link_invalid"):
        await seat_links.follow(ctx, phone, table.id, link)
    assert await outcomes(*(users.ban(ctx, admin, each.id, "Spam") for each in (ben, admin))) == [
        "admin_not_banned",
        "already_banned",
    ]
    await users.unban(ctx, admin, ben.id)
    assert (await stand_ins.reclaim_seat(ctx, ben, table.id)).table_status.away == set()
    assert (await found(ctx, group="banned"), await audited(ctx)) == ([], ["banned", "unbanned"])


@pytest.mark.concurrency
async def test_the_last_admin_keeps_the_role_even_when_two_step_down_at_once(ctx, new_ctx, admin):
    (other,) = await players(ctx, "Other")
    with refused("last_admin"):
        await users.set_admin(ctx, admin, admin.id, False, "Tired")
    with refused("admin_needs_account"):
        await users.set_admin(ctx, admin, (await guest(ctx)).id, True, "Helps")
    await users.set_admin(ctx, admin, other.id, True, "Helps")
    leaving = (users.set_admin(new_ctx(), each, each.id, False, "Tired") for each in (admin, other))
    assert await outcomes(*leaving) == ["last_admin", "ok"]
    assert (len(await found(ctx, group="admins")), await audited(ctx)) == (1, ["role_granted", "role_taken"])


async def test_names_and_hidden_messages_change_in_every_process(ctx, new_ctx, admin):
    table, other = await started_room(ctx), new_ctx()
    ada, ben = table.users
    await chat.send(other, ben, table.id, "rude")
    await users.rename(ctx, admin, ben.id, "Bruno", "Rude name")
    await moderation.rename_room(ctx, admin, table.id, " Calm  waters ")
    await moderation.set_hidden(ctx, admin, table.id, 1, True)
    room = (await look(other, table)).room
    assert (room.name, room.names) == ("Calm waters", ("Ada", "Bruno"))
    assert [(await chat.latest(other, reader, room))[0].text for reader in (ada, ben, None)] == [None] * 3
    assert [(each.text, each.hidden) for each in await moderation.chat_of(other, room)] == [("rude", True)]
    for code, number in (("already_hidden", 1), ("no_such_message", 2), ("no_such_message", 10**30)):
        with refused(code):
            await moderation.set_hidden(ctx, admin, table.id, number, True)
    with refused("name_taken"):
        await users.rename(ctx, admin, (await players(ctx, "Cy"))[0].id, "root", "Joke")
    await moderation.set_hidden(ctx, admin, table.id, 1, False)
    assert (await chat.latest(other, ada, room))[0].text == "rude"
    assert await audited(ctx) == ["player_renamed", "room_renamed", "message_hidden", "message_shown"]


async def test_the_banner_and_the_switches_reach_other_processes(ctx, new_ctx, admin):
    other = new_ctx()
    await site_settings.set_banner(ctx, admin, " Back at\nnine ")
    await other.banner.refresh()
    assert ctx.banner.text == other.banner.text == "Back at nine"
    await site_settings.set_banner(ctx, admin, "")
    for wanted in (AccessSettings(True, "gondola"), AccessSettings(True, " gondola "), AccessSettings(True, "")):
        await site_settings.set_access(ctx, admin, wanted)
    assert (ctx.banner.text, await access_policy.get_settings(other)) == ("", (True, None))
    assert await audited(ctx) == ["banner_set", "banner_removed", "accounts_required", "code_set", "code_removed"]


async def test_no_action_is_stored_without_its_row_in_the_audit_log(ctx, admin, monkeypatch):
    table, (cy,) = await started_room(ctx), await players(ctx, "Cy")
    await chat.send(ctx, cy, table.id, "rude")
    await reports.report_message(ctx, table.users[0], table.id, 1)

    async def state():
        await ctx.banner.refresh()
        room = (await look(ctx, table)).room
        return room, await users.details(ctx, cy.id), ctx.banner.text, await access_policy.get_settings(ctx)

    async def fail(*_, **__):
        raise StorageDown("cut off")

    before = await state()
    monkeypatch.setattr(audit, "record", fail)
    for attempt in (
        users.rename(ctx, admin, cy.id, "Di", "Why"),
        users.mute(ctx, admin, cy.id, 1, "Why"),
        users.ban(ctx, admin, cy.id, "Why"),
        users.set_admin(ctx, admin, cy.id, True, "Why"),
        moderation.reply(ctx, admin, before[1].reports[0].id, "Sorry"),
        moderation.set_hidden(ctx, admin, table.id, 1, True),
        moderation.rename_room(ctx, admin, table.id, "Calm"),
        site_settings.set_banner(ctx, admin, "Soon"),
        site_settings.set_access(ctx, admin, AccessSettings(False, "gondola")),
    ):
        with pytest.raises(StorageDown):
            await attempt
    assert await state() == before


@pytest.mark.parametrize("away_already", [False, True])
async def test_a_ban_leaves_games_rated_but_those_against_the_admin_who_bans(ctx, away_already):
    root, (ada, ben) = await member(ctx, "Root", admin=True), await players(ctx, "Ada", "Ben")
    tables = [await seated(ctx, [ben, rival], "murano") for rival in (root, ada)]
    if away_already:
        await stand_ins.replace_banned_user(ctx, ben)

    await users.ban(ctx, root, ben.id, "Abuse")

    views = [await look(ctx, table) for table in tables]
    assert [(view.table_status.away, view.room.rated) for view in views] == [({0}, False), ({0}, True)]
