"""Composes notifications: a mail in text and HTML, or a short message for a push or a webhook."""

import re
import unicodedata
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from app.domain.errors import translatable
from app.services.runtime.transports import (
    Content,
    GameNews,
    LinkMail,
    MailContent,
    MailLinks,
    NotificationKind,
    Recipient,
    ShortMessage,
)
from app.web.i18n.durations import format_duration
from app.web.i18n.languages import ENGLISH, LANGUAGES
from app.web.i18n.translator import Translator, bidi_isolate
from app.web.notifications import labels
from app.web.notifications.summaries import GameSummary, summarize
from app.web.rendering.templates import Renderer, renderer_for

_ISOLATED = re.compile("\u2068(.*?)\u2069")


class _LinkMailText(NamedTuple):
    lead: str
    button: str
    last: str


# A confirmation goes to anyone whose address was typed in, so it holds no text that a user wrote.
_LINK_MAILS = {
    NotificationKind.CONFIRMATION: _LinkMailText(
        translatable("Someone, we hope you, asked for notifications about their board games at this address."),
        translatable("Confirm your address"),
        translatable("If that was not you, do nothing, and no notifications will come."),
    ),
    NotificationKind.RESET: _LinkMailText(
        translatable("Someone, we hope you, asked for a new password for the account {name}."),
        translatable("Choose a new password"),
        translatable("If that was not you, do nothing, and your password stays as it is."),
    ),
    NotificationKind.SEAT_LINK: _LinkMailText(
        translatable("This link opens your seat on any device, {name}."),
        translatable("Go to my seat"),
        translatable("Keep it to yourself: whoever opens it plays your seat, and sees your secrets."),
    ),
    NotificationKind.RENAMED: _LinkMailText(
        translatable("An admin has changed the name of your account. You now sign in as {name}."),
        translatable("Account"),
        translatable("Your password and your games are unchanged."),
    ),
    NotificationKind.TEST: _LinkMailText(
        translatable("It works, {name}: notifications will reach you here."),
        translatable("Notification settings"),
        translatable("You asked for this test."),
    ),
}


class TemplateComposer:
    def game_mail(self, recipient: Recipient, news: Sequence[Content], links: MailLinks) -> MailContent:
        renderer = _renderer_for(recipient)
        summaries = [summarize(renderer, recipient, each) for each in news]
        if len(summaries) == 1:
            # Mail programs that thread by subject ignore a tag in brackets.
            subject = f"[{summaries[0].label}] {summaries[0].room} · {summaries[0].game}"
        else:
            subject = renderer.gettext("News from {count} of your games", count=len(summaries)) + " · Murano"
        footer = (
            f"{renderer.gettext('Notification settings')}: {links.site_url}/notices",
            f"{renderer.gettext('Unsubscribe')}: {links.unsubscribe}",
        )
        text = [
            line
            for summary, each in zip(summaries, news, strict=True)
            for line in _text_lines(renderer, summary, each, links)
        ]
        urls = [
            _seat_url(each, links) or _invitation_url(each, links) or links.site_url + summary.path
            for summary, each in zip(summaries, news, strict=True)
        ]
        html = renderer.page(
            "notifications/mail/notification.html", subject=subject, summaries=summaries, urls=urls, links=links
        )
        return MailContent(
            _strip_isolates(subject), _strip_isolates("\n".join([*text, "-- ", *footer, ""])), _strip_isolates(html)
        )

    def link_mail(self, recipient: Recipient, request: LinkMail, site_url: str) -> MailContent:
        renderer = _renderer_for(recipient)
        title = renderer.gettext(labels.KINDS[request.kind])
        lead, button, footnote = (
            renderer.gettext(each, name=bidi_isolate(recipient.name)) for each in _LINK_MAILS[request.kind]
        )
        if request.minutes:
            footnote = (
                renderer.gettext("The link works for {time}.", time=format_duration(renderer, request.minutes * 60))
                + " "
                + footnote
            )
        context = {"lead": lead, "button": button, "url": request.url, "footnote": footnote, "site_url": site_url}
        html = renderer.page("notifications/mail/action_link.html", subject=title, **context)
        return MailContent(
            f"{title} · Murano",
            _strip_isolates(f"{lead}\n\n{button}:\n{request.url}\n\n{footnote}\n"),
            _strip_isolates(html),
        )

    def short_message(self, recipient: Recipient, news: Content | None, site_url: str) -> ShortMessage:
        renderer = _renderer_for(recipient)
        if news is None:
            lead, button, _ = (
                renderer.gettext(each, name=bidi_isolate(recipient.name)) for each in _LINK_MAILS[NotificationKind.TEST]
            )
            return ShortMessage(
                f"{renderer.gettext(labels.KINDS[NotificationKind.TEST])} · Murano",
                _strip_isolates(lead),
                f"{site_url}/notices",
                button,
            )
        summary = summarize(renderer, recipient, news)
        title, body = (
            f"{summary.label} · {summary.room} · {summary.game}",
            " ".join([summary.headline, *summary.details]),
        )
        return ShortMessage(_strip_isolates(title), _strip_isolates(body), site_url + summary.path, summary.button)


def _renderer_for(recipient: Recipient) -> Renderer:
    return renderer_for(recipient.preferences.language if recipient.preferences.language in LANGUAGES else ENGLISH)


def _seat_url(news: Content, links: MailLinks) -> str | None:
    return None if news.view is None or news.view.my_seat is None else links.back_to(news.view.room.id)


def _invitation_url(news: Content, links: MailLinks) -> str | None:
    """On a new device, this link has the invitee sign in before taking a seat."""
    is_invitation = isinstance(news, GameNews) and news.kind is NotificationKind.INVITATION
    return links.back_to(news.view.room.id) if is_invitation and news.view else None


def _text_lines(translator: Translator, summary: GameSummary, news: Content, links: MailLinks) -> Iterator[str]:
    yield from (summary.headline, f"{summary.room} · {summary.game}", *summary.details, "")
    yield from (f"{summary.button}:", _invitation_url(news, links) or links.site_url + summary.path, "")
    if summary.recap:
        yield f"{summary.recap_title}:"
        for turn in summary.recap:
            yield from (f"  {turn.name}", *(f"  - {line}" for line in turn.lines))
        yield ""
    if summary.standings:
        yield from (
            f"{translator.gettext('Points')}:",
            *(f"  {each.name}: {each.points}" for each in summary.standings),
            "",
        )
    if seat_url := _seat_url(news, links):
        yield from (translator.gettext("On a device that does not know you:"), seat_url, "")


def _strip_isolates(text: str) -> str:
    """Removes Unicode isolates except around right-to-left text, because some mail programs show them as boxes."""

    def unless_needed(match: re.Match[str]) -> str:
        return match[0] if any(unicodedata.bidirectional(each) in ("R", "AL") for each in match[1]) else match[1]

    return _ISOLATED.sub(unless_needed, text)
