import base64
import json

import pytest
from cryptography.hazmat.primitives import hashes
from cryptography.hazmat.primitives.asymmetric import ec, utils

from app.domain.clock import HOUR
from app.services.notifications import preferences, sending, subscriptions
from app.services.notifications.preferences import Channel
from app.services.rooms import room_setup
from tests.support.notifications import DELAY, SITE_URL, equip, with_push
from tests.support.receivers import Hook, PushKeys
from tests.support.refusals import refused
from tests.support.sites import guest, open_room

pytestmark = pytest.mark.parametrize("settings", ["sqlite"], indirect=True)


def decoded(text):
    return base64.urlsafe_b64decode(text + "==")


async def test_a_push_is_encrypted_for_the_browser_and_signed_with_the_sites_key(ctx, new_ctx, time, after):
    table = await open_room(ctx, name="Lagune ☀", turn_seconds=HOUR)
    with Hook(certified_as="127.0.0.1") as service:
        keys = await with_push(ctx, table.users[0], f"{service.url}/send/abc")
        await room_setup.start(ctx, table.users[0], table.id)
        await after(DELAY)
    (post,) = service.posts
    message = keys.read(post)
    assert (message["title"], message["url"]) == ("Your turn · Lagune ☀ · Murano", f"{SITE_URL}/rooms/{table.id}")
    assert message["body"].startswith("It is your turn, Ada. Play by")
    assert (post.headers["content-encoding"], post.headers["ttl"]) == ("aes128gcm", str(HOUR - DELAY))

    token, key = (each[2:] for each in post.headers["authorization"].removeprefix("vapid ").split(","))
    assert key == await subscriptions.public_key(new_ctx())
    signed, _, signature = token.rpartition(".")
    r, s = int.from_bytes(decoded(signature)[:32]), int.from_bytes(decoded(signature)[32:])
    public = ec.EllipticCurvePublicKey.from_encoded_point(ec.SECP256R1(), decoded(key))
    public.verify(utils.encode_dss_signature(r, s), signed.encode(), ec.ECDSA(hashes.SHA256()))
    claims = {"aud": service.url, "sub": SITE_URL, "exp": (time().timestamp() // HOUR + 12) * HOUR}
    assert json.loads(decoded(signed.partition(".")[2])) == claims


async def test_a_test_says_how_it_went_and_revives_a_receiver(ctx, time, hook):
    ada = await guest(ctx, "Ada")
    keys = await with_push(ctx, ada, hook.url)
    hook.answers.append((410, {}))
    with refused("test_failed"):
        await sending.send_test(ctx, ada, Channel.PUSH)
    assert not (await preferences.get(ctx, ada)).notifies_of_turns
    await sending.send_test(ctx, ada, Channel.PUSH)
    assert (await preferences.get(ctx, ada)).notifies_of_turns
    assert keys.read(hook.posts[1])["body"] == "It works, Ada: notifications will reach you here."


async def test_a_subscription_needs_https_and_real_keys(ctx):
    ada, keys = await guest(equip(ctx, None, allow_private_receivers=False)), PushKeys()
    for subscription in [
        ("http://push.example.org/1", keys.p256dh, keys.auth),
        ("https://", keys.p256dh, keys.auth),
        ("https://push.example.org/1", "B" + "A" * 86, keys.auth),
        ("https://push.example.org/1", keys.p256dh, "short"),
        ("https://push.example.org/1", "ü", keys.auth),
    ]:
        with refused("bad_subscription"):
            await subscriptions.subscribe(ctx, ada, "session", subscriptions.Subscription(*subscription), "", "en")


async def test_the_guard_holds_for_pushes_when_they_are_sent(ctx, time, hook, after):
    table = await open_room(ctx)
    await with_push(ctx, table.users[0], hook.url)
    await room_setup.start(ctx, table.users[0], table.id)
    ctx.transports.http.allow_private = False
    await after(DELAY)
    (browser,) = (await preferences.get(ctx, table.users[0])).receivers
    assert (preferences.failure_of(browser).reason.code, hook.posts) == ("private_host", [])
