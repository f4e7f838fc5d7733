"""Formats a notification for Discord, Slack or ntfy. The text contains users' names, so markup is escaped."""

import base64
import html
import json
import re
from enum import StrEnum

import httpx

from app.delivery.http import HttpPost, ShortMessage

_DISCORD_MAX_LENGTH = 2000
_DISCORD_NO_PREVIEWS = 4
_DISCORD_MARKUP = re.compile(r"[\\*_~`|<>\[\]()#:-]|(?<=\d)\.(?= )")
# Matches where a zero-width space breaks up an @mention or a bare link.
_ACTIVE = re.compile(r"(?<=@)|(?<=:)(?=//)|(?<=\w\.)(?=[^\W\d])")


class WebhookFormat(StrEnum):
    DISCORD = "discord"
    SLACK = "slack"
    NTFY = "ntfy"


def build_post(form: WebhookFormat, url: str, brief: ShortMessage) -> HttpPost:
    return {WebhookFormat.DISCORD: _discord, WebhookFormat.SLACK: _slack, WebhookFormat.NTFY: _ntfy}[form](url, brief)


def _discord(url: str, brief: ShortMessage) -> HttpPost:
    title, body = (_DISCORD_MARKUP.sub(r"\\\g<0>", _inert(text)) for text in (brief.title, brief.body))
    link = f"\n<{brief.url}>"
    content = f"**{title}**\n{body}"[: _DISCORD_MAX_LENGTH - len(link)] + link
    message = {"content": content, "allowed_mentions": {"parse": []}, "flags": _DISCORD_NO_PREVIEWS}
    # Without `wait=true`, Discord reports no error for a message that it failed to save.
    return _as_json(str(httpx.URL(url).copy_set_param("wait", "true")), message)


def _slack(url: str, brief: ShortMessage) -> HttpPost:
    text = html.escape(_inert(f"{brief.title}\n{brief.body}"), quote=False)
    blocks = [
        {"type": "section", "text": {"type": "plain_text", "text": text, "emoji": False}},
        {"type": "section", "text": {"type": "mrkdwn", "text": f"<{brief.url}|{brief.link_text}>", "verbatim": True}},
    ]
    message = {"text": f"{text}\n{brief.url}", "mrkdwn": False, "blocks": blocks, "unfurl_links": False}
    return _as_json(url, message)


def _ntfy(url: str, brief: ShortMessage) -> HttpPost:
    title = f"=?UTF-8?B?{base64.b64encode(brief.title.encode()).decode()}?="
    headers = {"content-type": "text/plain; charset=utf-8", "x-title": title, "x-click": str(httpx.URL(brief.url))}
    return HttpPost(url, headers, _inert(brief.body).encode())


def _inert(text: str) -> str:
    return _ACTIVE.sub("\N{ZERO WIDTH SPACE}", text)


def _as_json(url: str, message: object) -> HttpPost:
    return HttpPost(url, {"content-type": "application/json"}, json.dumps(message).encode())
