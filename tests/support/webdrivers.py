"""The machine's own Firefox and WebKitGTK, driven by Selenium. Playwright drives only its own builds of them."""

import io
import os
import shutil
import subprocess
from contextlib import contextmanager
from pathlib import Path

from PIL import Image, ImageGrab
from selenium import webdriver

_COMMAND_SECONDS = 120


def find_firefox():
    """The browser and its driver, or None."""
    programs = (shutil.which("firefox-esr") or shutil.which("firefox"), shutil.which("geckodriver"))
    return programs if all(programs) else None


def find_webkit():
    """The browser, its driver and a virtual screen, or None."""
    browser = next(map(str, Path("/usr/lib").glob("*/webkit2gtk-4.*/MiniBrowser")), None)
    programs = (browser, shutil.which("WebKitWebDriver"), shutil.which("Xvfb"))
    return programs if all(programs) else None


@contextmanager
def firefox(browser, driver):
    """Yields the session, and a function that takes a picture of the page."""
    options = webdriver.FirefoxOptions()
    options.binary_location = browser
    options.add_argument("--headless")
    # The tests use only the loopback address, so Firefox's own services need no name lookups.
    options.set_preference("network.dns.disabled", True)
    options.set_preference("network.proxy.type", 0)
    with webdriver.Firefox(options, webdriver.FirefoxService(driver)) as session:
        yield session, lambda: Image.open(io.BytesIO(session.get_screenshot_as_png()))


@contextmanager
def webkit(browser, driver, xvfb):
    """The same. The picture is of the virtual screen, because the driver's own screenshot can hang."""

    def picture():
        # With no window manager, the window is in the screen's corner, and the page is below its toolbar.
        width, height = session.execute_script("return [innerWidth, innerHeight]")
        bottom = session.get_window_size()["height"]
        return ImageGrab.grab((0, bottom - height, width, bottom), xdisplay=display)

    options = webdriver.WebKitGTKOptions()
    options.binary_location = browser
    options.add_argument("--automation")
    with _virtual_screen(xvfb) as display:
        # Without a GPU, compositing is emulated, and costs more than the rest of the test.
        environment = {**os.environ, "DISPLAY": display, "WEBKIT_DISABLE_COMPOSITING_MODE": "1"}
        service = webdriver.WebKitGTKService(driver, env=environment)
        with webdriver.WebKitGTK(options, service) as session:
            session.command_executor.client_config.timeout = _COMMAND_SECONDS
            yield session, picture


@contextmanager
def _virtual_screen(xvfb):
    """WebKitGTK has no headless mode. Xvfb picks a free display, and prints its number when it is ready."""
    command = [xvfb, "-displayfd", "1", "-screen", "0", "1600x1000x24", "-nolisten", "tcp"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.DEVNULL, text=True) as screen:
        try:
            yield f":{screen.stdout.readline().strip()}"
        finally:
            screen.terminate()
