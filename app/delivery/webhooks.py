"""Formats a notification for Discord, Slack or ntfy. The text contains users' names, so markup is escaped."""

import base64
import html
import json
import re
from enum import StrEnum

from app.deferred import httpx
from app.delivery.http import HttpPost, ShortMessage

_DISCORD_MAX_LENGTH = 2000
_DISCORD_NO_PREVIEWS = 4
_DISCORD_MARKUP = re.compile(r"[\\*_~`|<>\[\]()#:-]|(?<=\d)\.(?= )")
# Matches a Discord URL up to its API version. Without one it means v6, whose Retry-After is in milliseconds.
_DISCORD_OLD_API = re.compile(r"^(https?://(?:\w+\.)?discord(?:app)?\.com(?::\d+)?/api)(?:/v[67])?(?=/webhooks/)", re.I)
# Matches where a zero-width space breaks up an @mention or a bare link.
_MENTION_OR_LINK = re.compile(r"(?<=@)|(?<=:)(?=//)|(?<=\w\.)(?=[^\W\d])")


class WebhookFormat(StrEnum):
    DISCORD = "discord"
    SLACK = "slack"
    NTFY = "ntfy"


def build_post(webhook_format: WebhookFormat, url: str, message: ShortMessage) -> HttpPost:
    builders = {WebhookFormat.DISCORD: _discord, WebhookFormat.SLACK: _slack, WebhookFormat.NTFY: _ntfy}
    # Discord takes Slack's format too.
    return builders[webhook_format](_DISCORD_OLD_API.sub(r"\1/v10", url), message)


def _discord(url: str, message: ShortMessage) -> HttpPost:
    title, body = (
        _DISCORD_MARKUP.sub(r"\\\g<0>", _break_mentions_and_links(text)) for text in (message.title, message.body)
    )
    link = f"\n<{message.url}>"
    content = f"**{title}**\n{body}"[: _DISCORD_MAX_LENGTH - len(link)] + link
    payload = {"content": content, "allowed_mentions": {"parse": []}, "flags": _DISCORD_NO_PREVIEWS}
    # Without `wait=true`, Discord reports no error for a message that it failed to save.
    return _as_json(str(httpx.URL(url).copy_set_param("wait", "true")), payload)


def _slack(url: str, message: ShortMessage) -> HttpPost:
    text = html.escape(_break_mentions_and_links(f"{message.title}\n{message.body}"), quote=False)
    blocks = [
        {"type": "section", "text": {"type": "plain_text", "text": text, "emoji": False}},
        {
            "type": "section",
            "text": {"type": "mrkdwn", "text": f"<{message.url}|{message.link_text}>", "verbatim": True},
        },
    ]
    payload = {"text": f"{text}\n{message.url}", "mrkdwn": False, "blocks": blocks, "unfurl_links": False}
    return _as_json(url, payload)


def _ntfy(url: str, message: ShortMessage) -> HttpPost:
    title = f"=?UTF-8?B?{base64.b64encode(message.title.encode()).decode()}?="
    headers = {"content-type": "text/plain; charset=utf-8", "x-title": title, "x-click": str(httpx.URL(message.url))}
    return HttpPost(url, headers, _break_mentions_and_links(message.body).encode())


def _break_mentions_and_links(text: str) -> str:
    return _MENTION_OR_LINK.sub("\N{ZERO WIDTH SPACE}", text)


def _as_json(url: str, payload: object) -> HttpPost:
    return HttpPost(url, {"content-type": "application/json"}, json.dumps(payload).encode())
