"""Postfix holds back every refusal until RCPT, also those that have nothing to do with the recipient."""

from datetime import UTC, datetime

import pytest

from app.delivery.errors import DeliveryError, PermanentDeliveryError
from app.delivery.mail import Envelope, MailContent, Mailer
from tests.support.postfix import postfix_with

pytestmark = pytest.mark.slow

# For each mistake of an operator: Postfix's parameters, and the words that the log must pass on.
MISTAKES = {
    "relay": ({"smtpd_relay_restrictions": "reject_unauth_destination"}, "Relay access denied"),
    "no sign-in": ({"smtpd_relay_restrictions": "permit_sasl_authenticated,reject"}, "Access denied"),
    "client": ({"smtpd_client_restrictions": "reject"}, "Client host rejected"),
    "sender": ({"smtpd_sender_restrictions": "reject"}, "Sender address rejected"),
    "sender's domain": ({"smtpd_sender_restrictions": "reject_non_fqdn_sender"}, "Sender address rejected"),
    "greeting": ({"smtpd_helo_restrictions": "reject_non_fqdn_helo_hostname"}, "Helo command rejected"),
}


@pytest.fixture(scope="module")
def urls(postfix_program):
    setups = {"sound": {}} | {name: setup for name, (setup, _) in MISTAKES.items()}
    with postfix_with(postfix_program, setups) as urls:
        yield urls


async def send(mailer, to):
    await mailer.send(Envelope(to, "en", datetime.now(UTC), "one"), MailContent("Your turn", "Play", "<p>Play</p>"))


@pytest.mark.parametrize("mistake", MISTAKES)
async def test_a_refusal_of_the_site_is_retried_and_logged_once_without_the_recipient(urls, mistake, caplog):
    mailer = Mailer(urls[mistake], None, "http://localhost")
    for to in ("ada@elsewhere.example", "grace@elsewhere.example"):
        with pytest.raises(DeliveryError) as caught:
            await send(mailer, to)
        assert (type(caught.value), caught.value.reason.code) == (DeliveryError, "mail_server_refused")
    (line,) = caplog.messages
    assert MISTAKES[mistake][1] in line
    assert "ada@" not in line


async def test_only_an_unknown_recipient_is_given_up(urls, caplog):
    mailer = Mailer(urls["sound"], None, "https://murano.example.org")
    await send(mailer, "ada@example.org")
    with pytest.raises(PermanentDeliveryError, match="User unknown"):
        await send(mailer, "sender@example.org")
    assert caplog.messages == []
