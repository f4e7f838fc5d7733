import re
from functools import partial
from pathlib import Path

import pytest
from playwright.sync_api import expect

from app.domain.editions.reading import read_edition
from tests.browser.seats import excuse
from tests.support.accounts import admin_of, unique
from tests.support.clients import client_for

pytestmark = pytest.mark.slow

QUAYS = ["Gold", "Glassworks", "Build", "Recruit", "Shop", "Gondolier", "Build", "Palace", "Special", "Beads"]


@pytest.fixture
def admin(server):
    with client_for(server.url) as http:
        yield admin_of(http, server)


@pytest.fixture
def visit(open_as, admin):
    return partial(open_as, admin)


def press(within, name):
    within.get_by_role("button", name=name, exact=True).click()


def open_tab(page, name):
    page.locator(f"#tab-{name}").click()
    return page.locator(f"#panel-{name}")


def saved(page):
    expect(page.locator("#save-status")).to_have_text("Saved")


def preview(page):
    return page.frame_locator("#frames iframe:not(.loading)")


def exported(page):
    with page.expect_download() as download:
        page.get_by_role("link", name="Download the file").click()
    return read_edition(Path(download.value.path()).read_bytes()).data


def enter_quays(page):
    form = open_tab(page, "quays")
    press(form, "Remove all")
    for quay in QUAYS:
        form.locator(".palette button", has_text=quay).click()
    for quay in (4, 7):
        form.get_by_label(f"A ship starts at quay {quay}", exact=True).check()
    # The ship goes with its quay, and so does the focus.
    form.get_by_label("Move quay 7 up").press("Enter")
    page.keyboard.press("Enter")
    expect(form.get_by_label("Move quay 5 up")).to_be_focused()


def paint_islands(page):
    form = open_tab(page, "islands")
    press(form, "Remove all")
    press(form, "Add an island")
    page.keyboard.type("Le Vignole")
    island = form.locator(".island-form").last
    for brush, row in (("Plot", 1), ("Street space", 2), ("Plot", 3)):
        form.get_by_role("radio", name=brush).check()
        island.get_by_label(f"a{row}:").hover()
        page.mouse.down()
        island.get_by_label(f"e{row}:").hover()
        page.mouse.up()
    expect(island).to_contain_text("Plots: 10. Street spaces: 5.")

    press(form, "Add an island")
    page.keyboard.type("Sant'Erasmo")
    keys = "Tab 1 ArrowRight 2 ArrowRight 1 ArrowDown 1 ArrowLeft 2 ArrowLeft 1 ArrowDown 1"
    for key in keys.split():
        page.keyboard.press(key)
    expect(island.locator(".field-problem")).to_contain_text("Nothing can be built on a3")
    for key in ("ArrowRight", "2"):
        page.keyboard.press(key)
    expect(island.locator(".field-problem")).to_have_count(0)


def build_cards(page):
    form = open_tab(page, "characters")
    press(form, "Remove all")
    press(form.locator(".deck-tools"), "Add a character")
    card = form.locator(".card-form")
    page.keyboard.type("<b>Lace Maker")
    expect(card.locator(".field-problem")).to_have_text("This character can never score. Add points.")
    press(card, "+ VP for each")
    page.keyboard.type("4")
    card.get_by_label("What is counted").select_option(label="red shops")
    press(card, "+ At most this many VP")
    page.keyboard.type("12")
    press(card, "+ Only on one island")
    expect(card.locator(".card-text")).to_have_text("Only on Le Vignole: 4 VP per red shop. At most 12.")
    expect(card.locator(".card-title")).to_have_text("<b>Lace Maker")

    press(card, "Add a character")
    page.keyboard.type("Notary")
    press(card, "+ Fixed VP")
    page.keyboard.type("9")
    press(card, "+ A count, compared")
    press(card, "Add a count to this side")
    card.get_by_label("Comparison").select_option(label="more than")
    card.get_by_label("Compared with").select_option(label="palaces")
    press(card, "+ The island with the most")
    expect(card.locator(".card-text")).to_contain_text("more shops and glassworks together than palaces")

    press(card, "Add a character")
    page.keyboard.type("Collector")
    press(card, "+ VP for each set")
    press(card, "+ VP by a table")
    card.get_by_label("VP for 1, 2, 3 and so on").fill("1 3, 6")
    page.keyboard.press("Escape")

    form = open_tab(page, "specials")
    press(form, "Remove all")
    press(form, "Add a special card")
    page.keyboard.type("Bank")
    press(form, "+ Add a change")
    form.get_by_label("What changes").select_option(label="Gold at a Gold quay")
    expect(form.locator(".card-text")).to_have_text("The Gold quay gives you 3 gold.")


def test_an_owner_enters_their_box_tries_it_and_publishes_two_versions(visit):
    name, page = unique("Our box"), visit("/admin/editions")
    press(page.locator("#edition-lagoon"), "Edit a copy")
    page.get_by_role("textbox", name="Name").fill(name)
    enter_quays(page)
    paint_islands(page)
    expect(preview(page).locator(".quay")).to_have_count(len(QUAYS))
    expect(preview(page).locator(".island-name").first).to_have_text("Le Vignole")
    open_tab(page, "tiles").get_by_label("Glassworks, with 2 players").fill("3")
    open_tab(page, "numbers").get_by_label("Gold, seat 2").fill("7")
    page.get_by_label("These hold for").select_option(label="2 players")
    page.get_by_label("Gold for passing").fill("2")
    build_cards(page)

    # The copy sets five characters aside, and this box has three. The list of problems leads there.
    page.locator("#problems button", has_text="no character is left").click()
    expect(page.get_by_label("Characters that nobody sees")).to_be_focused()
    page.keyboard.type("0")
    expect(page.locator("#summary")).to_have_text("Ready to play")
    page.reload()
    data = exported(page)
    assert data["ring"]["ships"] == [0, 3, 4]
    assert data["ring"]["spaces"][3:7] == ["recruit", "build", "shop", "gondolier"]
    assert data["islands"] == {
        "vignole": {"name": "Le Vignole", "map": ["#####", "=====", "#####"]},
        "santerasmo": {"name": "Sant'Erasmo", "map": ["#=#", "#=#", "#=."]},
    }
    assert (data["start"]["gold"], data["piles"]["factory"]) == ([5, 7], {"factory": [12, 11, 3]})
    assert data["players"] == {"2": {"numbers": {"pass_gold": 2}}}
    assert data["characters"]["notary"]["when"] == ["shops + factories > palaces"]
    assert data["characters"]["collector"]["steps"] == {"of": "shops", "vp": [1, 3, 6]}

    form = open_tab(page, "balance")
    form.get_by_label("Players").select_option("2")
    form.get_by_label("Games").select_option("2000")
    press(form, "Check balance")
    expect(form.get_by_role("progressbar")).to_be_visible()
    expect(form.locator(".wins tbody tr")).to_have_count(2)
    press(form, "Stop")
    expect(form.get_by_role("progressbar")).to_have_count(0)
    expect(form.locator(".sources")).to_contain_text("<b>Lace Maker")

    with page.expect_popup() as popup:
        press(page, "Try it")
    trial = popup.value
    expect(trial.locator("#land-vignole")).to_be_attached()
    expect(trial.locator("#prompt.mine")).to_be_visible()
    expect(trial.locator("h1")).to_contain_text(name)

    page.bring_to_front()
    press(page, "Publish")
    press(page.get_by_role("dialog"), "Publish")
    listed = page.locator(f"#edition-{data['id']}")
    press(listed, "Edit")
    open_tab(page, "islands").get_by_label("Name").first.fill("Lazzaretto")
    press(page, "Publish")
    expect(page.get_by_role("dialog")).to_contain_text(f"This becomes version 2 of “{name}”.")
    press(page.get_by_role("dialog"), "Publish")
    expect(listed).to_contain_text("Version 2")
    trial.reload()
    expect(trial.locator("#land-vignole")).to_be_attached()
    page.get_by_role("link", name="Create a room with it").click()
    expect(page.locator('#new-room [name="edition"]')).to_have_value(data["id"])
    expect(page.locator('#new-room [name="edition"]')).to_be_visible()


def test_what_a_copy_inherits_for_a_number_of_players_is_shown_and_can_be_dropped(admin, visit):
    page = visit(admin.submit("/admin/drafts", edition="lagoon-2").headers["location"])
    form = open_tab(page, "quays")
    expect(form).to_contain_text("other values replace some of these")
    enter_quays(page)
    expect(form).not_to_contain_text("other values replace some of these")
    form = open_tab(page, "numbers")
    expect(form).to_contain_text("other values replace some of these")
    press(form, "Use these for any number of players")
    data = exported(page)
    assert not any(own.keys() & {"ring", "start"} for own in data.get("players", {}).values())
    assert data["variants"]["preview"]["start"]["vp"] == 0


def test_nothing_is_lost_to_a_mistake_a_lost_answer_or_a_second_tab(admin, visit, complaints):
    path = admin.submit("/admin/drafts", edition="lagoon").headers["location"] + "#numbers"
    first, second = visit(path), visit(path)
    fields = {page: page.get_by_label("Gold for passing") for page in (first, second)}
    expect(fields[second]).to_have_value("1")

    first.route("**/save", lambda route: (route.fetch(), route.abort()), times=1)
    fields[first].fill("50")
    expect(first.locator("#save-status")).to_contain_text("Trying again")
    fields[first].fill("500")
    expect(fields[first]).to_have_accessible_description("Enter a whole number from 0 to 99.")
    first.keyboard.press("Control+z")
    expect(fields[first]).to_have_value("1")
    first.keyboard.press("Control+y")
    saved(first)

    fields[second].fill("3")
    expect(second.locator("#conflict")).to_contain_text("changed in another tab")
    press(second, "Save mine as a new draft")
    expect(second).not_to_have_url(first.url)
    expect(fields[second]).to_have_value("3")
    first.reload()
    expect(fields[first]).to_have_value("500")
    excuse(complaints, "409", "ERR_FAILED")


def test_serenissima_is_edited_as_text_with_each_problem_at_its_line(admin, visit):
    page = visit(admin.submit("/admin/drafts", edition="mediterranean").headers["location"])
    expect(preview(page).locator("#board")).to_be_visible()
    field = page.get_by_role("textbox", name="File")
    text = field.input_value()
    field.fill(re.sub(r"(?m)^hold = \d+", "hold = 99", text))
    page.locator("#problems button").click()
    line = text[: text.index("\nhold = ")].count("\n") + 2
    expect(page.locator("#line-numbers .mistake")).to_have_text(str(line))
    expect(page.locator("#line-problems")).to_contain_text("from 2 to 8")
    field.fill(re.sub(r"(?m)^hold = \d+", "hold = 4", text))
    assert exported(page)["numbers"]["hold"] == 4
