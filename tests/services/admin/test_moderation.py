from datetime import timedelta

import pytest

from app.services.admin import audit, moderation, site_settings, users
from app.services.gameplay import chat, moves, stand_ins
from app.services.rooms import joining, seat_links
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
async def admin(site):
    return (await players(site, "Root", admin=True))[0]


async def audited(site):
    rows = await deeds(site)
    for row in rows:
        # Wording it fails if a fact is missing.
        assert audit.actions()[row.action].value.format(**row.facts)
    return [row.action for row in rows]


async def found(site, typed="", group="all", after=""):
    return [each.name for each in (await users.find(site, typed, group, after))[0]]


async def test_a_report_reaches_the_admins_once_and_the_first_reply_reaches_its_maker(site, new_site, admin):
    table = await started_room(site)
    ada, ben = table.users
    await chat.send(site, await other_device(site, table, 1), table.id, "rude")
    await chat.set_muted(site, ada, table.id, 1, True)
    await reports.report_message(site, ada, table.id, 1)
    await outcomes(*(reports.report_player(each, ada, ben.id, "Stalls", table.id) for each in (site, new_site())))
    total, (message, player) = await moderation.open_reports(site)
    assert (total, message.quote, message.subject.accused_id, player.text) == (2, "rude", ben.id, "Stalls")
    replies = (moderation.reply(each, admin, message.id, "Sorry") for each in (site, new_site()))
    assert await outcomes(*replies) == ["already_answered", "ok"]
    assert (await reports.count_unread(site, ada), await reports.read_own(site, ben)) == (1, [])
    assert [(each.reply, each.reply_unread) for each in await reports.read_own(site, ada)] == [
        ("", False),
        ("Sorry", True),
    ]
    assert (await reports.count_unread(site, ada), (await moderation.open_reports(site)).total) == (0, 1)
    assert await audited(site) == ["replied"]


async def test_a_reported_move_names_its_row_of_the_log_and_bad_reports_say_why(site):
    table = await started_room(site)
    ada = table.users[0]
    first = (await look(site, table, 0)).position().legal_moves[0]
    await moves.undo(site, ada, table.id, (await move(site, table, 0, first)).seq)
    await move(site, table, 0, first)
    await reports.report_game(site, ada, table.id, 1, "Odd")
    assert [(each.subject.move, each.subject.seq) for each in await reports.read_own(site, ada)] == [(1, 4)]
    for code, attempt in (
        ("no_such_move", reports.report_game(site, ada, table.id, 2, "Odd")),
        ("report_empty", reports.report_game(site, ada, table.id, 0, " \n")),
        ("text_too_long", reports.report_game(site, ada, table.id, 0, "x" * 1001)),
        ("not_started", reports.report_game(site, ada, (await open_room(site)).id, 0, "Odd")),
        ("no_such_person", reports.report_player(site, ada, "\0", "Odd")),
        ("report_of_self", reports.report_player(site, await other_device(site, table, 0), ada.id, "Odd", table.id)),
    ):
        with refused(code):
            await attempt


async def test_reports_are_limited_and_come_in_pages_the_oldest_first(site, admin, monkeypatch):
    ada, ben = await players(site, "Ada", "Ben")
    site.limits = RateLimits(True)
    monkeypatch.setattr(reports, "MAX_OPEN_REPORTS_PER_USER", 3)
    monkeypatch.setattr(moderation, "REPORTS_PER_PAGE", 2)
    for text in "123":
        await reports.report_player(site, ada, ben.id, text)
    with refused("too_many_reports"):
        await reports.report_player(site, ada, ben.id, "4")
    first, has_more = await moderation.list_reports(site, True)
    second, has_yet_more = await moderation.list_reports(site, True, first[-1].id)
    assert ([each.text for each in first + second], has_more, has_yet_more) == (["1", "2", "3"], True, False)


async def test_reports_and_a_mute_follow_a_guest_to_an_account_and_reports_go_with_it(site, admin):
    table, (account,) = await started_room(site), await players(site, "Benjamin")
    ada, ben = table.users
    await chat.send(site, ben, table.id, "rude")
    await reports.report_message(site, ada, table.id, 1)
    await reports.report_player(site, ben, ada.id, "Slow")
    await users.mute(site, admin, ben.id, 1, "Rude")
    async with site.database.write() as connection:
        await profiles.merge_guest(connection, ben.id, account.id)
        assert [each["text"] for each in (await profiles.export(connection, account.id))["reports"]] == ["Slow"]
        await profiles.erase(connection, account.id)
    assert [(each.accused_name, each.quote) for each in (await moderation.open_reports(site)).oldest] == [
        ("Benjamin", "")
    ]
    assert await found(site, group="muted") == ["Benjamin", "Ben"]


async def test_people_are_found_by_id_or_the_beginning_of_a_name(site, admin, monkeypatch):
    zoe, _ = await players(site, "Zoë", "Zorro")
    await guest(site, "zo e")
    assert sorted(await found(site, " ZOE")) == ["Zoë", "zo e"]
    assert [await found(site, typed) for typed in (zoe.id, "%", "oe")] == [["Zoë"], [], []]
    assert [await found(site, "zo", "accounts"), await found(site, "", "admins")] == [["Zoë", "Zorro"], ["Root"]]
    monkeypatch.setattr(users, "USERS_PER_PAGE", 1)
    assert [await found(site, "zo", "accounts", zoe.id), await found(site, after=zoe.id)] == [["Zorro"], ["Root"]]
    for code, typed, group in (("bad_choice", "", "cats"), ("text_unprintable", "\0", "all")):
        with refused(code):
            await users.find(site, typed, group)


async def test_an_admins_mute_holds_on_every_device_until_it_ends_or_is_lifted(site, admin):
    table, start = await started_room(site), site.now()
    ben, phone = table.users[1], await other_device(site, table, 1)

    def speak():
        return outcomes(*(chat.send(site, user, table.id, "hi") for user in (ben, phone)))

    await users.mute(site, admin, ben.id, 2, "Rude")
    assert await speak() == ["muted_by_admin"] * 2
    site.now = lambda: start + timedelta(hours=3)
    assert await speak() == ["ok"] * 2
    await users.mute(site, admin, ben.id, 2, "Rude")
    await users.unmute(site, admin, ben.id)
    assert (await speak(), await audited(site)) == (["ok"] * 2, ["muted", "muted", "unmuted"])
    for code, hours, reason in (("bad_mute", 10**30, "Rude"), ("reason_needed", 1, " ")):
        with refused(code):
            await users.mute(site, admin, ben.id, hours, reason)


async def test_a_ban_gives_seats_to_bots_and_cancels_links_and_once_lifted_the_player_can_return(site, admin):
    table, waiting = await started_room(site), await open_room(site, 1)
    ben, phone = table.users[1], await other_device(site, table, 1)
    link = await seat_links.issue(site, ben, table.id)
    await joining.join(site, ben, waiting.id)
    await users.ban(site, admin, ben.id, "Spam")
    view = await look(site, table)
    assert (view.conduct.away, view.room.seat_of(phone.id), (await look(site, waiting)).room.names) == (
        {1},
        None,
        ("Ada",),
    )
    with refused("link_invalid"):
        await seat_links.follow(site, phone, table.id, link)
    assert await outcomes(*(users.ban(site, admin, each.id, "Spam") for each in (ben, admin))) == [
        "admin_not_banned",
        "already_banned",
    ]
    await users.unban(site, admin, ben.id)
    assert (await stand_ins.reclaim_seat(site, ben, table.id)).conduct.away == set()
    assert (await found(site, group="banned"), await audited(site)) == ([], ["banned", "unbanned"])


async def test_the_last_admin_keeps_the_role_even_when_two_step_down_at_once(site, new_site, admin):
    (other,) = await players(site, "Other")
    with refused("last_admin"):
        await users.set_admin(site, admin, admin.id, False, "Tired")
    with refused("admin_needs_account"):
        await users.set_admin(site, admin, (await guest(site)).id, True, "Helps")
    await users.set_admin(site, admin, other.id, True, "Helps")
    leaving = (users.set_admin(new_site(), each, each.id, False, "Tired") for each in (admin, other))
    assert await outcomes(*leaving) == ["last_admin", "ok"]
    assert (len(await found(site, group="admins")), await audited(site)) == (1, ["role_granted", "role_taken"])


async def test_names_and_hidden_messages_change_in_every_process(site, new_site, admin):
    table, other = await started_room(site), new_site()
    ada, ben = table.users
    await chat.send(other, ben, table.id, "rude")
    await users.rename(site, admin, ben.id, "Bruno", "Rude name")
    await moderation.rename_room(site, admin, table.id, " Calm  waters ")
    await moderation.set_hidden(site, admin, table.id, 1, True)
    room = (await look(other, table)).room
    assert (room.name, room.names) == ("Calm waters", ("Ada", "Bruno"))
    assert [(await chat.latest(other, reader, room))[0].text for reader in (ada, ben, None)] == [None] * 3
    assert [(each.text, each.hidden) for each in await moderation.chat_of(other, room)] == [("rude", True)]
    for code, number in (("already_hidden", 1), ("no_such_message", 2), ("no_such_message", 10**30)):
        with refused(code):
            await moderation.set_hidden(site, admin, table.id, number, True)
    with refused("name_taken"):
        await users.rename(site, admin, (await players(site, "Cy"))[0].id, "root", "Joke")
    await moderation.set_hidden(site, admin, table.id, 1, False)
    assert (await chat.latest(other, ada, room))[0].text == "rude"
    assert await audited(site) == ["player_renamed", "room_renamed", "message_hidden", "message_shown"]


async def test_the_banner_and_the_switches_reach_other_processes(site, new_site, admin):
    other = new_site()
    await site_settings.set_banner(site, admin, " Back at\nnine ")
    await other.banner.refresh()
    assert site.banner.text == other.banner.text == "Back at nine"
    await site_settings.set_banner(site, admin, "")
    for wanted in (AccessSettings(True, "gondola"), AccessSettings(True, " gondola "), AccessSettings(True, "")):
        await site_settings.set_access(site, admin, wanted)
    assert (site.banner.text, await access_policy.get_settings(other)) == ("", (True, None))
    assert await audited(site) == ["banner_set", "banner_removed", "accounts_required", "code_set", "code_removed"]


async def test_no_action_is_stored_without_its_row_in_the_audit_log(site, admin, monkeypatch):
    table, (cy,) = await started_room(site), await players(site, "Cy")
    await chat.send(site, cy, table.id, "rude")
    await reports.report_message(site, table.users[0], table.id, 1)

    async def state():
        await site.banner.refresh()
        room = (await look(site, table)).room
        return room, await users.details(site, cy.id), site.banner.text, await access_policy.get_settings(site)

    async def fail(*_, **__):
        raise StorageDown("cut off")

    before = await state()
    monkeypatch.setattr(audit, "record", fail)
    for attempt in (
        users.rename(site, admin, cy.id, "Di", "Why"),
        users.mute(site, admin, cy.id, 1, "Why"),
        users.ban(site, admin, cy.id, "Why"),
        users.set_admin(site, admin, cy.id, True, "Why"),
        moderation.reply(site, admin, before[1].reports[0].id, "Sorry"),
        moderation.set_hidden(site, admin, table.id, 1, True),
        moderation.rename_room(site, admin, table.id, "Calm"),
        site_settings.set_banner(site, admin, "Soon"),
        site_settings.set_access(site, admin, AccessSettings(False, "gondola")),
    ):
        with pytest.raises(StorageDown):
            await attempt
    assert await state() == before


@pytest.mark.parametrize("away_already", [False, True])
async def test_a_ban_leaves_games_rated_but_those_against_the_admin_who_bans(site, away_already):
    root, (ada, ben) = await member(site, "Root", admin=True), await players(site, "Ada", "Ben")
    tables = [await seated(site, [ben, rival], "murano") for rival in (root, ada)]
    if away_already:
        await stand_ins.replace_banned_user(site, ben)

    await users.ban(site, root, ben.id, "Abuse")

    views = [await look(site, table) for table in tables]
    assert [(view.conduct.away, view.room.rated) for view in views] == [({0}, False), ({0}, True)]
