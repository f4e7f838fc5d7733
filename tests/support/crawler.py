"""Follows every link that one browser is shown, and notes those that do not work for it."""

import re
from collections import deque
from html import unescape
from typing import ClassVar
from urllib.parse import parse_qsl, urldefrag, urljoin, urlsplit

from app.web.i18n.languages import LANGUAGE_COOKIE

_ENTRANCES = ("/signin", "/signup", "/welcome")
_LINK = re.compile(r'<(?!use )\w+ (?:[^<>]*? )?(href|src|hx-get)="([^"]*)"')
_GET_FORM = re.compile(r'<form (?![^>]*method="post")[^>]*?(action)="([^"]*)"')
_PREVIEW = re.compile(r'property="og:(image)" content="([^"]*)"')


def links_in(html):
    """Each link, with whether htmx fetches it."""
    found = [*_LINK.findall(html), *_GET_FORM.findall(html), *_PREVIEW.findall(html)]
    return [(unescape(url), attribute == "hx-get") for attribute, url in found]


def links_in_mail(mail):
    plain = re.findall(r"https?://[^\s<>]+", f"{mail.text} {mail.header('List-Unsubscribe')}")
    return [*plain, *(url for url, _ in links_in(mail.html))]


def _kind(url):
    """Links that differ only in a number, or in where they lead afterwards, count as one."""
    parts = urlsplit(url)
    query = sorted((name, "" if value.isdigit() else value) for name, value in parse_qsl(parts.query) if name != "then")
    return re.sub(r"/\d+$", "/N", parts.path), tuple(query)


class Crawler:
    # Static files are the same for everyone, so only the first crawler fetches each.
    _static_files: ClassVar[dict] = {}

    def __init__(self, browser, signed_in):
        self._browser, self._signed_in = browser, signed_in
        self._queue, self._answers = deque(), dict(self._static_files)
        self._queued, self.faults = set(), set()
        # The HTML of each page that opened, by its URL.
        self.pages = {}

    async def follow(self, url, source):
        self._queue.append((urljoin(str(self._browser.base_url), url), False, source))
        await self._drain()

    async def explore(self, path):
        """Nothing may link to this path, so it may be refused. If it opens, its links must work."""
        response = await self._get(urljoin(str(self._browser.base_url), path), False)
        if response.is_server_error:
            self.faults.add(f"{path} answers {response.status_code}")
        await self._drain()

    async def _drain(self):
        while self._queue:
            link, by_htmx, source = self._queue.popleft()
            url, anchor = urldefrag(link)
            is_ours = urlsplit(url).netloc == self._browser.base_url.netloc.decode()
            if is_ours and (fault := self._fault(url, anchor, await self._get(url, by_htmx))):
                self.faults.add(f"{link} {fault}; shown on {source}")

    async def _get(self, url, by_htmx):
        if (kind := _kind(url)) not in self._answers:
            headers = {"hx-request": "true"} if by_htmx else {}
            self._answers[kind] = response = await self._browser.get(url, headers=headers, follow_redirects=True)
            self._browser.cookies.delete(LANGUAGE_COOKIE)
            if kind[0].startswith("/static/"):
                self._static_files[kind] = response
            if response.status_code == 200 and response.headers["content-type"].startswith("text/html"):
                here = str(response.url)
                self.pages[here] = response.text
                for link, htmx in dict.fromkeys(links_in(response.text)):
                    if not link.startswith("/") or link not in self._queued:
                        self._queued.add(link)
                        self._queue.append((urljoin(here, link), htmx, here))
        return self._answers[kind]

    def _fault(self, url, anchor, response):
        if response.status_code != 200:
            return f"answers {response.status_code}"
        path = urlsplit(url).path
        if response.url.path in _ENTRANCES and path not in _ENTRANCES and not path.startswith("/language/"):
            if self._signed_in:
                return "asks an account to sign in"
            then = urlsplit(response.url.params.get("then", "")).path
            return None if then == path or (len(then) > 1 and path.startswith(then)) else "is forgotten at the entrance"
        if anchor and not response.history and f'id="{anchor}"' not in response.text:
            return "has no such anchor"
        return None
