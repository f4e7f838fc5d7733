"""Nothing that was typed or chosen is lost to a push, a reload, a neighbouring form or a second device."""

from contextlib import closing

import pytest
from playwright.sync_api import expect

from tests.browser.seats import Game, connected, excuse
from tests.support.accounts import PASSWORD, admin_of, signed_in
from tests.support.clients import Person, client_for, open_room, start_game

pytestmark = pytest.mark.slow

_FIELDS = """[...document.querySelectorAll("textarea, select, input")].filter((field) => field.form && field.name
    && !field.readOnly && !["hidden", "file", "password"].includes(field.type)
    && !(field.type === "checkbox" && field.required))"""
_VALUES = f"""() => {_FIELDS}.map((field) =>
    [field.name, ["radio", "checkbox"].includes(field.type) ? field.checked : field.value])"""
# Also reaches the fields in closed tabs and folds.
_CHANGE_ALL = f"""() => {_FIELDS}.forEach((field, number) => {{
    if (field.type === "radio") field.checked = true;
    else if (field.type === "checkbox") field.checked = !field.checked;
    else if (field.options) field.selectedIndex = (field.selectedIndex + 1) % field.length;
    else field.value = {{ time: "03:21", date: "2020-02-20", "datetime-local": "2020-02-20T03:21", number: "7" }}
        [field.type] ?? `typed-${{number}}`;
    field.dispatchEvent(new Event("input", {{ bubbles: true }}));
}})"""
_RECONNECT = """() => new Promise((resolve) => {
    const resent = () => document.addEventListener("regions-updated", () => setTimeout(resolve), { once: true });
    document.addEventListener("htmx:wsOpen", resent, { once: true });
    document.body["htmx-internal-data"].webSocket.close();
})"""


@pytest.fixture
def http(server):
    with client_for(server.url) as client:
        yield client


def values_of(page):
    """Waits first, because some choices bring other fields with them."""
    expect(page.locator('[aria-busy="true"]')).to_have_count(0)
    return page.evaluate(_VALUES)


def change_every_field(page):
    before = values_of(page)
    page.evaluate(_CHANGE_ALL)
    assert values_of(page) != before, f"{page.url} has no field"
    return values_of(page)


def stored_in_browser(page):
    return page.evaluate("JSON.stringify([{ ...sessionStorage }, { ...localStorage }])")


def test_every_field_of_every_page_outlasts_a_reconnect_and_a_reload(server, http, open_as):
    admin, ben = admin_of(http, server), signed_in(http)
    waiting, running = open_room(admin), open_room(admin, ben, game="serenissima")
    admin.submit(f"{running}/start")
    ben.submit(f"{running}/report", player=admin.id, text="Slow")
    terms = {"name": "Cup", "game": "murano", "format": "league", "table_size": 2, "rounds": 2}
    tournament = f"/tournaments/{admin.api('POST', '/tournaments', **terms).json()['id']}"
    for person, action in ((admin, "join"), (ben, "join"), (admin, "start")):
        person.submit(f"{tournament}/{action}")
    pages = {
        None: ["/", "/signin", "/signup", waiting],
        admin: [
            *(waiting, running, f"{running}/orders", f"{running}/report", "/account", "/notices"),
            *("/members", f"/challenge?player={ben.id}", f"/players/{ben.id}/games?result=won"),
            *("/tournaments/new", tournament, "/admin/tournaments"),
            *(f"/admin/{path}" for path in ("reports", "site", "games", "audit", "people", f"people/{ben.id}")),
            *("/admin/drafts", admin.submit("/admin/drafts", edition="lagoon").headers["location"]),
            start_game(http)[0].replace("/rooms", "/admin/games") + "/repairs/reseat",
        ],
    }
    for person, paths in pages.items():
        page = open_as(person, "/rules")
        for path in paths:
            page.goto(server.url + path)
            typed = change_every_field(page)
            if page.locator("body[ws-connect]").count():
                connected(page).evaluate(_RECONNECT)
                assert values_of(page) == typed, path
            page.reload()
            assert values_of(page) == typed, path


def test_every_field_outlasts_each_kind_of_push_from_the_lobby_to_the_table(server, http, open_as):
    admin, ben = admin_of(http, server), Person(http, "Ben")
    lobby, room = connected(open_as(None, "/")), open_room(admin, seats=2)
    page = connected(open_as(admin, room))
    typed = {each: change_every_field(each) for each in (lobby, page)}

    def still_there(page, selector, text):
        expect(page.locator(selector)).to_contain_text(text)
        assert values_of(page) == typed[page]

    admin.submit(f"{room}/settings", room_name="Pushed about", seats=2, public=True)
    still_there(lobby, "#lobby", "Pushed about")
    still_there(page, "#room-heading", "Pushed about")
    ben.submit(f"{room}/join", name="Ben")
    still_there(page, "#seating", "Ben")
    ben.submit(f"{room}/chat", text="Hello")
    still_there(page, "#messages", "Hello")
    try:
        admin.submit("/admin/site/banner", text="Back soon")
        still_there(page, "#banner", "Back soon")
    finally:
        admin.submit("/admin/site/banner", text="")

    message = page.get_by_label("Message", exact=True)
    message.fill("Good luck")
    admin.submit(f"{room}/start")
    expect(page.locator("#prompt")).to_be_visible()
    expect(message).to_be_focused()
    page.keyboard.type(", Ben")
    expect(message).to_have_value("Good luck, Ben")

    typed[connected(page)] = change_every_field(page)
    mover = next(each for each in (admin, ben) if each.look(room)["legal_moves"])
    mover.move(room, mover.look(room)["legal_moves"][0])
    expect(page.locator("#page-seq")).to_have_value("2")
    ben.submit(f"{room}/resign")
    still_there(page, "#prompt.over", "win")

    page.get_by_role("button", name="Send").click()
    expect(message).to_have_value("")
    page.reload()
    expect(message).to_have_value("")


def test_a_neighbouring_form_or_link_wipes_nothing_and_an_accepted_form_starts_afresh(
    server, http, open_as, complaints
):
    page = open_as(None, "/")
    page.get_by_label("Your name").fill("Ada")
    page.locator("#new-room").get_by_role("link", name="Serenissima").click()
    expect(page.locator('#new-room [name="game"]')).to_have_value("serenissima")
    expect(page.get_by_label("Your name")).to_have_value("Ada")

    admin, ben = admin_of(http, server), signed_in(http)
    room = open_room(admin, ben)
    admin.submit(f"{room}/chat", text="Rude words")
    ben.submit(f"{room}/chat/1/report")
    page = open_as(admin, "/admin/reports")
    report = page.locator(".report", has_text=ben.name)
    report.get_by_role("textbox").fill("Thank you")
    report.get_by_role("button", name="Hide").click()
    expect(report).to_contain_text("Hidden")
    expect(report.get_by_role("textbox")).to_have_value("Thank you")

    page.goto(f"{server.url}/account")
    name = page.locator("#new-name")
    name.fill(ben.name)
    page.keyboard.press("Enter")
    expect(page.locator(".problem")).to_be_focused()
    excuse(complaints, "status of 4")
    page.goto(f"{server.url}/account")
    expect(name).to_have_value(ben.name)
    name.fill(f"  {admin.name} II")
    page.keyboard.press("Enter")
    expect(page.locator(".done")).to_be_visible()
    expect(name).to_have_value(f"{admin.name} II")


def test_a_restored_setting_says_that_it_is_unsaved_and_saving_it_keeps_what_another_device_saved(http, open_as):
    ada = signed_in(http)
    room = open_room(ada, seats=4)
    page = open_as(ada, room)
    page.get_by_text("Room settings").click()
    for discard in (True, False):
        page.get_by_label("Room name").fill("Friday")
        page.reload()
        expect(page.get_by_text("not saved yet")).to_be_visible()
        if discard:
            page.get_by_role("button", name="Discard").click()
            expect(page.get_by_label("Room name")).to_have_value("")
    ada.submit(f"{room}/settings", seats=3)
    with page.expect_navigation():
        page.get_by_role("button", name="Save settings").click()
    expect(page.locator("h1")).to_have_text("Friday")
    expect(page.locator(".seats li")).to_have_count(3)
    expect(page.locator(".unsaved-note")).to_have_count(0)


def test_a_wrong_password_is_in_view_and_no_password_or_input_is_left_for_the_next_user(
    server, http, open_as, complaints
):
    page = open_as(signed_in(http), "/account", phone=True)
    page.get_by_text("Delete my account").click()
    form = page.locator('[action="/account/delete"]')
    form.get_by_label("Current password").fill(f"not {PASSWORD}")
    form.get_by_role("checkbox").check()
    form.get_by_role("button").click()
    expect(page.locator(".problem")).to_be_focused()
    expect(page.locator(".problem")).to_be_in_viewport(ratio=1)
    expect(form.get_by_role("checkbox")).not_to_be_checked()
    excuse(complaints, "status of 4")

    page.goto(f"{server.url}/")
    page.get_by_text("Seats, pace").click()
    page.get_by_label("Room name").fill("Secret party")
    page.goto(f"{server.url}/account")
    assert ("Secret party" in stored_in_browser(page), PASSWORD in stored_in_browser(page)) == (True, False)
    with page.expect_navigation():
        page.get_by_role("button", name="Sign out", exact=True).click()
    assert "Secret party" not in stored_in_browser(page)
    page.evaluate("history.go(-2)")
    page.wait_for_function("() => performance.getEntriesByType('navigation')[0].type === 'back_forward'")
    expect(connected(page).get_by_label("Room name")).to_have_value("")


def test_a_bid_outlasts_a_reconnect_and_a_reload_but_not_its_round(server, new_page):
    game = Game(server, new_page, ("Ada", "Bruno"), "serenissima")
    with closing(game.api):
        page = game.page(0)
        for _ in range(5):
            page.get_by_role("button", name="Bid 100 more").click()
        for disturb in (lambda: page.evaluate(_RECONNECT), page.reload):
            disturb()
            expect(page.locator("#bid output")).to_have_text("500")
        connected(page).get_by_role("button", name="Seal the bid").click()
        expect(page.locator("#prompt")).to_contain_text("You bid 500 ducats.")
        game.play("bid 0", "place 1")
        while "end" in game.room()["legal_moves"]:
            game.play("end")
        expect(page.locator("#bid output")).to_have_text("0")


@pytest.mark.parametrize(("choice", "kept"), [("both", "My plan\n\nx"), ("mine", "x"), ("the other", "My plan")])
def test_notes_from_another_device_are_shown_before_they_are_replaced(new_game, complaints, choice, kept):
    game = new_game()
    desk, phone = pages = game.page(0), game.page(0, phone=True)
    for page, text in zip(pages, ("My plan", "x"), strict=True):
        page.get_by_role("tab", name="Notes").click()
        page.get_by_role("textbox", name="Notes").fill(text)
        expect(desk.locator(".notes output")).to_have_text("Saved")
    for _ in range(2):
        expect(phone.locator("#stored-notes")).to_have_text("My plan")
        expect(phone.locator(".notes output")).to_have_text("Not saved yet")
        expect(phone.locator(".notes textarea")).to_have_value("x")
        phone.reload()

    phone.get_by_role("tab", name="Notes").click()
    phone.get_by_role("button", name=f"Keep {choice}").click()
    expect(phone.locator(".notes output")).to_have_text("Saved")
    for page in pages:
        page.reload()
        expect(page.locator(".notes textarea")).to_have_value(kept)
    excuse(complaints, "409")
