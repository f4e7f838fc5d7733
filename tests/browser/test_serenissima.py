"""Serenissima at the table: by mouse, finger and keyboard."""

import pytest
from playwright.sync_api import expect

from tests.browser.conftest import DESKTOP, PATIENCE_MS, PHONE
from tests.browser.players import by_keyboard, final_scores, seq_of, tap
from tests.browser.seats import Game, connected
from tests.browser.test_access import AWKWARD_NAMES, faults_of

# Clicks whatever gets a turn over with, to the end. Painting those hundred moves would cost more than all the rest,
# so the table is out of sight meanwhile.
_PLAY_OUT = """() => {
    const step = () => {
        document.body.style.contentVisibility = document.querySelector("#prompt.over") ? "" : "hidden";
        const button = document.querySelector('.mine :is([value="end"], [value="bid 0"], [value="place 1"])');
        button?.click();
        if (button?.dataset.confirm) button.click();
    };
    document.addEventListener("regions-updated", () => setTimeout(step));
    step();
}"""
_MARK_WITHOUT_FILTER = """(piece, mark) => {
    piece.style.filter = "none";
    piece.classList.remove("missed", "picked", "advised");
    if (mark) piece.classList.add(mark);
}"""
_SEND_STALE_MOVE = """() => {
    document.getElementById("page-seq").value = 1;
    const button = Object.assign(document.createElement("button"), { value: "end" });
    button.setAttribute("form", "move-form");
    document.body.appendChild(button).click();
}"""


@pytest.fixture
def new_voyage(server, new_page):
    games = []

    def start(*names):
        games.append(Game(server, new_page, names or ("Ada", "Bruno"), "serenissima"))
        return games[-1]

    yield start
    for game in games:
        game.api.close()


class Hand:
    """One seat's page. Each order waits until all the pages show it."""

    def __init__(self, page, pages, touch=False):
        self.page, self._pages, self._touch = page, pages, touch
        self.clicks = 0
        pages.append(page)

    def press(self, target):
        self.clicks += 1
        if self._touch:
            tap(target)
        else:
            target.click()

    def pick(self, piece):
        self.press(self.page.locator(f'[data-pick="{piece}"]'))

    def order(self, *labels):
        for label in labels:
            self.play(self.page.locator("#harbour, #prompt").get_by_role("button", name=label))

    def sail(self, galley, zone):
        self.pick(f"galley-{galley}")
        self.play(self.page.locator(f'#reach [data-zone="{zone}"]'))

    def play(self, target):
        target.wait_for()
        seq = seq_of(self.page)
        self.press(target)
        for page in self._pages:
            page.wait_for_function("seq => document.getElementById('page-seq').value > seq", arg=seq)


def turn_off_auto_end(page):
    page.get_by_role("button", name="Menu").click()
    page.get_by_label("End a phase when nothing else is left").uncheck()
    page.keyboard.press("Escape")


@pytest.mark.slow
def test_two_galleys_load_sail_conquer_and_sell_in_at_most_twelve_clicks(new_voyage):
    game = new_voyage()
    ada = Hand(game.page(0), [])
    page = ada.page

    ada.order("Seal the bid")
    game.play("bid 100", "place 2")
    ada.order("Take 2 sailors aboard", "Load 2 wine", "Take 2 sailors aboard", "Load 2 wine", "Done buying")
    game.play("end")
    for zone in ("ragusa", "modon"):
        ada.play(page.locator(f'#reach [data-zone="{zone}"]'))
    expect(page.locator("#prompt")).to_contain_text("is sailing")
    game.play("end")
    ada.order("Take 2 ports", "Done landing", "Sell 2 goods")
    expect(page.locator("#round")).to_contain_text("Round 2")

    # The rival outbid Ada. Picking a place herself would have been the twelfth click.
    assert ada.clicks == 11
    ports = game.room()["view"]["ports"]
    assert [(ports[port]["owner"], ports[port]["warehouse"]) for port in ("ragusa", "modon")] == [(0, ["wine"])] * 2
    expect(page.locator("#log")).to_contain_text("Took 2 sailors aboard galley 1.")
    expect(page.locator("#log")).to_contain_text("Loaded 2 wine at Venice for 100 each.")


@pytest.mark.slow
def test_a_phase_does_not_end_by_itself_after_an_undo_or_once_that_is_turned_off(new_voyage):
    game = new_voyage()
    game.play("bid 100", "bid 0", "place 1", "end", "end", "sail 1 ragusa")
    page = game.page(0)
    page.clock.install()
    page.clock.pause_at(page.evaluate("Date.now()") / 1000 + 1)
    ada, seq = Hand(page, []), seq_of(page)

    def press(name):
        ada.play(page.get_by_role("button", name=name, exact=False).first)

    press("To Ragusa")
    expect(page.locator("body")).to_contain_class("ending")
    press("Undo")
    page.clock.run_for(3000)
    turn_off_auto_end(page)
    press("To Ragusa")
    page.clock.run_for(3000)
    page.clock.resume()
    connected(page.reload() and page)

    expect(page.locator("body")).not_to_contain_class("ending")
    assert (game.room()["seq"], game.room()["to_move"]) == (seq + 3, [0])


@pytest.mark.slow
def test_a_galley_s_reach_has_three_tags_and_a_port_pointed_at_shows_each_price_by_its_good(new_voyage):
    game = new_voyage()
    game.play("bid 100", "bid 0", "place 1", ["load 1", *["shift sailor garrison 1"] * 3, "end"], "end")
    page = game.page(0)

    assert page.locator('#reach [role="button"]').count() > 10
    expect(page.locator(".tag")).to_have_count(3)
    page.locator('#reach [data-zone="ragusa"]').focus()
    parts = page.locator("#prices .tag :is(use, text)")
    shown = parts.evaluate_all("parts => parts.map((part) => part.getAttribute('href') ?? part.textContent)")
    assert shown == ["#wine", "+200", "#lumber", "−100"]


@pytest.mark.slow
def test_each_mark_shows_on_a_galley_and_a_port_without_any_css_filter(new_voyage):
    page = new_voyage().page(0)
    for piece in ("#galley-3", "#port-genoa"):
        box = page.locator(piece).bounding_box()
        pictures = set()
        for mark in ("", "missed", "picked", "advised"):
            page.locator(piece).evaluate(_MARK_WITHOUT_FILTER, mark)
            pictures.add(page.screenshot(clip=box))
        assert len(pictures) == 4


@pytest.mark.slow
def test_a_battle_s_panel_lies_beside_the_map_and_stays_closed(new_voyage):
    game = new_voyage()
    game.play("bid 100", "bid 0", "place 1", [*["shift sailor garrison 1"] * 4, "end"], "end")
    game.play([f"sail 1 {zone}" for zone in ("ragusa", "corfu", "sicily", "naples", "civitavecchia")], "end")
    game.play("sail 3 civitavecchia", "end", "attack 1 3")
    page = game.page(1, phone=True)
    battle, chart = page.locator("#battle").bounding_box(), page.locator("#board-area").bounding_box()
    assert battle["y"] + battle["height"] <= chart["y"]

    page.locator("#battle").get_by_role("button", name="Close").tap()
    expect(page.locator("#turn-order")).to_be_visible()
    # A stale move makes the server send every region again.
    page.evaluate("document.getElementById('battle').dataset.old = true")
    page.evaluate(_SEND_STALE_MOVE)
    expect(page.locator("#battle:not([data-old])")).to_be_attached()
    expect(page.locator("#battle")).to_be_hidden()


@pytest.mark.slow
def test_the_table_lists_the_standing_orders_in_force_until_they_are_used_up(new_voyage):
    game = new_voyage()
    orders = {"standing": {"price.1": "300"}, "passes": ["1.buy"]}
    headers = {"authorization": f"Bearer {game.tokens[0]}"}
    game.api.put(f"/api/v1/rooms/{game.id}/orders", json=orders, headers=headers).raise_for_status()
    rival, page = game.page(1), game.page(0)
    expect(rival.locator("#orders-list p")).to_have_text(["You have none, so you are asked each time."])

    page.get_by_role("button", name="Standing orders 2").click()
    expect(page.locator("#orders-list p:visible")).to_have_text(["Price in your ports 300 ducats", "Round 1 Buying"])
    game.play("bid 0", "bid 100", "place 1", "end")
    expect(page.locator("#orders-list p:visible")).to_have_text(["Price in your ports 300 ducats"])


@pytest.mark.slow
def test_a_whole_game_by_clicks(new_voyage):
    game, pages = new_voyage(), []
    venice, genoa = Hand(game.page(0), pages), Hand(game.page(1, phone=True), pages, touch=True)
    log = genoa.page.locator("#log")
    for page in pages:
        turn_off_auto_end(page)

    for _ in range(2):
        venice.press(venice.page.get_by_role("button", name="Bid 100 more"))
    genoa.order("Seal the bid")
    expect(venice.page.locator("#bid output")).to_have_text("200")
    venice.order("Seal the bid", "Place 1")
    expect(genoa.page.locator("#purse-0 .gold")).to_have_text("1800")

    venice.order("Take 1 sailor aboard", "Load 1 wine")
    expect(venice.page.get_by_role("img", name="Within reach: Ragusa. It pays 200 ducats for wine.")).to_be_visible()
    venice.press(venice.page.locator("#galley-2"))
    venice.order("Take 4 sailors aboard")
    venice.pick("galley-2")
    venice.page.get_by_role("button", name="Load wine").click(force=True)
    expect(venice.page.locator("#toast")).to_have_text("A galley holds 5; this one is full.")
    venice.order("Done buying")
    genoa.order("Take 1 sailor aboard", "Load 1 iron", "Done buying")

    venice.sail(1, "ragusa")
    venice.sail(2, "civitavecchia")
    venice.order("Done sailing")
    genoa.sail(3, "naples")
    expect(venice.page.locator("#prompt")).to_contain_text("galley pass?")
    venice.order("Stop it")
    expect(genoa.page.locator("#galley-3")).to_have_attribute("data-zone", "civitavecchia")
    genoa.sail(4, "civitavecchia")
    genoa.order("Done sailing")

    # Five sailors against two win whatever the dice say.
    expect(venice.page.locator('[value="attack 2 3"]')).to_contain_text("100% win")
    venice.order("Attack galley 3")
    expect(genoa.page.locator("#battle .die")).to_have_count(2)
    venice.order("With 1 sailor", "Done attacking")
    expect(log).to_contain_text("galley 3 as a prize")
    genoa.order("Done attacking")

    venice.pick("galley-2")
    venice.order("Take Civitavecchia with 1 sailor", "Done landing")
    expect(genoa.page.locator("#port-civitavecchia")).to_contain_class("power-0")
    venice.order("Sell wine", "Sell iron", "Done selling")
    expect(log).to_contain_text("Sold iron at Civitavecchia for 200.")

    genoa.press(genoa.page.get_by_role("button", name="Bid 100 more"))
    genoa.order("Seal the bid")
    venice.order("Seal the bid")
    genoa.order("Place 1", "Ask the price of cloth")
    venice.order("300")
    genoa.order("Load 1 cloth")
    expect(genoa.page.locator("#purse-0 .gold")).to_have_text("2700")

    for page in pages:
        page.evaluate(_PLAY_OUT)
    venice.page.wait_for_selector("#prompt.over", timeout=4 * PATIENCE_MS)
    room = game.room()
    assert room["scores"] == [10 + 2 + 6000 // 500, 10 + 1 + 5100 // 500]
    scores = {seat["name"]: room["scores"][seat["seat"]] for seat in room["seats"]}
    assert [final_scores(page) for page in pages] == [scores, scores]
    assert venice.page.evaluate("document.documentElement.scrollHeight") == 900
    assert faults_of(genoa.page) == []

    venice.page.get_by_role("link", name="Step through the game").click()
    expect(venice.page.locator("#galley-1")).to_have_attribute("data-zone", "venice")
    venice.page.locator("#scrub").fill("30")
    expect(venice.page.locator("#galley-1")).to_have_attribute("data-zone", "ragusa")


def test_a_galley_sent_by_keyboard_sails_on_once_it_may_pass(new_voyage):
    game = new_voyage()
    game.play("bid 100", "bid 0", "place 2", *["shift sailor garrison 3"] * 4, "end")
    page = game.page(0)
    by_keyboard(page, page.get_by_role("button", name="Take 1 sailor aboard"))
    expect(page.locator("#card-galley-1")).to_contain_text("2 sailors")
    page.keyboard.press("Enter")
    expect(page.locator("#card-galley-1")).to_contain_text("3 sailors")
    game.play("end", *(f"sail 3 {zone}" for zone in ("civitavecchia", "naples", "sicily", "corfu", "ragusa")), "end")

    by_keyboard(page, page.get_by_role("button", name="Sail to Sicily. A rival must let you pass."))
    expect(page.locator("#prompt")).to_contain_text("whether the galley may pass")
    game.play("allow")
    expect(page.locator("#galley-1")).to_have_attribute("data-zone", "sicily")


def test_undo_picks_the_galley_again_and_leaves_no_other_button_under_the_pointer(new_voyage):
    game = new_voyage()
    game.play("bid 100", "bid 0", "place 1", "end", "end")
    ada = Hand(game.page(0), [])
    ada.sail(1, "ragusa")
    expect(ada.page.locator('[data-pick="galley-2"]')).to_have_attribute("aria-pressed", "true")
    undo = ada.page.locator(".undo").bounding_box()

    ada.order("Undo")

    expect(ada.page.locator('[data-pick="galley-1"]')).to_have_attribute("aria-pressed", "true")
    assert ada.page.locator(".done").bounding_box()["x"] >= undo["x"] + undo["width"] / 2


def test_a_phone_pans_and_pinches_the_chart(new_voyage):
    page = new_voyage().page(0, phone=True)
    venice, acre = page.locator("#port-venice"), page.locator("#port-acre")
    expect(venice).to_be_in_viewport()
    expect(acre).not_to_be_in_viewport()
    touch = page.context.new_cdp_session(page)

    def gesture(*moments):
        for index, fingers in enumerate(moments):
            points = [{"x": x, "y": 330} for x in fingers]
            touch.send(
                "Input.dispatchTouchEvent", {"type": "touchMove" if index else "touchStart", "touchPoints": points}
            )
        # Lifting the finger would fling the chart, and the next tap would only stop it.
        touch.send("Input.dispatchTouchEvent", {"type": "touchCancel", "touchPoints": []})

    width = venice.bounding_box()["width"]
    gesture(*((195 - spread, 195 + spread) for spread in range(40, 101, 20)))
    page.wait_for_function(
        "width => document.getElementById('port-venice').getBoundingClientRect().width > 1.5 * width", arg=width
    )
    left = page.locator("#window").evaluate("view => view.scrollLeft")
    gesture(*((x,) for x in range(300, 99, -50)))
    page.wait_for_function("left => document.getElementById('window').scrollLeft > left + 100", arg=left)
    page.get_by_role("button", name="Whole chart").tap()
    expect(venice).to_be_in_viewport()
    expect(acre).to_be_in_viewport()


def test_the_orders_stay_in_sight_however_many_galleys_and_ports_one_has(new_voyage):
    game = new_voyage()
    game.play("bid 100", "bid 0", "place 1")
    page = game.page(0)
    for size in (DESKTOP["viewport"], PHONE["viewport"]):
        page.set_viewport_size(size)
        page.locator("[data-pick]").evaluate_all("chips => chips.forEach((chip) => (chip.hidden = false))")
        chips, offer = page.locator(".harbour .chips").bounding_box(), page.locator('[value="load 1"]').bounding_box()
        floor = size["height"] if size is DESKTOP["viewport"] else page.locator("#prompt").bounding_box()["y"]
        assert chips["y"] + chips["height"] <= offer["y"] <= floor - offer["height"]


@pytest.mark.slow
def test_the_table_and_the_rules_are_accessible(server, new_voyage):
    game = new_voyage(*AWKWARD_NAMES)
    desktop = game.page(0)
    assert faults_of(desktop) == []
    desktop.close()
    game.play("bid 300", "bid 200", "bid 100", "bid 0", "place 1", "place 2", "place 3")
    game.play(["load 1", *["shift sailor garrison 1"] * 3, "end"], "end", "end", "end")
    phone = game.page(0, phone=True, color_scheme="dark", locale="de")
    expect(phone.locator('#reach [role="button"]').first).to_be_attached()
    assert faults_of(phone) == []
    phone.goto(f"{server.url}/rules/serenissima")
    assert faults_of(phone) == []


@pytest.mark.slow
def test_a_rival_s_galley_shows_its_range_and_a_voyage_past_it_goes_on_while_its_player_is_away(new_voyage):
    game = new_voyage()
    game.play("bid 100", "bid 0", "place 1", *["shift sailor garrison 1"] * 2, "end")
    game.play(*["shift sailor garrison 3"] * 4, "end", "sail 1 ragusa", "sail 1 corfu", "sail 1 sicily", "end")
    genoa = Hand(game.page(1), [])
    page = genoa.page
    genoa.pick("galley-3")
    expect(page.locator('.zone[data-zone="sicily"]')).to_contain_class("open")
    page.locator("#galley-1").click()
    expect(page.locator("#galley-1")).to_contain_class("picked")
    expect(page.locator("#galley-3")).to_have_attribute("data-zone", "genoa")

    genoa.sail(3, "ragusa")
    game.seat(page, 0)
    expect(page.locator("#prompt")).to_contain_text("Its next zone is Corfu.")
    page.get_by_role("button", name="Let it pass").click()
    expect(page.locator("#galley-3")).to_have_attribute("data-zone", "ragusa")
