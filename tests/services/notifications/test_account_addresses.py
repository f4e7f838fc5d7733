"""What a mail address does for an account: signing in, resets, and hearing of changes."""

import pytest

from app.services.admin import users as moderation
from app.services.notifications import mail_addresses
from app.services.users import accounts, alerts, guest_merge, password_resets, sessions
from tests.support.accounts import PASSWORD, account
from tests.support.notifications import deliver, with_address
from tests.support.refusals import refused
from tests.support.sites import guest

IP = "127.0.0.1"

pytestmark = pytest.mark.usefixtures("time")


async def test_an_address_signs_in_while_only_one_account_has_it(ctx, inbox):
    ada, address = await account(ctx, "Ada"), "the.whole.family.at.number.twelve@example.org"
    for user in (ada, await guest(ctx, "Kid")):
        await with_address(ctx, inbox, user, address)
    assert (await accounts.sign_in(ctx, f" {address.upper()} ", PASSWORD, IP)).user == ada
    with refused("wrong_credentials"):
        await accounts.sign_in(ctx, address, "not the password", IP)
    await with_address(ctx, inbox, await account(ctx, "Ben"), address)
    with refused("wrong_credentials"):
        await accounts.sign_in(ctx, address, PASSWORD, IP)


@pytest.mark.parametrize("change", ["asked for", "confirmed", "removed"])
async def test_a_change_of_address_voids_reset_links(ctx, inbox, change):
    ada = await account(ctx, "Ada")
    old = await with_address(ctx, inbox, ada)
    if change == "confirmed":
        await mail_addresses.change(ctx, ada, "new@example.org", "en")
    await password_resets.send_links(ctx, "Ada")
    await deliver(ctx)
    token = inbox.wait(old).path("/reset/").rpartition("/")[2]
    assert await password_resets.owner_of(ctx, token) == ada
    if change == "confirmed":
        await mail_addresses.confirm(ctx, inbox.wait("new@example.org").path("/confirm/").rpartition("/")[2])
    else:
        await mail_addresses.change(ctx, ada, "new@example.org" if change == "asked for" else None, "en")
    with refused("reset_invalid"):
        await password_resets.owner_of(ctx, token)


async def test_signing_out_everywhere_voids_an_address_that_waits_for_confirmation(ctx):
    ada = await account(ctx, "Ada")
    await mail_addresses.change(ctx, ada, "thief@example.org", "en")
    await sessions.sign_out_everywhere(ctx, ada)
    assert await mail_addresses.get(ctx, ada) == (None, None)


@pytest.mark.parametrize("in_time", [True, False])
async def test_a_guests_address_is_offered_to_the_account_just_after_signing_in(ctx, inbox, time, in_time):
    visitor, ada = await guest(ctx, "Visitor"), await account(ctx, "Ada")
    address = await with_address(ctx, inbox, visitor)
    await guest_merge.merge_guest(ctx, visitor, ada)
    assert [each.value for each in await alerts.unanswered(ctx, ada)] == [address]
    assert await mail_addresses.confirmed(ctx, ada) is None
    if in_time:
        await alerts.accept_address(ctx, ada, "en")
        assert (await mail_addresses.confirmed(ctx, ada), await alerts.unanswered(ctx, ada)) == (address, [])
    else:
        time.sleep(alerts.ADDRESS_OFFER_LIFETIME.total_seconds())
        with refused("offer_expired"):
            await alerts.accept_address(ctx, ada, "en")


async def test_an_account_that_an_admin_renames_is_mailed_its_new_name(ctx, inbox):
    ada = await account(ctx, "Ada")
    address = await with_address(ctx, inbox, ada)
    await moderation.rename(ctx, await account(ctx, "Root", admin=True), ada.id, "Adele", "Taken")
    await deliver(ctx)
    assert "You now sign in as Adele." in inbox.wait(address).text
