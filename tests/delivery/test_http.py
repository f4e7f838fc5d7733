from datetime import UTC, datetime
from email.header import decode_header, make_header

import pytest

from app.delivery import http, webhooks
from app.delivery.errors import DeliveryError, PermanentDeliveryError, ReceiverGone
from app.delivery.http import HttpPost, HttpSender, ShortMessage
from app.delivery.webhooks import WebhookFormat
from tests.support.receivers import HOST, Hook, trusting
from tests.support.refusals import refused

NAME = "@everyone <!channel> <@1> **b** [x](https://evil.example) `c` ||d|| Zoë"
BRIEF = ShortMessage(f"Your turn · {NAME}", f"{NAME}, by 4:00.", "https://murano.example.org/rooms/abc", "Play")


@pytest.fixture(scope="module")
def shared_hook():
    with Hook() as hook:
        yield hook


@pytest.fixture
def hook(shared_hook):
    shared_hook.take()
    return shared_hook


async def send(what):
    async def loopback(_host):
        return [HOST]

    poster = HttpSender(True, loopback)
    poster.tls_context = trusting()
    await poster.send(HttpPost(what, {}, b"") if isinstance(what, str) else what, datetime.now(UTC))


async def test_a_name_cannot_mention_or_format_on_discord(hook):
    await send(webhooks.build_post(WebhookFormat.DISCORD, f"{hook.url}/api?thread_id=1", BRIEF))
    (post,) = hook.posts
    name = (
        r"@|everyone \<!channel\> \<@|1\> \*\*b\*\* \[x\]\(https\:|//evil.|example\) \`c\` ".replace("|", "\u200b")
        + r"\|\|d\|\| Zoë"
    )
    assert post.path == "/api?thread_id=1&wait=true"
    assert post.json() == {
        "content": f"**Your turn · {name}**\n{name}, by 4\\:00.\n<{BRIEF.url}>",
        "allowed_mentions": {"parse": []},
        "flags": 4,
    }


async def test_a_name_cannot_mention_or_format_on_slack(hook):
    await send(webhooks.build_post(WebhookFormat.SLACK, hook.url, BRIEF))
    message = hook.posts[0].json()
    words, link = (block["text"] for block in message["blocks"])
    assert (message["mrkdwn"], words["type"], link["text"]) == (False, "plain_text", f"<{BRIEF.url}|Play>")
    for text in (message["text"], words["text"]):
        assert "&lt;!channel&gt;" in text
        assert not any(active in text for active in ("<", "@everyone", "https://evil", "evil.example"))


async def test_ntfy_gets_plain_text_with_a_title_and_a_link(hook):
    await send(webhooks.build_post(WebhookFormat.NTFY, f"http://ada:p%40ss@{HOST}:{hook.port}/topic", BRIEF))
    (post,) = hook.posts
    assert str(make_header(decode_header(post.headers["x-title"]))) == BRIEF.title
    assert post.body.decode().replace("\u200b", "") == BRIEF.body
    assert (post.path, post.headers["x-click"]) == ("/topic", BRIEF.url)
    assert (post.headers["content-type"], post.headers["authorization"]) == (
        "text/plain; charset=utf-8",
        "Basic YWRhOnBAc3M=",
    )


@pytest.mark.parametrize(
    ("status", "retry_after", "kind", "wait"),
    [
        (307, "", PermanentDeliveryError, None),
        (400, "", PermanentDeliveryError, None),
        (410, "", ReceiverGone, None),
        (408, "soon", DeliveryError, None),
        (429, "1.5", DeliveryError, 1.5),
        (503, "inf", DeliveryError, None),
    ],
)
async def test_an_answer_says_whether_to_try_again_and_no_redirect_is_followed(hook, status, retry_after, kind, wait):
    hook.answers.append((status, {"Retry-After": retry_after, "Location": f"{hook.url}/elsewhere"}))
    with pytest.raises(DeliveryError) as caught:
        await send(hook.url)
    assert (type(caught.value), caught.value.retry_after, len(hook.posts)) == (kind, wait, 1)


async def test_no_proxy_is_taken_from_the_environment_and_no_body_is_waited_for(hook, monkeypatch):
    hook.answers.append((200, {"Content-Length": "9999999999"}))
    with Hook() as proxy:
        monkeypatch.setenv("no_proxy", "")
        for name in ("http_proxy", "all_proxy"):
            monkeypatch.setenv(name, proxy.url)
        await send(hook.url)
    assert (len(hook.posts), proxy.posts) == (1, [])


async def test_a_receiver_that_does_not_answer_is_left(monkeypatch):
    monkeypatch.setattr(http, "RESPONSE_TIMEOUT_SECONDS", 0.05)
    with Hook() as hook, refused("no_answer"):
        await send(f"{hook.url}/slow")


async def test_the_certificate_must_be_the_names_own():
    with Hook(certified_as="hooks.example.org") as hook:
        await send(f"https://hooks.example.org:{hook.port}")
        with refused("unsafe"):
            await send(f"https://other.example.org:{hook.port}")
    assert len(hook.posts) == 1


@pytest.mark.parametrize(
    ("host", "given", "asked"),
    [
        ("discord.com", "/api", "/api/v10"),
        ("ptb.discordapp.com", "/api/v6", "/api/v10"),
        ("discord.com", "/api/v9", "/api/v9"),
        ("chat.example.org", "/api", "/api"),
    ],
)
def test_discord_is_asked_for_a_version_that_counts_retry_after_in_seconds(host, given, asked):
    post = webhooks.build_post(WebhookFormat.DISCORD, f"https://{host}{given}/webhooks/1/a", BRIEF)
    assert post.url == f"https://{host}{asked}/webhooks/1/a?wait=true"


async def test_microsofts_throttling_is_retried_when_it_says(hook):
    hook.answers.append((406, {"retry-after": "43"}))
    with pytest.raises(DeliveryError) as caught:
        await send(hook.url)
    assert (type(caught.value), caught.value.retry_after) == (DeliveryError, 43)
