"""Notices as they are sent: a mail in text and HTML, or a few lines for a push or a webhook."""

import re
import unicodedata
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from app.domain.errors import translatable
from app.services.runtime.transports import (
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
from app.web.i18n.translator import isolated
from app.web.notifications import labels
from app.web.notifications.summaries import GameSummary, summarize
from app.web.rendering.templates import Renderer, renderer_for

_ISOLATED = re.compile("\u2068(.*?)\u2069")


class _Wording(NamedTuple):
    lead: str
    button: str
    last: str


# A confirmation goes to anyone whose address was typed in, so it holds no text that a user wrote.
_REQUESTS = {
    NotificationKind.CONFIRMATION: _Wording(
        translatable("Someone, we hope you, asked for notices about their board games at this address."),
        translatable("Confirm your address"),
        translatable("If that was not you, do nothing, and no notices will come."),
    ),
    NotificationKind.RESET: _Wording(
        translatable("Someone, we hope you, asked for a new password for the account {name}."),
        translatable("Choose a new password"),
        translatable("If that was not you, do nothing, and your password stays as it is."),
    ),
    NotificationKind.SEAT_LINK: _Wording(
        translatable("This link opens your seat on any device, {name}."),
        translatable("Go to my seat"),
        translatable("Keep it to yourself: whoever opens it plays your seat, and sees your secrets."),
    ),
    NotificationKind.TEST: _Wording(
        translatable("It works, {name}: notices will reach you here."),
        translatable("Notice settings"),
        translatable("You asked for this test."),
    ),
}


class TemplateComposer:
    def game_mail(self, recipient: Recipient, news: Sequence[GameNews], links: MailLinks) -> MailContent:
        renderer = _renderer_for(recipient)
        stories = [summarize(renderer, recipient, each) for each in news]
        if len(stories) == 1:
            # Mail programs that thread by subject pass over a tag in brackets.
            subject = f"[{stories[0].label}] {stories[0].room} · {stories[0].game}"
        else:
            subject = renderer.gettext("News from {count} of your games", count=len(stories)) + " · Murano"
        footer = (
            f"{renderer.gettext('Notice settings')}: {links.site_url}/notices",
            f"{renderer.gettext('Unsubscribe')}: {links.unsubscribe}",
        )
        text = [line for story, each in zip(stories, news, strict=True) for line in _text(renderer, story, each, links)]
        urls = [_best_url(each, links) for each in news]
        html = renderer.page(
            "notifications/mail/notification.html", subject=subject, stories=stories, urls=urls, links=links
        )
        return MailContent(_plain(subject), _plain("\n".join([*text, "-- ", *footer, ""])), _plain(html))

    def link_mail(self, recipient: Recipient, request: LinkMail, site_url: str) -> MailContent:
        renderer = _renderer_for(recipient)
        title = renderer.gettext(labels.KINDS[request.kind])
        lead, button, last = (renderer.gettext(each, name=isolated(recipient.name)) for each in _REQUESTS[request.kind])
        if request.minutes:
            last = (
                renderer.gettext("The link works for {time}.", time=format_duration(renderer, request.minutes * 60))
                + " "
                + last
            )
        facts = {"lead": lead, "button": button, "url": request.url, "last": last, "site_url": site_url}
        html = renderer.page("notifications/mail/action_link.html", subject=title, **facts)
        return MailContent(f"{title} · Murano", _plain(f"{lead}\n\n{button}:\n{request.url}\n\n{last}\n"), _plain(html))

    def short_message(self, recipient: Recipient, news: GameNews | None, site_url: str) -> ShortMessage:
        renderer = _renderer_for(recipient)
        if news is None:
            lead, button, _ = (
                renderer.gettext(each, name=isolated(recipient.name)) for each in _REQUESTS[NotificationKind.TEST]
            )
            return ShortMessage(
                f"{renderer.gettext(labels.KINDS[NotificationKind.TEST])} · Murano",
                _plain(lead),
                f"{site_url}/notices",
                button,
            )
        story = summarize(renderer, recipient, news)
        title, body = f"{story.label} · {story.room} · {story.game}", " ".join([story.headline, *story.details])
        return ShortMessage(_plain(title), _plain(body), f"{site_url}/rooms/{story.room_id}", story.button)


def _renderer_for(recipient: Recipient) -> Renderer:
    return renderer_for(recipient.preferences.language if recipient.preferences.language in LANGUAGES else ENGLISH)


def _best_url(news: GameNews, links: MailLinks) -> str:
    room_id = news.view.room.id
    return f"{links.site_url}/rooms/{room_id}" if news.view.my_seat is None else links.back_to(room_id)


def _text(renderer: Renderer, story: GameSummary, news: GameNews, links: MailLinks) -> Iterator[str]:
    yield from (story.headline, f"{story.room} · {story.game}", *story.details, "")
    yield from (f"{story.button}:", f"{links.site_url}/rooms/{story.room_id}", "")
    if story.recap:
        yield f"{story.recap_title}:"
        for told in story.recap:
            yield from (f"  {told.name}", *(f"  - {line}" for line in told.lines))
        yield ""
    if story.standings:
        yield from (
            f"{renderer.gettext('Points')}:",
            *(f"  {each.name}: {each.points}" for each in story.standings),
            "",
        )
    if news.view.my_seat is not None:
        yield from (renderer.gettext("On a device that does not know you:"), links.back_to(story.room_id), "")


def _plain(text: str) -> str:
    """Some mail programs draw the isolating marks as boxes, so they stay only where they are needed."""

    def unless_needed(match: re.Match[str]) -> str:
        return match[0] if any(unicodedata.bidirectional(each) in ("R", "AL") for each in match[1]) else match[1]

    return _ISOLATED.sub(unless_needed, text)
