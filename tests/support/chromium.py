"""The machine's own Chromium or Chrome, driven by Playwright."""

import os
import shutil
from collections.abc import Iterator
from contextlib import contextmanager

from playwright.sync_api import Browser, sync_playwright

# It leads to the loopback address, but a browser treats it like any address on a home network.
PLAIN_HTTP_HOST = "murano.test"
_NAMES = (
    *("chromium", "chromium-browser", "google-chrome", "google-chrome-stable"),
    "/Applications/Google Chrome.app/Contents/MacOS/Google Chrome",
    "/Applications/Chromium.app/Contents/MacOS/Chromium",
)
# Chromium reads only the last --disable-features and --enable-features, so these replace Playwright's lists.
_FEATURES_OFF = (
    # The window's own controls cost more to draw than our page.
    *("WebUIOmniboxPopup", "WebUIOmniboxAimPopup", "InitialWebUI", "WebUIReloadButton", "PreloadTopChromeWebUI"),
    # These start extra renderers, or rebuild one at each navigation.
    *("SpareRendererForSitePerProcess", "RenderDocument", "ProactivelySwapBrowsingInstance"),
    # No test uses these services.
    *("OptimizationHints", "Translate", "MediaRouter", "LensOverlay", "AutofillServerCommunication", "PaintHolding"),
)
_FEATURES_ON = ("NetworkServiceInProcess2", "CDPScreenshotNewSurface")
_FLAGS = (
    f"--disable-features={','.join(_FEATURES_OFF)}",
    f"--enable-features={','.join(_FEATURES_ON)}",
    *("--disable-gpu", "--disable-software-rasterizer", "--num-raster-threads=1", "--disable-quic"),
)


def find_chromium() -> str | None:
    return next(filter(None, map(shutil.which, (os.environ.get("CHROMIUM", "chromium"), *_NAMES))), None)


@contextmanager
def launched(program: str) -> Iterator[Browser]:
    hosts = f"--host-resolver-rules=MAP {PLAIN_HTTP_HOST} 127.0.0.1, MAP * ~NOTFOUND, EXCLUDE 127.0.0.1"
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=program, args=[hosts, *_FLAGS])
        try:
            yield browser
        finally:
            browser.close()
