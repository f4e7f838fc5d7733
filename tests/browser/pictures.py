"""Takes the manual's pictures of a game from a real one: three bots, and one seat that follows the hints."""

import argparse
import base64
import shutil
import subprocess
import tempfile
from pathlib import Path

from tests.browser.conftest import DESKTOP, PHONE
from tests.browser.seats import Game, connected
from tests.browser.test_serenissima import turn_off_auto_end
from tests.support.accounts import PASSWORD, account, beside
from tests.support.chromium import find_chromium, launched
from tests.support.server import Server

IMAGES = Path(__file__).parents[2] / "docs" / "images"
ROWS_BEFORE_THE_END = 45


def start(page, url, game):
    page.goto(f"{url}/?game={game}")
    page.get_by_label("Your name").fill("Ada")
    page.get_by_role("button", name="Create a room").click()
    for _ in range(3):
        page.get_by_role("button", name="Normal").click()
    page.get_by_role("button", name="Start the game").click()
    page.wait_for_selector("#board")


def follow_hints(page, until, singly=True):
    while page.wait_for_selector("#prompt.mine, #prompt.over") and not page.locator(f"#prompt.over, {until}").count():
        seq = page.locator("#page-seq").input_value()
        page.locator("#ask-hint").click()
        play = page.locator('#hint [name="move"]:visible')
        if singly:
            # So that no moment is skipped.
            play.evaluate("button => { button.value = button.value.split(';')[0]; }")
        play.dispatch_event("click")
        page.wait_for_selector(f'#page-seq:not([value="{seq}"])', state="attached")
        page.wait_for_selector("#hint", state="hidden")


def picture(page, **options):
    page.mouse.move(0, 0)
    page.wait_for_timeout(1200)
    return page.screenshot(**options)


def save_small(page, name):
    picture(page, path=IMAGES / name)
    if pngquant := shutil.which("pngquant"):
        subprocess.run([pngquant, "--force", "--ext", ".png", IMAGES / name], check=True)


def last_picture(page):
    taken = picture(page)
    page.context.close()
    return taken


def side_by_side(browser, pictures):
    page = browser.new_page(viewport={"width": 410 * len(pictures), "height": 864})
    style = "width: 390px; margin: 9px; border: 1px solid #8d7a5c; border-radius: 22px"
    images = [f'<img style="{style}" src="data:image/png;base64,{base64.b64encode(p).decode()}">' for p in pictures]
    page.set_content(f'<body style="margin: 0; display: flex">{"".join(images)}</body>')
    page.screenshot(path=IMAGES / "phones.png", omit_background=True)


def murano(browser, desktop):
    def phone(**options):
        state = desktop.context.storage_state()
        page = browser.new_context(**PHONE, device_scale_factor=2, storage_state=state, **options).new_page()
        page.goto(desktop.url)
        return connected(page)

    follow_hints(desktop, ".voyage")
    pictures = [last_picture(phone())]
    follow_hints(desktop, "body:has(#hand .card) .offer .standing")
    pictures.append(last_picture(phone(color_scheme="dark")))
    follow_hints(desktop, 'body:has(#land-donato g:nth-child(8)) #targets [role="button"][href="#site-target"]')
    zoomed = phone()
    zoomed.locator(".sites use").first.tap()
    pictures.append(last_picture(zoomed))
    follow_hints(desktop, "body:has(.end-progress.near):not(:has(#prompt button)) .voyage")
    picture(desktop, path=IMAGES / "table.png")
    follow_hints(desktop, "#prompt.over")
    side_by_side(browser, [*pictures, last_picture(phone())])


def serenissima(browser, desktop):
    # A phase that ends by itself would make a hint stale.
    turn_off_auto_end(desktop)
    early = ", ".join(f'[data-round="{number}"]' for number in range(1, 6))
    follow_hints(desktop, f'body:has(#round:not({early})) #reach [role="button"]', singly=False)

    def appeal(chip):
        """Markets in reach, without lighting up the whole sea."""
        chip.click()
        return desktop.locator("#reach .tag").count(), -desktop.locator(".zone.lit").count()

    max(desktop.locator('[data-pick^="galley"]:visible').all(), key=appeal).click()
    save_small(desktop, "serenissima.png")


def inspector(server, desktop):
    """A late move of a game that is played through the API, with all secrets."""
    game = Game(server, None, ("Ada", "Bruno", "Carla", "Dario"))
    row = game.play_until(lambda room: False)["seq"] - ROWS_BEFORE_THE_END
    admin = beside(server, lambda ctx: account(ctx, "Admin", admin=True))
    desktop.goto(f"{server.url}/admin")
    desktop.locator('input[name="name"]').fill(admin.name)
    desktop.locator('input[name="password"]').fill(PASSWORD)
    desktop.keyboard.press("Enter")
    connected(desktop).goto(f"{server.url}/admin/games/{game.id}?eyes=all&seq={row}")
    save_small(desktop, "inspector.png")


GAMES = {"murano": murano, "serenissima": serenissima}


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("game", nargs="?", choices=[*GAMES, "inspector"], default="murano")
    game = parser.parse_args().game
    with (
        tempfile.TemporaryDirectory() as folder,
        Server(Path(folder), bot_pause_seconds="0") as server,
        launched(find_chromium()) as browser,
    ):
        desktop = browser.new_context(**DESKTOP, reduced_motion="reduce").new_page()
        if game == "inspector":
            inspector(server, desktop)
        else:
            start(desktop, server.url, game)
            GAMES[game](browser, desktop)


if __name__ == "__main__":
    main()
