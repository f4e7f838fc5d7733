"""The web application without a socket or background jobs, for browsers that keep their cookies."""

import httpx

from app.bootstrap import build_app
from tests.support.accounts import PASSWORD
from tests.support.notifications import SITE_URL


class Site:
    def __init__(self, ctx):
        self.ctx, self.app = ctx, build_app(ctx)

    def browser(self):
        transport = httpx.ASGITransport(self.app)
        return httpx.AsyncClient(transport=transport, base_url=SITE_URL, headers={"accept-encoding": "identity"})

    async def signed_in(self, user):
        browser = self.browser()
        await submit(browser, "/signin", name=user.name, password=PASSWORD)
        return browser


async def submit(browser, path, **form):
    """Gives the path to which the form leads."""
    response = await browser.post(path, data=form)
    assert response.status_code == 303, response.text
    return response.headers["location"]
