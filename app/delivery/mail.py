"""Builds MIME messages and sends them through the configured SMTP server."""

import asyncio
import logging
import re
import ssl
from collections.abc import Sequence
from contextlib import suppress
from datetime import datetime
from email.charset import QP, Charset
from email.header import Header
from email.mime.multipart import MIMEMultipart
from email.mime.nonmultipart import MIMENonMultipart
from email.policy import compat32
from email.utils import format_datetime, formataddr, parseaddr
from functools import cached_property
from typing import NamedTuple
from urllib.parse import unquote, urlsplit

from app.deferred import aiosmtplib, httpx
from app.delivery import tls
from app.delivery.errors import DeliveryError, DeliveryReason, PermanentDeliveryError

_PORTS = {"smtp": 25, "smtp+starttls": 587, "smtps": 465}
_COMMAND_TIMEOUT_SECONDS = 30
# Some servers scan a mail before they reply. Timing out early and retrying would send it twice.
_DATA_TIMEOUT_SECONDS = 600
_QUIT_TIMEOUT_SECONDS = 1
_AUTH_REQUIRED = 530
# Postfix and Exim refuse a client, sender or relay only in their reply to RCPT. This matches the status codes for
# policy and for the sender's address (RFC 3463), and those servers' words where the code does not tell.
_SITE_REFUSED = re.compile(
    r"^[45]\.(7\.\d+|1\.[78])\b|(sender address|helo command|client host) rejected|sender verify|relay not permitted",
    re.IGNORECASE,
)
# The newer email policies decode anything that looks like an encoded word in a name, including line breaks.
_POLICY = compat32.clone(linesep="\r\n", max_line_length=998)
_UTF8 = Charset("utf-8")
_UTF8.body_encoding = QP

logger = logging.getLogger(__name__)


class MailContent(NamedTuple):
    subject: str
    text: str
    html: str


class Envelope(NamedTuple):
    to: str
    language: str
    date: datetime
    # Message IDs, without the @ and the domain.
    message_id: str
    references: Sequence[str] = ()
    unsubscribe_url: str | None = None


class Mailer:
    def __init__(self, smtp_url: str | None, sender: str | None, site_url: str) -> None:
        self._server = urlsplit(smtp_url) if smtp_url else None
        host = urlsplit(site_url).hostname or ""
        name, address = parseaddr(
            sender or f"murano@{host if host[-1:].isalpha() and ':' not in host else 'localhost'}"
        )
        mailbox, _, domain = address.rpartition("@")
        self._domain = domain.encode("idna").decode()
        self.address = f"{mailbox}@{self._domain}"
        self._name = name or "Murano"
        self._last_error = ""

    @cached_property
    def tls_context(self) -> ssl.SSLContext:
        return tls.client_context()

    async def send(self, envelope: Envelope, content: MailContent) -> None:
        if self._server is None:
            raise DeliveryError(DeliveryReason.MAIL_OFF)
        server, message = self._server, self.as_bytes(envelope, content)
        client = aiosmtplib.SMTP(
            hostname=server.hostname,
            port=server.port or _PORTS[server.scheme],
            username=unquote(server.username) if server.username else None,
            password=unquote(server.password or "") if server.username else None,
            local_hostname=self._domain,
            use_tls=server.scheme == "smtps",
            start_tls=server.scheme == "smtp+starttls",
            tls_context=None if server.scheme == "smtp" else self.tls_context,
            timeout=_COMMAND_TIMEOUT_SECONDS,
        )
        try:
            await client.connect()
            await client.mail(self.address)
            await client.rcpt(envelope.to)
            await client.data(message, timeout=_DATA_TIMEOUT_SECONDS)
        except (aiosmtplib.SMTPException, OSError) as error:
            raise self._failure(error, envelope.to) from error
        else:
            self._last_error = ""
            # The server has accepted the mail, so a failed QUIT does not matter.
            with suppress(aiosmtplib.SMTPException, OSError, asyncio.CancelledError):
                await client.quit(timeout=_QUIT_TIMEOUT_SECONDS)
        finally:
            client.close()

    def as_bytes(self, envelope: Envelope, content: MailContent) -> bytes:
        references = [f"<{each}@{self._domain}>" for each in envelope.references]
        headers = {
            "From": formataddr((self._name, self.address)),
            "To": envelope.to,
            "Subject": _header_text(content.subject),
            "Date": format_datetime(envelope.date),
            "Message-ID": f"<{envelope.message_id}@{self._domain}>",
            "Content-Language": envelope.language,
            "Auto-Submitted": "auto-generated",
        }
        if references:
            headers |= {"In-Reply-To": references[-1], "References": " ".join(references)}
        if envelope.unsubscribe_url:
            url = httpx.URL(envelope.unsubscribe_url)
            headers["List-Unsubscribe"] = f"<{url}>"
            # RFC 8058 allows one-click unsubscribe over HTTPS only.
            if url.scheme == "https":
                headers["List-Unsubscribe-Post"] = "List-Unsubscribe=One-Click"
        message = MIMEMultipart("alternative")
        for name, value in headers.items():
            message[name] = value
        for subtype, body in (("plain", content.text), ("html", content.html)):
            part = MIMENonMultipart("text", subtype)
            part.set_payload(body, _UTF8)
            message.attach(part)
        return message.as_bytes(policy=_POLICY)

    def _failure(self, error: Exception, recipient: str) -> DeliveryError:
        about_this_mail = isinstance(error, aiosmtplib.SMTPDataError) or (
            isinstance(error, aiosmtplib.SMTPRecipientRefused) and not _SITE_REFUSED.search(error.message)
        )
        if about_this_mail and isinstance(error, aiosmtplib.SMTPResponseException) and error.code != _AUTH_REQUIRED:
            kind = PermanentDeliveryError if error.code >= 500 else DeliveryError
            return kind(DeliveryReason.MAIL_REFUSED, code=error.code, answer=" ".join(error.message.split())[:200])
        # Any other error is for the operator to fix, so the mail is retried even after a permanent (5xx) code.
        if (cause := str(error).replace(recipient, "recipient")) != self._last_error:
            self._last_error = cause
            logger.warning("Mail waits, since the server in MURANO_SMTP_URL does not take it: %s", cause)
        if isinstance(error, aiosmtplib.SMTPResponseException):
            return DeliveryError(DeliveryReason.MAIL_SERVER_REFUSED, code=error.code)
        unsafe = tls.is_tls_error(error) or "STARTTLS" in str(error)
        return DeliveryError(DeliveryReason.MAIL_SERVER_UNSAFE if unsafe else DeliveryReason.MAIL_SERVER_AWAY)


def _header_text(text: str) -> str:
    text = " ".join(text.split())
    if text.isascii() and text.isprintable() and "=?" not in text:
        return text
    return Header(text, "utf-8", header_name="Subject").encode()
