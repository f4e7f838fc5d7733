"""What a mail says, and when quiet hours and digests let it go."""

import random
from datetime import UTC, datetime

import pytest

from app.domain import catalogue
from app.domain.clock import DAY, HOUR
from app.services.admin import users
from app.services.bots import turns
from app.services.notifications import outbox_status, preferences, relevance
from app.services.notifications.preferences import Digest, Preferences
from app.services.rooms import invitations, joining, room_setup, seat_links
from app.services.rooms.room_setup import RoomChoices
from app.services.users import email_login, guests, personal_data
from tests.support.admin import member
from tests.support.notifications import DELAY, SITE_URL, outbox_rows, play_turn, prefer, with_address
from tests.support.refusals import refused
from tests.support.sites import Table, Unshuffled, guest, look, move, open_room

on_sqlite = pytest.mark.parametrize("settings", ["sqlite"], indirect=True)


async def another_game(ctx, user, name, **choices):
    """In which it is their turn."""
    room_id = (await room_setup.create(ctx, user, RoomChoices("murano", 2, name, **choices))).room.id
    rival = await guest(ctx, "Rival")
    await joining.join(ctx, rival, room_id)
    await room_setup.start(ctx, user, room_id)
    return Table(room_id, [user, rival])


@on_sqlite
async def test_a_mail_tells_what_happened_since_the_readers_last_turn(ctx, new_table, after):
    table = await new_table()
    await move(ctx, table, 0, "sail 2 4", "buy factory", "end")
    await play_turn(ctx, table, 1)
    await move(ctx, table, 0, next(m for m in (await look(ctx, table, 0)).position().legal_moves if "sail" in m))
    (mail,) = await after(DELAY)
    assert mail.header("subject") == "[Your turn] With Ben · Murano"
    assert f"{SITE_URL}/rooms/{table.id}\n" in mail.text.replace("\r", "")
    for part in (mail.text, mail.html):
        recap = part.partition("Since your last turn")[2].partition("Points")[0]
        assert "Ben" in recap
        assert "Passed" in recap
        assert "Ada" not in recap
        assert "Bought" not in recap


@on_sqlite
async def test_a_turn_that_a_bot_played_for_the_reader_is_part_of_the_news(ctx, new_table, after):
    table = await new_table(turn_seconds=HOUR)
    await move(ctx, table, 0, "sail 2 4", "buy factory", "end")
    await play_turn(ctx, table, 1)

    async def think_of_nothing(_level, situation, *_):
        return (situation.game.plain_move(situation.view, situation.legal_moves),)

    ctx.bot_pool.think = think_of_nothing
    await after(HOUR)
    await turns.play_due_moves(ctx, table.id)
    await play_turn(ctx, table, 1)
    (mail,) = await after(DELAY)
    recap = mail.text.partition("Since your last turn")[2].partition("Points")[0]
    assert (recap.count("Ben"), "Time ran out" in recap, "Bought" in recap) == (2, True, False)


@on_sqlite
@pytest.mark.parametrize("game", catalogue.GAMES)
async def test_every_game_has_news_to_tell(ctx, inbox, after, game):
    table = await open_room(ctx, min(catalogue.GAMES[game].seat_counts), game=game)
    for user in table.users:
        await with_address(ctx, inbox, user)
    await room_setup.start(ctx, table.users[0], table.id)
    rng, texts = random.Random(0), ""
    for _ in range(8):
        seat = (await look(ctx, table)).awaited[0]
        for _ in range(4):
            if (view := await look(ctx, table, seat)).my_turn:
                await move(ctx, table, seat, rng.choice(view.position().legal_moves))
        texts += "".join(mail.text for mail in await after(DELAY))
    assert "\n  - " in texts
    assert await outbox_status.failing(ctx) == []


@on_sqlite
async def test_a_mail_is_in_the_readers_language_and_zone(ctx, new_table, after):
    table = await new_table(turn_seconds=HOUR)
    await prefer(ctx, table.users[1], zone="Europe/Berlin")
    await preferences.follow_page_language(ctx, table.users[1], "en", "de")
    await move(ctx, table, 0, "sail 2 4", "buy factory", "end")
    (mail,) = await after(DELAY)
    assert (mail.header("content-language"), mail.text.splitlines()[0]) == ("de", "Du bist dran, Ben.")
    assert "14:00 CET" in mail.html
    assert "Bought" not in mail.text + mail.html


@on_sqlite
async def test_games_that_differ_only_in_a_secret_give_the_same_mail(ctx, inbox, after):
    mails, secrets = [], []
    for number in range(2):
        ctx.chance = Unshuffled(0)
        table = await open_room(ctx)
        await with_address(ctx, inbox, table.users[1])
        await room_setup.start(ctx, table.users[0], table.id)
        view = await move(ctx, table, 0, "sail 2 3", "recruit")
        await move(ctx, table, 0, f"keep {view.game_view().on_offer[number]}", "end")
        secrets.append((await look(ctx, table, 0)).game_view().characters)
        (mail,) = await after(DELAY)
        mails.append([line for line in (mail.text + mail.html).splitlines() if SITE_URL not in line])
    assert secrets[0] != secrets[1]
    assert mails[0] == mails[1]
    assert any("Kept one" in line for line in mails[0])


async def test_the_mails_of_one_game_form_one_thread(ctx, new_table, after):
    table, thread = await new_table(), []
    for _ in range(3):
        thread += await after(DELAY)
        await play_turn(ctx, table, 0)
        await play_turn(ctx, table, 1)
    await play_turn(ctx, table, 0)
    await another_game(ctx, table.users[0], "Another")
    other, _ = sorted(await after(DELAY))
    root, ids = thread[0].header("references"), [mail.header("message-id") for mail in thread]
    assert len(set(ids)) == 3
    assert thread[2].header("references").split() == [root, *ids[:2]]
    assert [mail.header("in-reply-to") for mail in thread] == [root, *ids[:2]]
    assert root not in other.header("references")
    assert table.id not in root


@on_sqlite
@pytest.mark.parametrize("name", ["=?utf-8?q?x=0D=0ABcc:_eve@example.org?=", "<b>Eve</b>\r\nBcc: eve@example.org"])
async def test_a_name_adds_no_header_and_no_markup(ctx, new_table, after, name):
    table = await new_table()
    name = (await guests.rename(ctx, table.users[1], name)).name
    (mail,) = await after(DELAY)
    assert (mail.recipients, mail.message["bcc"], mail.message.defects) == (["ada@example.org"], None, [])
    assert b"Bcc" not in mail.raw.partition(b"\r\n\r\n")[0].replace(b"Bcc=3A", b"")
    assert name in mail.header("subject")
    assert name in mail.text
    assert "<b>" not in mail.html


async def test_quiet_hours_hold_a_notice_until_morning_where_the_player_lives(ctx, new_table, after):
    table = await new_table()
    # It is 23:00 there.
    await prefer(ctx, table.users[0], zone="Australia/Sydney", quiet=True)
    assert await after(DELAY) == await after(9 * HOUR - DELAY - 1) == []
    assert len(await after(1)) == 1


async def test_ending_quiet_hours_lets_a_held_notice_go(ctx, new_table, after):
    table = await new_table()
    await prefer(ctx, table.users[0], zone="Australia/Sydney", quiet=True)
    assert await after(DELAY) == []
    await prefer(ctx, table.users[0])
    assert len(await after(0)) == 1


@on_sqlite
@pytest.mark.parametrize(("wake", "count"), [(True, 1), (False, 0)])
async def test_a_turn_that_would_run_out_breaks_quiet_hours_only_if_allowed(ctx, new_table, after, wake, count):
    table = await new_table(turn_seconds=4 * HOUR)
    await prefer(ctx, table.users[0], zone="Australia/Sydney", quiet=True, wake=wake)
    assert len(await after(DELAY)) == count


async def test_a_digest_gathers_the_games_that_still_wait(ctx, new_table, after):
    ada = (await new_table()).users[0]
    await prefer(ctx, ada, digest=Digest.DAILY, digest_at=18 * 60)
    assert await after(HOUR) == []
    await another_game(ctx, ada, "Slow", turn_seconds=DAY)
    played = await another_game(ctx, ada, "Played")
    await another_game(ctx, ada, "Pressing", turn_seconds=8 * HOUR)
    assert [mail.header("subject") for mail in await after(DELAY)] == ["[Your turn] Pressing · Murano"]
    await play_turn(ctx, played, 0)
    assert await after(5 * HOUR - DELAY - 1) == []
    (digest,) = await after(1)
    assert digest.header("subject") == "News from 2 of your games · Murano"
    for part in (digest.text, digest.html):
        assert [name in part for name in ("With Ben", "Slow", "Played")] == [True, True, False]


@on_sqlite
async def test_impossible_times_are_refused(ctx):
    ada = await guest(ctx)
    with refused("unknown_zone"):
        await prefer(ctx, ada, zone="../etc/passwd")
    with refused("empty_quiet_hours"):
        await prefer(ctx, ada, quiet=True, quiet_from=60, quiet_until=60)


@pytest.mark.parametrize(
    ("hours", "now", "release"),
    [
        ((22, 8), "2035-01-08 20:59", "2035-01-08 20:59"),
        ((22, 8), "2035-01-08 21:00", "2035-01-09 07:00"),
        ((22, 8), "2035-01-09 07:00", "2035-01-09 07:00"),
        ((13, 15), "2035-01-08 12:30", "2035-01-08 14:00"),
        # The nights in which clocks go forward and back.
        ((22, 8), "2035-03-24 23:00", "2035-03-25 06:00"),
        ((22, 8), "2035-10-27 23:00", "2035-10-28 07:00"),
        ((22, 2.5), "2035-03-24 23:00", "2035-03-25 01:30"),
        ((22, 2.5), "2035-10-28 01:10", "2035-10-28 01:30"),
    ],
)
def test_quiet_hours_follow_the_clock_on_the_wall(hours, now, release):
    chosen = Preferences("de", "Europe/Berlin", True, int(hours[0] * 60), int(hours[1] * 60))
    assert relevance.after_quiet_hours(chosen, utc(now), None) == utc(release)


def test_an_hourly_digest_comes_on_the_local_hour():
    chosen = Preferences(zone="Asia/Kolkata", digest=Digest.HOURLY)
    assert relevance.after_digest(chosen, utc("2035-01-08 12:40"), None) == utc("2035-01-08 13:30")


def utc(text):
    return datetime.fromisoformat(text).replace(tzinfo=UTC)


async def test_an_old_mail_brings_no_banned_player_back_to_their_seat(ctx, after, new_table):
    table, admin = await new_table(), await member(ctx, "Root", admin=True)
    token = (await after(130))[0].path("/return/").rpartition("/")[2]
    assert await email_login.seat_owner(ctx, table.id, token) == table.users[0]

    await users.ban(ctx, admin, table.users[0].id, "Abuse")

    with refused("mail_link_invalid"):
        await email_login.mail_private_link(ctx, table.id, token)
    # As if it had been made in the moment of the ban.
    link = await seat_links.issue(ctx, table.users[0], table.id)
    with refused("link_invalid"):
        await seat_links.follow(ctx, await guest(ctx), table.id, link)


async def test_an_invitation_goes_with_its_senders_account(ctx, after, new_table):
    ada, ben = (await new_table()).users
    await after(130)
    room = (await room_setup.create(ctx, ada, RoomChoices("murano", 3))).room
    await invitations.invite(ctx, ada, room.id, player_id=ben.id)
    assert "invitation" in [row.kind for row in await outbox_rows(ctx)]

    await personal_data.delete(ctx, ada, "", "127.0.0.1")

    assert "invitation" not in [row.kind for row in await outbox_rows(ctx)]
