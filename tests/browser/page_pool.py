"""Reuses browser pages between tests, since a new context costs more than most tests do."""

from collections import defaultdict
from contextlib import suppress
from functools import wraps

from playwright.sync_api import BrowserContext, Error, Page

# Playwright methods whose effect outlives a navigation. No page of a test that calls one, or uses the
# clock, is reused.
_LASTING_METHODS = (
    *("add_init_script", "add_locator_handler", "emulate_", "expose_", "grant_", "new_cdp_session", "on", "route"),
    *("set_default_", "set_extra_", "set_geolocation", "set_offline", "set_viewport_size"),
)
# Chromium keeps a page's process, and with it the compiled scripts, as long as the page stays on one site.
_EMPTY_PATH = "/healthz"
_CLEAR_STORAGE = "localStorage.clear(); sessionStorage.clear()"


class PagePool:
    """Each page has a browser context of its own. A reused page has no cookies and no stored values."""

    def __init__(self, browser, server_url, timeout_ms, patch):
        self._browser, self._server_url, self._timeout_ms = browser, server_url, timeout_ms
        self._idle, self._in_use = defaultdict(list), []
        self._modified = False
        self.complaints = []
        for kind in (BrowserContext, Page):
            patch.setattr(kind, "clock", property(self._noting_calls(kind.clock.fget)))
            for name in [name for name in vars(kind) if name.startswith(_LASTING_METHODS)]:
                patch.setattr(kind, name, self._noting_calls(getattr(kind, name)))

    def take(self, options):
        key = repr(sorted(options.items()))
        page = self._idle[key].pop() if self._idle[key] else self._new_page(options)
        self._in_use.append((key, page))
        return page

    def release_all(self, reuse):
        in_use, self._in_use = self._in_use, []
        for key, page in in_use:
            if reuse and not self._modified and self._reset(page):
                self._idle[key].append(page)
            else:
                page.context.close()
        self._modified = False

    def _new_page(self, options):
        modified = self._modified
        context = self._browser.new_context(**options)
        context.set_default_timeout(self._timeout_ms)
        page = context.new_page()
        page.on("console", self._note_console_line)
        page.on("pageerror", lambda error: self.complaints.append(str(error)))
        self._modified = modified
        return page

    def _note_console_line(self, line):
        if line.type in ("error", "warning"):
            self.complaints.append(f"{line.text} ({line.location['url']})")

    def _reset(self, page):
        # Only the shared server's storage is cleared, so a page that went elsewhere is not reused.
        if page.context.pages == [page] and page.url.startswith(f"{self._server_url}/"):
            with suppress(Error):
                page.goto(self._server_url + _EMPTY_PATH)
                page.evaluate(_CLEAR_STORAGE)
                page.mouse.move(0, 0)
                page.context.clear_cookies()
                return True
        return False

    def _noting_calls(self, method):
        @wraps(method)
        def noted(*arguments, **keywords):
            self._modified = True
            return method(*arguments, **keywords)

        return noted
