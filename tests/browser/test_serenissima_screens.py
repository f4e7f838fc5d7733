"""Serenissima's table and its history on real screens, late in a game of four with long names."""

import random

import pytest
from playwright.sync_api import expect

from app.bots import situation_of, think
from app.domain.serenissima.state import Phase
from app.services.gameplay.moves import MAX_MOVES_PER_REQUEST
from murano_game import new_match
from tests.browser.screens import LONG_NAMES, SCREENS, faults_on
from tests.browser.seats import Game
from tests.support.forked_server import SeededServer

FIRST_LATE_ROUND, LATE_MOVE = 6, 700
FIRST_PHONE = next(screen for screen in SCREENS if screen.is_phone)
# The first late position of each kind is measured.
SCENES = {
    "bid": lambda table: table.turn.phase is Phase.BID,
    "buy": lambda table: table.turn.phase is Phase.BUY and len(table.fleet(table.mover)) > 3,
    "sail": lambda table: table.turn.phase is Phase.MOVE and len(table.fleet(table.mover)) > 3,
    "attack": lambda table: table.turn.phase is Phase.ATTACK and table.battle is None,
    "battle": lambda table: table.turn.phase is Phase.ATTACK and table.battle is not None,
}


def late_scenes(game):
    """Plays the bots' moves on the server and beside it. Stops at each scene, with its name and the seat to move."""
    chance, waiting = random.Random(SeededServer.seed), dict(SCENES)
    match = new_match(len(LONG_NAMES), chance, game="serenissima")
    seq = game.room()["seq"]
    while not match.finished:
        seat, table = match.to_move[0], match.state.table
        due = [name for name, fits in waiting.items() if table.turn.round >= FIRST_LATE_ROUND and fits(table)]
        if due:
            del waiting[due[0]]
            yield due[0], seat
        moves = think("normal", situation_of(match, seat), seed=1)[:MAX_MOVES_PER_REQUEST]
        for move in moves:
            match, _ = match.play(seat, move, chance)
        seq = game.call(seat, "/moves", seq=seq, move=list(moves))["seq"]
    assert not waiting, f"The game never came to {list(waiting)}."


def faults_of_screens(page, scene, controls):
    found = []
    for screen in SCREENS:
        # The map picks its size when it opens, so the first phone loads the page again.
        if screen is FIRST_PHONE:
            page.set_viewport_size({"width": screen.width, "height": screen.height})
            page.reload()
        whole = ["#board-area", *controls]
        if not screen.is_phone:
            whole += ["#board", ".player", ".round-panel", "#log .turn:first-child h3:not(#log-earlier *)"]
        elif screen.height > screen.width:
            whole += [".round-panel"]
        found += [f"{scene}, {fault}" for fault in faults_on(page, screen, whole)]
    return found


@pytest.mark.slow
@pytest.mark.parametrize("language", ["en", "de", "fr"])
def test_the_table_and_its_history_fit_every_screen(tmp_path, new_page, language):
    page, found = new_page(locale=language), []
    with SeededServer(tmp_path) as server:
        game = Game(server, new_page, LONG_NAMES, "serenissima")
        for scene, seat in late_scenes(game):
            page.set_viewport_size({"width": SCREENS[0].width, "height": SCREENS[0].height})
            game.seat(page, seat)
            orders = [".slot .offers > *"] if scene in ("buy", "sail", "attack") else []
            found += faults_of_screens(page, scene, ["#prompt", *orders])
            page.goto("about:blank")
        page.set_viewport_size({"width": SCREENS[0].width, "height": SCREENS[0].height})
        game.seat(page, 0)
        found += [fault for each in SCREENS for fault in faults_on(page, each, [".score-sheet", ".total"], ".board")]
        page.set_viewport_size({"width": SCREENS[0].width, "height": SCREENS[0].height})
        page.goto(f"{game.url}/history/{LATE_MOVE}")
        expect(page.locator("#round")).not_to_have_attribute("data-round", "1")
        found += faults_of_screens(page, "history", ["#scrubber"])
        game.api.close()

    assert found == []
