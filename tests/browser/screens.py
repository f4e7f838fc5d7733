"""The screens that people have, and what a table gets wrong on one of them."""

from pathlib import Path
from typing import NamedTuple

MIN_TEXT_PX, MIN_BOARD_TEXT_PX = 12, 10
MIN_MOUSE_TARGET_PX, MIN_FINGER_TARGET_PX = 24, 36
LONG_NAMES = ("Massimiliano", "Wilhelmine M", "Bartholomäus", "Gianfrancesc")

_MEASURE = Path(__file__).with_name("screens.js").read_text()


class Screen(NamedTuple):
    """The size is what is left inside the browser's bars."""

    kind: str
    width: int
    height: int

    def __str__(self):
        return f"{self.width}x{self.height}"

    @property
    def is_phone(self):
        return self.kind == "phone"


SCREENS = (
    *(Screen("desktop", *size) for size in [(1920, 950), (1440, 790), (1366, 657), (1280, 600)]),
    *(Screen("tablet", *size) for size in [(1024, 700), (820, 1100)]),
    *(Screen("phone", *size) for size in [(390, 664), (375, 553), (750, 340), (667, 325)]),
)


def show_on(page, screen):
    page.set_viewport_size({"width": screen.width, "height": screen.height})
    page.evaluate("document.fonts.ready.then(() => new Promise(requestAnimationFrame)).then(() => scrollTo(0, 0))")


def faults_on(page, screen, whole=(), ignore=None):
    """Resizes the page, and lists small, cut or overlapping text, small or covered targets, and scrolling.

    Each selector in `whole` must match something, and all that it matches must be in view without any scrolling.
    Nothing inside the selector `ignore` is measured. Only a phone's page may scroll, and only downwards.
    """
    show_on(page, screen)
    limits = {
        "text": MIN_TEXT_PX,
        "boardText": MIN_BOARD_TEXT_PX,
        "target": MIN_FINGER_TARGET_PX if screen.is_phone else MIN_MOUSE_TARGET_PX,
        "mayScroll": screen.is_phone,
    }
    found = page.evaluate(_MEASURE, {"limits": limits, "whole": list(whole), "ignore": ignore})
    return [f"{screen}: {fault}" for fault in dict.fromkeys(found)]


def size_of(page, selector):
    """The width and height of the first match, in pixels on the screen."""
    box = page.locator(selector).first.bounding_box()
    return box["width"], box["height"]
