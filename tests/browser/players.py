"""Players who know only what their page shows, and use a mouse, a keyboard or a finger."""

import math
import time
from weakref import WeakKeyDictionary

from playwright.sync_api import expect

_QUAY = '.voyage[role="button"]:not(.idle)[data-help="quay-{}"]'
# The first that the page offers is taken. It hurries to the end, with a character and a gondolier on the way.
_WISHES = [
    ".offer .card",
    '#targets [role="button"]',
    *(f'#prompt [value="{move}"]:not([aria-disabled])' for move in ("pave", "buy shop", "recruit", "end")),
    '#prompt [value="pass"]',
    "body:not(:has(#hand .card)) " + _QUAY.format("recruit"),
    "body:not(:has(#gondoliers > :nth-child(3))) " + _QUAY.format("gondolier"),
    'body:has(#piles [data-help="street"]:not(.empty)) ' + _QUAY.format("build") + ".free",
    _QUAY.format("factory"),
    'body:has(#piles [data-help="street"]:not(.empty)) ' + _QUAY.format("build"),
    _QUAY.format("gold"),
    '.voyage.free[role="button"]',
]
# In one call each, since the calls cost more than the game.
_FIRST_OFFERED = """wishes => {
    const wish = document.querySelector("#prompt.mine") && wishes.find((wish) => document.querySelector(wish));
    const seq = Number(document.querySelector("#page-seq").value);
    return wish && [wish, "note" in document.querySelector(wish).dataset, seq];
}"""
_SHOWN = """seq => new Promise((resolve) => {
    const check = () => document.querySelector("#page-seq").value == seq && (resolve(true), watch.disconnect());
    const watch = new MutationObserver(check);
    watch.observe(document.body, { subtree: true, childList: true, attributeFilter: ["value"] });
    setTimeout(() => resolve(false), 30000);
    check();
})"""
_DOUBLE_TAP_SECONDS, _DOUBLE_TAP_PIXELS = 0.45, 50
_last_taps = WeakKeyDictionary()


def seq_of(page):
    return int(page.locator("#page-seq").input_value())


def by_mouse(page, target):
    target.click()


def by_keyboard(page, target):
    wanted = target.element_handle()
    for _ in range(120):
        if wanted.evaluate("element => element === document.activeElement"):
            return page.keyboard.press("Enter")
        page.keyboard.press("Tab")
    raise AssertionError("Tab never reaches the target")


def tap(target):
    """Never so soon and so near that it makes a double tap, whose second half the table ignores. Gives the box."""
    target.scroll_into_view_if_needed()
    box = target.bounding_box()
    middle = (box["x"] + box["width"] / 2, box["y"] + box["height"] / 2)
    when, where = _last_taps.get(target.page, (-math.inf, middle))
    if math.dist(middle, where) < _DOUBLE_TAP_PIXELS:
        time.sleep(max(0, when + _DOUBLE_TAP_SECONDS - time.monotonic()))
    target.tap()
    _last_taps[target.page] = (time.monotonic(), middle)
    return box


def by_touch(page, target):
    if target.evaluate("element => element.closest('.sites, .berth') !== null"):
        if page.locator("#zoom-out").is_visible():
            tap(page.locator("#zoom-out"))
        tap(target)
        expect(page.locator("#zoom-out")).to_be_visible()
    box = tap(target)
    assert min(box["width"], box["height"]) >= 40, "too small for a finger"


def take_a_step(hands):
    """Whoever is to move does one thing, and every page shows it. False once the game is over."""
    for mover, hand in hands.items():
        if offered := mover.evaluate(_FIRST_OFFERED, _WISHES):
            wish, warns_first, seq = offered
            for _ in range(2 if warns_first else 1):
                hand(mover, mover.locator(wish).first)
            assert all(page.evaluate(_SHOWN, seq + 1) for page in hands), f"{wish} did not lead to move {seq + 1}"
            return True
    return False


def final_scores(page):
    """Skips the ceremony if it still runs, and reads the score sheet."""
    page.evaluate("document.querySelector('.revealing [data-results=skip]')?.click()")
    expect(page.locator(".score-sheet")).to_be_visible()
    names, totals = (page.locator(f".score-sheet table {part}").all_inner_texts() for part in ("bdi", ".total"))
    return dict(zip(names, map(int, totals), strict=True))
