"""Notices through a real `murano serve`, with MURANO_SMTP_URL."""

import re
import time

import pytest

from app.web.cookies import SESSION_COOKIE
from tests.support.accounts import PASSWORD, another_device, signed_in
from tests.support.clients import PATIENCE, Person, assert_calm, client_for, ok, open_room, problem
from tests.support.forked_server import ForkedServer
from tests.support.receivers import Hook, Inbox, PushKeys, trusted_by_servers


@pytest.fixture(scope="module")
def inbox():
    with Inbox("smtp+starttls") as inbox:
        yield inbox


@pytest.fixture(scope="module")
def server(inbox, tmp_path_factory):
    settings = {"smtp_url": inbox.url, "notice_delay_seconds": "0", "allow_private_receivers": "on"}
    with trusted_by_servers(), ForkedServer(tmp_path_factory.mktemp("notices"), **settings) as server:
        yield server
    assert_calm(server.output)


@pytest.fixture
def web(server):
    with client_for(server.url) as client:
        yield client


def confirmed(web, inbox, name):
    person, address = Person(web, name), f"{name.lower()}@example.org"
    ok(person.api("PATCH", "/me", email=address))
    assert web.post(inbox.wait(address).path("/confirm/")).status_code == 200
    return person, address


def their_turn(web, person):
    rival = Person(web, "Rival")
    room = open_room(person, rival)
    if ok(person.api("POST", f"{room}/start"))["my_seat"] == 1:
        ok(rival.move(room, "sail 2 4", "buy factory", "end"))
    return room


def test_an_address_is_confirmed_by_the_one_button_behind_its_link(web, inbox, server):
    ada = Person(web, "Ada")
    assert problem(ada.api("PATCH", "/me", email="ada@example.org\r\nBcc: eve@example.org")) == (422, "bad_address")
    ok(ada.api("PATCH", "/me", email="ada@example.org"))
    mail = inbox.wait("ada@example.org")
    link = mail.path("/confirm/")
    assert server.url + link in mail.html
    page = web.get(link).text
    assert (page.count("<form"), page.count("<button")) == (1, 1)
    assert ok(ada.api("GET", "/me"))["email"] is None
    answer = web.post(link)
    assert "Your address is confirmed" in answer.text
    assert ok(ada.api("GET", "/me"))["email"] == "ada@example.org"
    # The link signs nobody in.
    assert "does not know you" in web.get("/notices", headers={"cookie": answer.headers["set-cookie"]}).text
    assert web.post(link[:-1]).status_code == 404


@pytest.mark.slow
def test_a_turns_mail_outlasts_an_outage_and_a_killed_server_and_unsubscribes_in_one_click(web, inbox, server):
    ben, address = confirmed(web, inbox, "Ben")
    inbox.stop()
    room = their_turn(web, ben)
    give_up = time.monotonic() + PATIENCE
    while "The mail server could not be reached." not in ben.page("/notices").text:
        assert time.monotonic() < give_up
    server.kill()
    inbox.start()
    server.start()
    mail = inbox.wait(address)
    assert mail.path("/rooms/") == room

    link = mail.header("list-unsubscribe").strip("<>")
    assert web.get(link).status_code == 200
    assert 'value="turn" checked' in ben.page("/notices").text
    click = {"files": {"List-Unsubscribe": (None, "One-Click")}, "headers": {"origin": "https://mail.example.org"}}
    assert web.post(link[:-1], **click).status_code == 404
    assert web.post(link.rpartition("/")[0] + "/" + mail.path("/return/")[-40:], **click).status_code == 404
    answer = web.post(link, **click)
    assert (answer.status_code, "set-cookie" in answer.headers) == (200, False)
    assert 'value="turn" checked' not in ben.page("/notices").text
    assert ok(ben.api("GET", "/me"))["email"] == address


def test_a_notices_link_opens_no_seat_but_has_the_private_link_mailed(web, inbox):
    cy, address = confirmed(web, inbox, "Cy")
    room = their_turn(web, cy)
    link = inbox.wait(address).path("/return/")
    assert cy.page(link).headers["location"] == room

    phone, asked = Person(web), web.get(link)
    phone.cookie = {"cookie": f"{SESSION_COOKIE}={asked.cookies[SESSION_COOKIE]}"}
    assert "Email me my private link" in asked.text
    assert "/seat/" not in phone.submit(link).text
    assert phone.page(f"{room}/seat").status_code == 403
    assert phone.submit(inbox.wait(address).path("/seat/")).headers["location"] == room
    assert phone.page(f"{room}/seat").status_code == 200
    assert address not in phone.page("/notices").text


def test_the_settings_page_sets_up_and_tests_each_channel(web, inbox):
    (di, address), keys = confirmed(web, inbox, "Di"), PushKeys()
    with Hook(certified_as="127.0.0.1") as hook:
        di.submit("/notices/webhook", form="ntfy", url=f"{hook.url}/secret-topic")
        di.submit("/notices/subscription", endpoint=f"{hook.url}/old", p256dh=keys.p256dh, auth=keys.auth)
        di.submit("/notices/subscription/renewed", endpoint=f"{hook.url}/new", p256dh=keys.p256dh, auth=keys.auth)
        for channel in ("mail", "webhook", "push"):
            assert "The test was sent." in di.page(di.submit(f"/notices/{channel}/test").headers["location"]).text
        assert "It works, Di" in inbox.wait(address).text
        assert [post.path for post in hook.posts] == ["/secret-topic", "/new"]
        assert "It works, Di" in keys.read(hook.posts[1])["body"]
        hook.answers.append((503, {}))
        assert "The test did not get through." in di.submit("/notices/webhook/test").text
    page = di.page("/notices").text
    assert re.search(r"Last failure, .*: 127.0.0.1 answered with status 503.", page)
    assert "secret-topic" not in page

    receiver = re.findall(r'name="receiver" value="(\w+)"', page)[-1]
    Person(web, "Eve").submit("/notices/webhook/remove", receiver=receiver)
    assert receiver in di.page("/notices").text
    di.submit("/notices/webhook/remove", receiver=receiver)
    assert receiver not in di.page("/notices").text


def test_a_password_is_reset_by_mail_and_no_answer_tells_whether_an_address_is_known(web, inbox):
    (_, taken), request_ctx = confirmed(web, inbox, "Flo"), Person(web)
    for name, address in (("Gil", "gil@example.org"), ("Hal", taken)):
        answer = request_ctx.submit("/signup", name=name, password=PASSWORD, email=address, zone="Asia/Tokyo")
        assert answer.headers["location"] == "/account"
    assert 'value="Asia/Tokyo" selected' in another_device(web, "Gil").page("/notices").text
    web.post(inbox.wait("gil@example.org").path("/confirm/"))

    answers = [request_ctx.submit("/reset", who=who) for who in ("nobody@example.org", taken, "Hal", "gil@example.org")]
    assert {(each.status_code, each.headers["location"], each.text) for each in answers} == {(303, "/reset?sent=1", "")}
    link = inbox.wait("gil@example.org").path("/reset/")
    assert request_ctx.submit(link, password="a lantern on the quay").headers["location"] == "/account?done=password"


def test_an_account_gives_its_password_for_a_new_address(web, inbox):
    ida, address = signed_in(web), "ida@example.org"
    assert problem(ida.api("PATCH", "/me", name="Renamed", email=address)) == (403, "wrong_password")
    refused = ida.submit("/notices/address", email=address, password="not the right one")
    assert refused.status_code == 403
    assert f'value="{address}"' in refused.text
    assert 'name="password"' in refused.text
    me = ok(ida.api("GET", "/me"))
    assert (me["name"], me["unconfirmed_email"]) == (ida.name, None)

    assert ida.submit("/notices/address", email=address, password=PASSWORD).status_code == 303
    # "Send it again" and "Cancel" name no new address.
    assert ida.submit("/notices/address", email=address).status_code == 303
    assert ida.submit("/notices/address", email="").status_code == 303
    assert ok(ida.api("PATCH", "/me", email=address, password=PASSWORD))["unconfirmed_email"] == address


def test_a_refused_form_names_the_cause_and_keeps_what_was_typed(web):
    eve = Person(web, "Eve")
    times = {"language": "en", "zone": "Asia/Tokyo", "quiet": "true", "quiet_from": "21:15", "quiet_until": "21:15"}
    for path, form, cause, kept in [
        ("address", {"email": '"><b>'}, "not an email address", 'value="&#34;&gt;&lt;b&gt;"'),
        ("webhook", {"form": "slack", "url": "hooks.example.org"}, "not a webhook", 'value="hooks.example.org"'),
        ("times", times, "Quiet hours must end", 'value="Asia/Tokyo" selected'),
    ]:
        answer = eve.submit(f"/notices/{path}", **form)
        assert (answer.status_code, cause in answer.text, kept in answer.text) == (422, True, True)
    assert eve.submit("/notices/mail/kinds").status_code == 303
    assert eve.submit("/notices/mail/test").status_code == 409
    assert Person(web).submit("/notices/address", email="eve@example.org").status_code == 403


def test_without_a_mail_server_the_page_says_so(ada):
    page = ada.page("/notices").text
    assert "Email is off on this server." in page
    assert 'name="email"' not in page


@pytest.mark.parametrize("has_account", [True, False])
def test_an_invitation_mail_seats_no_new_guest_on_a_new_device(web, inbox, has_account):
    friend = signed_in(web) if has_account else Person(web, "Friend")
    host, address = Person(web, "Host"), f"{friend.id}@example.org"
    played = open_room(host, friend)
    ok(host.api("POST", f"{played}/start"))
    ok(host.api("POST", f"{played}/resign"))
    ok(friend.api("PATCH", "/me", email=address, password=PASSWORD))
    web.post(inbox.wait(address).path("/confirm/"))
    room = open_room(host)
    host.submit(f"{room}/invitations", player=friend.id)
    link = inbox.wait(address).path(room)
    assert friend.page(link).headers["location"] == room
    if has_account:
        assert web.get(link).headers["location"] == f"/signin?then={room}"
    else:
        assert "This invitation is for <bdi>Friend</bdi>" in web.get(link).text
