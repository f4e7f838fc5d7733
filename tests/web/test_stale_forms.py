"""A form that was opened before another was saved undoes nothing."""

import re

from tests.support.accounts import admin_of, signed_in
from tests.support.clients import open_room, start_game

FRAGMENT = {"hx-request": "true"}
TIMES = {"language": "en", "zone": "UTC", "quiet_from": "22:00", "quiet_until": "08:00"}
WEBHOOK = {"form": "discord", "url": "https://discord.com/api/webhooks/1/a"}


def chosen(page, name):
    options = re.search(f'<select name="{name}".*?</select>', page.text, re.S)[0]
    return re.search(r'value="([^"]*)"[^>]* selected', options)[1]


def ticked(page, name):
    return set(re.findall(f'name="{name}" value="([^"]*)" checked', page.text))


def version_in(response):
    return re.search(r'<(?:textarea|p) [^>]*data-version="(\w+)"', response.text)[1]


def test_notes_replace_only_the_version_that_their_page_has_seen(http):
    room, ada, _ = start_game(http)
    opened = version_in(ada.page(room))
    saved, again = (ada.submit(f"{room}/notes", FRAGMENT, text="<my> plan", version=opened) for _ in range(2))
    stale = ada.submit(f"{room}/notes", FRAGMENT, text="x", version=opened)

    assert [each.status_code for each in (saved, again, stale)] == [200, 200, 409]
    assert "&lt;my&gt; plan" in stale.text
    assert version_in(stale) == version_in(saved) == version_in(ada.page(room)) != opened
    assert ada.submit(f"{room}/notes", FRAGMENT, text="x", version=version_in(stale)).status_code == 200


def test_the_language_of_notifications_outlasts_a_webhook_a_stale_form_and_the_pages_language(http):
    ada = signed_in(http)
    ada.submit("/notices/times", **TIMES | {"language": "de"})
    assert ada.submit("/notices/webhook", **WEBHOOK).status_code == 303
    ada.submit("/notices/times", **TIMES | {"zone": "Europe/Rome"}, unchanged="language quiet_from")
    ada.page("/language/en")
    page = ada.page("/notices")
    assert (chosen(page, "language"), chosen(page, "zone")) == ("de", "Europe/Rome")

    ada.submit("/notices/webhook/kinds", kinds=["start"])
    ada.submit("/notices/webhook/kinds", kinds=["turn", "end"], unchanged="kinds=start kinds=turn")
    assert ticked(ada.page("/notices"), "kinds") == {"start", "end"}


def test_room_settings_keep_what_another_device_saved(http):
    ada = signed_in(http)
    room = open_room(ada)
    ada.submit(f"{room}/settings", room_name="Friday", seats=4)
    ada.submit(f"{room}/settings", room_name="", seats=3, unchanged="room_name public")
    page = ada.page(room)
    assert ('name="room_name" value="Friday"' in page.text, ticked(page, "seats")) == (True, {"3"})


def test_standing_orders_keep_what_another_device_saved(http):
    room, ada, _ = start_game(http, game="serenissima")
    ada.submit(f"{room}/orders", **{"prize": "sink", "pass": "2.buy"})
    ada.submit(f"{room}/orders", **{"prize": "ask", "place": "latest", "pass": "2.sell"}, unchanged="prize pass=2.buy")
    page = ada.page(f"{room}/orders")
    assert (chosen(page, "prize"), chosen(page, "place")) == ("sink", "latest")
    assert ticked(page, "pass") == {"2.buy", "2.sell"}


def test_a_stale_page_does_not_bring_back_an_invitation_code(http, shared_server):
    admin = admin_of(http, shared_server)
    assert admin.submit("/admin/site/admission", code="withdrawn", unchanged="code").status_code == 303
    assert "withdrawn" not in admin.page("/admin/site").text
