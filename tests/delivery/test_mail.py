from datetime import UTC, datetime

import pytest

from app.delivery.errors import DeliveryError, PermanentDeliveryError
from app.delivery.mail import Envelope, MailContent, Mailer
from tests.support.receivers import Inbox, trusting

UNSUBSCRIBE = "https://murano.example.org/notices/unsubscribe/" + "a" * 40
LETTER = MailContent("Grüße " * 20 + "aus Murano", "Zoë\n.\n" + "long " * 300 + "\n", "<p>Zoë</p>\n")


async def send(url, trusted=True):
    mailer = Mailer(url, "Lagune Süd <post@example.org>", "https://murano.example.org")
    if trusted:
        mailer.tls_context = trusting()
    await mailer.send(Envelope("ada@example.org", "de", datetime.now(UTC), "one", (), UNSUBSCRIBE), LETTER)


async def failure_of(attempt):
    with pytest.raises(DeliveryError) as caught:
        await attempt
    return type(caught.value), caught.value.reason.code


@pytest.mark.parametrize("scheme", ["smtp", "smtp+starttls", "smtps"])
async def test_a_mail_arrives_whole(scheme):
    with Inbox(scheme) as inbox:
        await send(inbox.url)
    (mail,) = inbox.mails
    assert (mail.header("subject"), *(part.replace("\r", "") for part in (mail.text, mail.html))) == LETTER
    assert (mail.header("from"), mail.header("message-id")) == ("Lagune Süd <post@example.org>", "<one@example.org>")
    assert (
        f"List-Unsubscribe: <{UNSUBSCRIBE}>\r\nList-Unsubscribe-Post: List-Unsubscribe=One-Click\r\n"
        in mail.raw.decode("ascii")
    )
    assert max(map(len, mail.raw.split(b"\r\n"))) <= 998
    assert b"\n" not in mail.raw.replace(b"\r\n", b"")


def test_one_click_unsubscribing_is_not_offered_over_plain_http():
    envelope = Envelope("ada@example.org", "en", datetime.now(UTC), "one", (), "http://murano.test/stop")
    raw = Mailer(None, None, "http://murano.test").as_bytes(envelope, LETTER)
    assert (b"List-Unsubscribe: <http://murano.test/stop>" in raw, b"One-Click" in raw) == (True, False)


@pytest.mark.parametrize("scheme", ["smtp+starttls", "smtps"])
async def test_a_mail_waits_for_a_trusted_certificate_and_the_right_password(scheme, caplog):
    with Inbox(scheme) as inbox:
        assert await failure_of(send(inbox.url, trusted=False)) == (DeliveryError, "mail_server_unsafe")
        for wrong in (inbox.url.replace("word", "wort"), inbox.url.replace("post:p%40ss%2Fword@", "")):
            assert await failure_of(send(wrong)) == (DeliveryError, "mail_server_refused")
    assert inbox.mails == []
    assert "MURANO_SMTP_URL" in caplog.text


async def test_starttls_never_falls_back_to_plain_text():
    with Inbox() as inbox:
        assert await failure_of(send(inbox.url.replace("smtp", "smtp+starttls"))) == (
            DeliveryError,
            "mail_server_unsafe",
        )
    assert inbox.mails == []


async def test_only_a_refusal_with_a_5_is_final():
    with Inbox() as inbox:
        inbox.to_recipients += ["452 Full", "550 Unknown"]
        inbox.to_mails += ["451 Later", "554 Spam"]
        kinds = [(await failure_of(send(inbox.url)))[0] for _ in range(4)]
    assert kinds == [DeliveryError, PermanentDeliveryError, DeliveryError, PermanentDeliveryError]


@pytest.mark.parametrize(
    ("site", "sender"),
    [("https://murano.example.org", "murano@murano.example.org"), ("http://[::a]:8000", "murano@localhost")],
)
def test_the_sender_follows_from_the_site_unless_it_is_set(site, sender):
    assert Mailer(None, None, site).address == sender
