"""The table in a real browser: its first load, the size of pushes, and the time from a click to a rival's screen.

Two Chromium contexts at 1440x900 play by clicks. The time runs from the click event in one page to the
first animation frame after the other page has swapped the move in. `--game` picks the table. Serenissima's
players take sailors aboard, load, sail to a lit zone, fight, land and sell whenever their page offers it.
"""

import json
import random
import statistics
from typing import Any

import httpx
from playwright.sync_api import Browser, Page

from bench.harness import parser_for, percentile, scratch_database, started_table
from tests.support.chromium import find_chromium, launched
from tests.support.server import Server

# A human does not click again before the last move's animation has ended.
PAUSE_MS = 650
# Every move is a click, so no phase ends by itself.
_WATCH = """
localStorage.setItem("murano:auto-end-phase", false);
addEventListener("click", () => (window.clickedAt = performance.timeOrigin + performance.now()), true);
window.shownAt = {};
window.pushSizes = [];
addEventListener("htmx:wsAfterMessage", (event) => {
  const seq = document.getElementById("page-seq").value;
  if (seq > 1) pushSizes.push(new Blob([event.detail.message]).size);
  requestAnimationFrame(() => (shownAt[seq] ??= performance.timeOrigin + performance.now()));
});
"""
# CSS selectors for each game. A player clicks a random match of the first selector that has one.
_CHOICES = {
    "murano": (
        '#targets [role="button"], #prompt [name="move"]:not([aria-disabled], [value="undo"], [value="pass"])',
        '#prompt [value="pass"]',
        '.voyage.free[role="button"]',
    ),
    "serenissima": (
        'body:has(.slot:not([hidden]) [data-ready]) #reach [role="button"]',
        ".slot:not([hidden]) [data-ready] :is(.offers, .order) > "
        '[name="move"]:not([aria-disabled], [value$="garrison"][value^="shift"])',
        '#prompt [name="move"]:not([aria-disabled], [value="undo"])',
    ),
}
# Selects Serenissima's next galley or port with a legal action, once the selected one has none.
_NEXT_PIECE = '.chips:not(:has([aria-pressed="true"][data-ready])) [data-ready]:not([hidden])'


def open_seat(browser: Browser, url: str, token: str) -> tuple[Page, dict[str, int]]:
    """Opens a seat's page. Returns it with the bytes transferred by its first load, by kind."""
    page = browser.new_context(viewport={"width": 1440, "height": 900}).new_page()
    page.context.add_cookies([{"name": "murano_session", "value": token, "url": url.partition("/rooms")[0]}])
    page.add_init_script(_WATCH)
    sizes, kinds = {"fonts": 0, "rest": 0}, {}
    network = page.context.new_cdp_session(page)

    def count(kind: str, size: int) -> None:
        sizes[kind] += size

    def note_kind(event: dict[str, Any]) -> None:
        kinds[event["requestId"]] = "fonts" if event["type"] == "Font" else "rest"

    network.on("Network.responseReceived", note_kind)
    network.on("Network.loadingFinished", lambda event: count(kinds[event["requestId"]], event["encodedDataLength"]))
    network.on("Network.webSocketFrameReceived", lambda e: count("rest", len(e["response"]["payloadData"].encode())))
    network.send("Network.enable")
    page.goto(url)
    page.wait_for_selector("body[data-connected]")
    page.wait_for_timeout(1000)
    network.detach()
    return page, sizes


def click_through(pages: list[Page], game: str, most: int) -> list[float]:
    rng, delays = random.Random(1), list[float]()
    while len(delays) < most and (mover := next((p for p in pages if p.locator("#prompt.mine").count()), None)):
        rival = pages[1 - pages.index(mover)]
        seq = int(mover.locator("#page-seq").input_value()) + 1
        if mover.locator(_NEXT_PIECE).count():
            mover.locator(_NEXT_PIECE).first.click()
        choices = next(found for found in map(mover.locator, _CHOICES[game]) if found.count())
        target = choices.nth(rng.randrange(choices.count()))
        # A quay where one can only pass shows a warning first, and needs a second click.
        for _ in range(2 if target.get_attribute("data-note") else 1):
            target.click()
        mover.wait_for_timeout(PAUSE_MS)
        shown = rival.wait_for_function("seq => shownAt[seq]", arg=seq).json_value()
        delays.append(shown - mover.evaluate("clickedAt"))
    return delays


def main() -> None:
    parser = parser_for(__doc__)
    parser.add_argument("--clicks", type=int, default=1000, help="at most")
    parser.add_argument("--game", choices=list(_CHOICES), default="murano")
    args, program = parser.parse_args(), find_chromium()
    if program is None:
        raise SystemExit("Chromium is not installed.")
    with (
        scratch_database(args.database) as (folder, settings),
        Server(folder, **settings) as server,
        httpx.Client(base_url=server.url, trust_env=False) as api,
        launched(program) as browser,
    ):
        table = started_table(api, ["Marietta", "Tommaso"], game=args.game)
        url = f"{server.url}/rooms/{table.id}"
        (first, opening), (second, _) = (open_seat(browser, url, token) for token in table.tokens)
        delays = click_through([first, second], args.game, args.clicks)
        pushes = [size for page in (first, second) for size in page.evaluate("pushSizes")]
        _, crowded = open_seat(browser, url, table.tokens[0])
    figures = {
        "first_load_bytes": opening["rest"],
        "first_load_later_bytes": crowded["rest"],
        "font_bytes": opening["fonts"],
        "median_push_bytes": statistics.median(pushes),
        "clicks": len(delays),
        "median_ms": round(statistics.median(delays), 1),
        "p95_ms": round(percentile(delays, 0.95), 1),
    }
    print(json.dumps({"game": args.game, "database": args.database, **figures}))


if __name__ == "__main__":
    main()
