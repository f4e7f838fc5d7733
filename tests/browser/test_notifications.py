"""The notice settings, pushes and installing, in a browser. It has no push service, so subscribing is stood in for."""

import json

import pytest
from playwright.sync_api import expect

from tests.browser.test_access import LOOKS, faults_of
from tests.support.chromium import PLAIN_HTTP_HOST
from tests.support.receivers import PushKeys

SUBSCRIBE = """PushManager.prototype.subscribe = async (options) => {
  if (options.applicationServerKey.length !== 65) throw new Error("not a key");
  return { toJSON: () => (%s) };
};"""
SHOWN = """async () => {
  const registration = await navigator.serviceWorker.ready;
  for (;;) {
    const [shown] = await registration.getNotifications();
    if (shown) return [shown.title, shown.body, shown.data, (await fetch(shown.icon)).ok];
    await new Promise(requestAnimationFrame);
  }
}"""


def settings_of_a_guest(page, url):
    page.goto(url)
    page.locator(".new-room [name=name]").fill("Ada")
    page.locator(".new-room .button").click()
    page.wait_for_url("**/rooms/*")
    page.goto(url + "/notices")


@LOOKS
@pytest.mark.slow
def test_a_guest_sets_a_webhook_and_quiet_hours(server, new_page, look):
    page = new_page(timezone_id="Europe/Rome", **look)
    settings_of_a_guest(page, server.url.replace("127.0.0.1", PLAIN_HTTP_HOST))
    expect(page.locator("[data-push=insecure]")).to_be_visible()
    page.locator("[name=url]").fill("https://ntfy.example.org/topic")
    page.locator("#webhook button").click()
    expect(page.locator("#webhook .receiver")).to_contain_text("ntfy · ntfy.example.org")
    expect(page.locator("select[name=zone]")).to_have_value("Europe/Rome")
    page.locator("[name=quiet]").check()
    page.locator("[name=quiet_from]").fill("23:30")
    page.locator("#times .primary").click()
    expect(page.locator("#times .done")).to_be_visible()
    expect(page.locator("[name=quiet_from]")).to_have_value("23:30")
    assert faults_of(page) == []


@pytest.mark.slow
def test_the_site_can_be_installed_and_its_worker_shows_a_push(server, new_page):
    page, keys = new_page(permissions=["notifications"]), PushKeys()
    subscription = {"endpoint": "https://push.example.org/1", "keys": {"p256dh": keys.p256dh, "auth": keys.auth}}
    page.add_init_script(SUBSCRIBE % json.dumps(subscription))
    settings_of_a_guest(page, server.url)
    tools = page.context.new_cdp_session(page)
    assert {each["errorId"] for each in tools.send("Page.getInstallabilityErrors")["installabilityErrors"]} <= {
        "in-incognito"
    }
    assert json.loads(tools.send("Page.getAppManifest")["data"])["display"] == "standalone"

    workers = []
    tools.on("ServiceWorker.workerRegistrationUpdated", lambda event: workers.extend(event["registrations"]))
    tools.send("ServiceWorker.enable")
    page.get_by_role("button", name="Turn on for this browser").click()
    expect(page.locator("#push .receiver")).to_contain_text("(this one)")
    message = {"title": "Your turn", "body": "Play!", "url": "https://murano.example.org/rooms/abc", "tag": "abc"}
    push = {"origin": server.url, "registrationId": workers[-1]["registrationId"], "data": json.dumps(message)}
    tools.send("ServiceWorker.deliverPushMessage", push)
    assert page.wait_for_function(SHOWN).json_value() == ["Your turn", "Play!", "/rooms/abc", True]
