import threading
from types import SimpleNamespace

import pytest
from sqlalchemy import select

from app.services.admin import cli_accounts
from app.services.rooms import viewing
from app.services.runtime import throttling
from app.services.tokens import new_token
from app.services.users import accounts, guests, password_resets, passwords, sessions
from app.storage.tables import metadata
from app.storage.users import credentials
from app.storage.users.name_keys import name_key
from tests.support.accounts import PASSWORD, account
from tests.support.refusals import refused
from tests.support.sites import later, look, other_device, outcomes, started_room

HOME, ELSEWHERE = "203.0.113.1", "203.0.113.2"
NEW = "a heron on one leg"
DAY = 86400


async def sign_in(ctx, name="Ada", password=PASSWORD, address=HOME):
    return await accounts.sign_in(ctx, name, password, address)


async def reset_token(ctx, name="Ada"):
    return (await cli_accounts.reset_link(ctx, name)).removeprefix("/reset/")


@pytest.mark.parametrize(
    ("one", "other"),
    [
        ("Ada", "ADA"),
        ("Ada", "Аdа"),
        ("Ada", "Ａｄａ"),
        ("Ada", "A\u200bda\ufe0f"),
        ("Ada", "Adà"),
        ("Ada Bell", "ada_be11"),
        ("Lio", "II0"),
        ("Strauß", "STRAUSS"),
        ("TOM", "ΤΟΜ"),
    ],
)
def test_names_that_look_alike_are_one(one, other):
    assert name_key(one) == name_key(other)


def test_names_that_differ_stay_apart():
    names = ["Ada", "Ida", "Ada2", "李雷", "李蕾", "かな", "がな", "राम", "रोम", "...", "___"]
    assert len(set(map(name_key, names))) == len(names)


async def test_a_guest_becomes_an_account_with_their_games_and_a_new_token(ctx):
    table, token = await started_room(ctx), new_token()
    ada = await accounts.sign_up(ctx, table.users[0], "Ada Bell", PASSWORD, HOME)
    seat = (await viewing.get_view(ctx, (await sign_in(ctx, "ada bell")).user, table.id)).my_seat
    assert (seat, await guests.user_by_token(ctx, ada.token)) == (0, ada.user)
    assert [(s.user.name, s.user.account) for s in (await look(ctx, table)).room.seats] == [
        ("Ada Bell", True),
        ("Ben", False),
    ]
    await accounts.sign_up(ctx, await guests.create_guest(ctx, "Cy", token, HOME), "Cy", PASSWORD, HOME)
    assert await guests.user_by_token(ctx, token) is None


@pytest.mark.concurrency
async def test_an_account_s_name_is_unique_however_it_is_come_by(ctx, new_ctx):
    table = await started_room(ctx)
    racing = [accounts.sign_up(new_ctx(), user, "Zoë", PASSWORD, HOME) for user in (*table.users, None)]
    assert await outcomes(*racing) == ["name_taken", "name_taken", "ok"]
    cy = await account(ctx, "Cy")
    with refused("name_taken"):
        await guests.rename(ctx, cy, "zoe")
    await guests.rename(ctx, cy, "Cyril")
    await account(ctx, "Cy")
    assert (await sign_in(ctx, "Cyril")).user.id == cy.id


@pytest.mark.parametrize(
    ("password", "code"),
    [
        ("7 chars", "password_too_short"),
        ("long " * 52, "password_too_long"),
        ("Password1", "password_too_common"),
        ("iloveyou", "password_too_common"),
        ("zzzzzzzzzzzzzzzzz", "password_too_common"),
        ("marietta barovier", "password_too_common"),
    ],
)
async def test_a_weak_password_is_refused(password, code):
    with refused(code):
        await passwords.hash_new(password, "Marietta Barovier")


async def test_a_password_of_any_make_counts_exactly_as_typed():
    password = " Ünïcode 李 \ud800" + "x" * 100
    hashed = await passwords.hash_new(password, "Ada")
    tried = (password, password.strip(), password.lower(), password[:-1])
    assert [await passwords.verify(hashed, each) for each in tried] == [hashed, None, None, None]


async def test_hashes_are_argon2id_and_follow_the_figures_and_no_secret_is_stored(ctx, monkeypatch):
    await account(ctx)
    monkeypatch.undo()
    secrets = [PASSWORD, (await sign_in(ctx)).token, await reset_token(ctx), HOME]
    with refused("wrong_credentials"):
        await sign_in(ctx, name=PASSWORD)
    async with ctx.database.read() as connection:
        stored = str([(await connection.execute(select(table))).all() for table in metadata.sorted_tables])
    assert "$argon2id$v=19$m=19456,t=2,p=1$" in stored
    assert [each for each in secrets if each in stored] == []


async def test_an_unknown_name_costs_a_hash_too_and_none_runs_on_the_event_loop(ctx, monkeypatch):
    await account(ctx)
    real, threads = passwords._HASHER, []

    def verify(*given):
        threads.append(threading.current_thread())
        return real.verify(*given)

    monkeypatch.setattr(passwords, "_HASHER", SimpleNamespace(verify=verify, hash=real.hash))
    for name in ("Ada", "Nobody", "\0"):
        with refused("wrong_credentials"):
            await sign_in(ctx, name, "a wrong guess")
    assert len(threads) == 3
    assert threading.current_thread() not in threads


@pytest.mark.concurrency
async def test_guesses_are_counted_across_processes_and_shut_out_only_their_address(ctx, new_ctx):
    await account(ctx)
    contexts = (ctx, new_ctx())
    guesses = [sign_in(contexts[number % 2], "ADA"[:number] + "ada"[number:], "a guess") for number in range(14)]
    assert await outcomes(*guesses) == ["too_many_attempts"] * 4 + ["wrong_credentials"] * 10
    with refused("too_many_attempts"):
        await sign_in(ctx)
    assert (await sign_in(ctx, address=ELSEWHERE)).user.name == "Ada"
    assert (await sign_in(new_ctx(now=later(901)))).user.name == "Ada"


async def test_many_addresses_shut_a_name_and_many_names_an_address_and_a_reset_opens_the_name(ctx, monkeypatch):
    real = throttling.password_throttles
    monkeypatch.setattr(throttling, "password_throttles", lambda *who: [each._replace(limit=2) for each in real(*who)])
    await account(ctx)
    for _ in range(3):
        await sign_in(ctx)
    by_many = [sign_in(ctx, password="a guess", address=f"198.51.100.{number}") for number in range(3)]
    at_many = [sign_in(ctx, f"Name {number}", address=f"2001:db8::{number}") for number in range(2, 5)]
    for guesses in (by_many, at_many):
        assert await outcomes(*guesses) == ["too_many_attempts", "wrong_credentials", "wrong_credentials"]
    await password_resets.reset(ctx, await reset_token(ctx), NEW, HOME)
    assert (await sign_in(ctx, password=NEW)).user.name == "Ada"


async def test_changing_the_password_needs_the_present_one_and_ends_every_session_and_reset_link(ctx):
    ada = await account(ctx)
    before, link = await sign_in(ctx), await reset_token(ctx)
    with refused("wrong_password"):
        await accounts.change_password(ctx, ada, "a wrong guess", NEW, HOME)
    after = await accounts.change_password(ctx, ada, PASSWORD, NEW, HOME)
    assert [await guests.user_by_token(ctx, each.token) for each in (before, after)] == [None, ada]
    assert await outcomes(sign_in(ctx), sign_in(ctx, password=NEW), password_resets.owner_of(ctx, link)) == [
        "ok",
        "reset_invalid",
        "wrong_credentials",
    ]


async def test_a_sign_in_that_a_change_of_password_overtakes_gets_no_session(ctx, monkeypatch):
    ada, real = await account(ctx), passwords.verify

    async def overtaken(hashed, password):
        async with ctx.database.write() as connection:
            await credentials.replace_password(connection, ada.id, await passwords.hash_new(NEW, "Ada"))
        return await real(hashed, password)

    monkeypatch.setattr(passwords, "verify", overtaken)
    with refused("wrong_credentials"):
        await sign_in(ctx)


async def test_signing_out_ends_one_session_and_everywhere_ends_private_links_too(ctx):
    table = await started_room(ctx)
    first = await accounts.sign_up(ctx, table.users[0], "Ada", PASSWORD, HOME)
    second, phone, bens_phone = await sign_in(ctx), *[await other_device(ctx, table, seat) for seat in (0, 1)]
    await sessions.sign_out(ctx, *first)
    assert [await guests.user_by_token(ctx, each.token) for each in (first, second)] == [None, first.user]
    await sessions.sign_out_everywhere(ctx, first.user)
    assert await guests.user_by_token(ctx, second.token) is None
    assert [(await viewing.get_view(ctx, user, table.id)).my_seat for user in (first.user, phone, bens_phone)] == [
        0,
        None,
        1,
    ]


async def test_an_account_s_session_lapses_unless_it_is_used_and_a_guest_s_never(ctx, new_ctx):
    ada, guests_token = await account(ctx), new_token()
    used, unused = (await sign_in(ctx)).token, (await sign_in(ctx)).token
    ben = await guests.create_guest(ctx, "Ben", guests_token, HOME)
    assert await guests.user_by_token(new_ctx(now=later(89 * DAY)), used) == ada
    then = new_ctx(now=later(91 * DAY))
    assert [await guests.user_by_token(then, token) for token in (used, unused, guests_token)] == [ada, None, ben]


@pytest.mark.concurrency
async def test_a_reset_link_works_once_and_not_for_ever_and_outlives_a_weak_password(ctx, new_ctx):
    await account(ctx)
    before, token = await sign_in(ctx), await reset_token(ctx)
    with refused("reset_invalid"):
        await password_resets.reset(new_ctx(now=later(DAY + 1)), token, NEW, HOME)
    with refused("password_too_short"):
        await password_resets.reset(ctx, token, "short", HOME)
    racing = [password_resets.reset(new_ctx(), token, NEW, HOME) for _ in range(2)]
    assert await outcomes(*racing) == ["ok", "reset_invalid"]
    assert await guests.user_by_token(ctx, before.token) is None
    assert (await sign_in(ctx, password=NEW)).user == before.user
