import threading
from types import SimpleNamespace

import pytest
from argon2 import PasswordHasher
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

pytestmark = pytest.mark.usefixtures("cheap_hashes")


@pytest.fixture
def cheap_hashes(monkeypatch):
    monkeypatch.setattr(passwords, "_HASHER", PasswordHasher(time_cost=1, memory_cost=8, parallelism=1))


async def sign_in(site, name="Ada", password=PASSWORD, address=HOME):
    return await accounts.sign_in(site, name, password, address)


async def reset_token(site, name="Ada"):
    return (await cli_accounts.reset_link(site, name)).removeprefix("/reset/")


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


async def test_a_guest_becomes_an_account_with_their_games_and_a_new_token(site):
    table, token = await started_room(site), new_token()
    ada = await accounts.sign_up(site, table.users[0], "Ada Bell", PASSWORD, HOME)
    seat = (await viewing.get_view(site, (await sign_in(site, "ada bell")).user, table.id)).my_seat
    assert (seat, await guests.user_by_token(site, ada.token)) == (0, ada.user)
    assert [(s.user.name, s.user.account) for s in (await look(site, table)).room.seats] == [
        ("Ada Bell", True),
        ("Ben", False),
    ]
    await accounts.sign_up(site, await guests.create_guest(site, "Cy", token, HOME), "Cy", PASSWORD, HOME)
    assert await guests.user_by_token(site, token) is None


async def test_an_account_s_name_is_unique_however_it_is_come_by(site, new_site):
    table = await started_room(site)
    racing = [accounts.sign_up(new_site(), user, "Zoë", PASSWORD, HOME) for user in (*table.users, None)]
    assert await outcomes(*racing) == ["name_taken", "name_taken", "ok"]
    cy = await account(site, "Cy")
    with refused("name_taken"):
        await guests.rename(site, cy, "zoe")
    await guests.rename(site, cy, "Cyril")
    await account(site, "Cy")
    assert (await sign_in(site, "Cyril")).user.id == cy.id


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


async def test_hashes_are_argon2id_and_follow_the_figures_and_no_secret_is_stored(site, monkeypatch):
    await account(site)
    monkeypatch.undo()
    secrets = [PASSWORD, (await sign_in(site)).token, await reset_token(site), HOME]
    with refused("wrong_credentials"):
        await sign_in(site, name=PASSWORD)
    async with site.database.read() as connection:
        stored = str([(await connection.execute(select(table))).all() for table in metadata.sorted_tables])
    assert "$argon2id$v=19$m=19456,t=2,p=1$" in stored
    assert [each for each in secrets if each in stored] == []


async def test_an_unknown_name_costs_a_hash_too_and_none_runs_on_the_event_loop(site, monkeypatch):
    await account(site)
    real, threads = passwords._HASHER, []

    def verify(*given):
        threads.append(threading.current_thread())
        return real.verify(*given)

    monkeypatch.setattr(passwords, "_HASHER", SimpleNamespace(verify=verify, hash=real.hash))
    for name in ("Ada", "Nobody", "\0"):
        with refused("wrong_credentials"):
            await sign_in(site, name, "a wrong guess")
    assert len(threads) == 3
    assert threading.current_thread() not in threads


async def test_guesses_are_counted_across_processes_and_shut_out_only_their_address(site, new_site):
    await account(site)
    sites = (site, new_site())
    guesses = [sign_in(sites[number % 2], "ADA"[:number] + "ada"[number:], "a guess") for number in range(14)]
    assert await outcomes(*guesses) == ["too_many_attempts"] * 4 + ["wrong_credentials"] * 10
    with refused("too_many_attempts"):
        await sign_in(site)
    assert (await sign_in(site, address=ELSEWHERE)).user.name == "Ada"
    assert (await sign_in(new_site(now=later(901)))).user.name == "Ada"


async def test_many_addresses_shut_a_name_and_many_names_an_address_and_a_reset_opens_the_name(site, monkeypatch):
    real = throttling.password_throttles
    monkeypatch.setattr(throttling, "password_throttles", lambda *who: [each._replace(most=2) for each in real(*who)])
    await account(site)
    for _ in range(3):
        await sign_in(site)
    by_many = [sign_in(site, password="a guess", address=f"198.51.100.{number}") for number in range(3)]
    at_many = [sign_in(site, f"Name {number}", address=f"2001:db8::{number}") for number in range(2, 5)]
    for guesses in (by_many, at_many):
        assert await outcomes(*guesses) == ["too_many_attempts", "wrong_credentials", "wrong_credentials"]
    await password_resets.reset(site, await reset_token(site), NEW, HOME)
    assert (await sign_in(site, password=NEW)).user.name == "Ada"


async def test_changing_the_password_needs_the_present_one_and_ends_every_session_and_reset_link(site):
    ada = await account(site)
    before, link = await sign_in(site), await reset_token(site)
    with refused("wrong_password"):
        await accounts.change_password(site, ada, "a wrong guess", NEW, HOME)
    after = await accounts.change_password(site, ada, PASSWORD, NEW, HOME)
    assert [await guests.user_by_token(site, each.token) for each in (before, after)] == [None, ada]
    assert await outcomes(sign_in(site), sign_in(site, password=NEW), password_resets.owner_of(site, link)) == [
        "ok",
        "reset_invalid",
        "wrong_credentials",
    ]


async def test_a_sign_in_that_a_change_of_password_overtakes_gets_no_session(site, monkeypatch):
    ada, real = await account(site), passwords.verify

    async def overtaken(hashed, password):
        async with site.database.write() as connection:
            await credentials.replace_password(connection, ada.id, await passwords.hash_new(NEW, "Ada"))
        return await real(hashed, password)

    monkeypatch.setattr(passwords, "verify", overtaken)
    with refused("wrong_credentials"):
        await sign_in(site)


async def test_signing_out_ends_one_session_and_everywhere_ends_private_links_too(site):
    table = await started_room(site)
    first = await accounts.sign_up(site, table.users[0], "Ada", PASSWORD, HOME)
    second, phone, bens_phone = await sign_in(site), *[await other_device(site, table, seat) for seat in (0, 1)]
    await sessions.sign_out(site, *first)
    assert [await guests.user_by_token(site, each.token) for each in (first, second)] == [None, first.user]
    await sessions.sign_out_everywhere(site, first.user)
    assert await guests.user_by_token(site, second.token) is None
    assert [(await viewing.get_view(site, user, table.id)).my_seat for user in (first.user, phone, bens_phone)] == [
        0,
        None,
        1,
    ]


async def test_an_account_s_session_lapses_unless_it_is_used_and_a_guest_s_never(site, new_site):
    ada, guests_token = await account(site), new_token()
    used, unused = (await sign_in(site)).token, (await sign_in(site)).token
    ben = await guests.create_guest(site, "Ben", guests_token, HOME)
    assert await guests.user_by_token(new_site(now=later(89 * DAY)), used) == ada
    then = new_site(now=later(91 * DAY))
    assert [await guests.user_by_token(then, token) for token in (used, unused, guests_token)] == [ada, None, ben]


async def test_a_reset_link_works_once_and_not_for_ever_and_outlives_a_weak_password(site, new_site):
    await account(site)
    before, token = await sign_in(site), await reset_token(site)
    with refused("reset_invalid"):
        await password_resets.reset(new_site(now=later(DAY + 1)), token, NEW, HOME)
    with refused("password_too_short"):
        await password_resets.reset(site, token, "short", HOME)
    racing = [password_resets.reset(new_site(), token, NEW, HOME) for _ in range(2)]
    assert await outcomes(*racing) == ["ok", "reset_invalid"]
    assert await guests.user_by_token(site, before.token) is None
    assert (await sign_in(site, password=NEW)).user == before.user
