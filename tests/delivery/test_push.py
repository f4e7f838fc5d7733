from datetime import UTC, datetime, timedelta

from app.delivery import push
from app.delivery.http import ShortMessage
from tests.support.receivers import PushKeys

SENDER = push.VapidSender(push.new_private_key(), "https://murano.example.org")
BRIEF = ShortMessage("Your turn", "It is your turn.", "https://murano.example.org/rooms/abc", "Play")
NOON = datetime(2030, 1, 1, 12, tzinfo=UTC)


def headers(service="push.example.org", minutes=0, keep=timedelta(hours=1)):
    keys = PushKeys()
    browser = push.Subscription(f"https://{service}/{keys.auth}", keys.p256dh, keys.auth)
    return push.build_post(SENDER, browser, BRIEF, "tag", keep, NOON + timedelta(minutes=minutes)).headers


def test_a_push_service_gets_one_signature_an_hour():
    first, same_hour, *others = (headers(), headers(minutes=59), headers(minutes=60), headers("other.example.org"))
    assert first["authorization"] == same_hour["authorization"]
    assert first["authorization"] not in [each["authorization"] for each in others]


def test_a_push_after_its_deadline_is_still_kept_for_a_second():
    assert headers(keep=timedelta(seconds=-5))["ttl"] == "1"
