"""The page on which a user sets up their notifications."""

from collections.abc import Awaitable
from datetime import time
from functools import partial
from typing import Annotated

from fastapi import APIRouter, Form
from pydantic import AfterValidator, BaseModel
from starlette.responses import Response

from app.domain.errors import Refusal
from app.domain.room import User
from app.services import errors
from app.services.errors import Forbidden
from app.services.notifications import mail_addresses, preferences, sending, subscriptions
from app.services.notifications.preferences import OPTIONAL_KINDS, Channel, Digest, NotificationKind, Preferences
from app.services.tokens import token_hash
from app.services.users import accounts
from app.web.errors import status_of
from app.web.forms import FormText
from app.web.i18n.durations import format_duration
from app.web.i18n.languages import LANGUAGES
from app.web.notifications import labels
from app.web.request_context import AdmittedRequest, RequestContext

router = APIRouter(prefix="/notices")

# Each claims to be those after it, too.
_BROWSERS = {
    "Edg": "Edge",
    "OPR": "Opera",
    "Samsung": "Samsung Internet",
    "Firefox": "Firefox",
    "Chrom": "Chrome",
    "Safari": "Safari",
}
_SYSTEMS = {
    "Android": "Android",
    "iPhone": "iPhone",
    "iPad": "iPad",
    "Windows": "Windows",
    "Mac": "Mac",
    "CrOS": "ChromeOS",
    "Linux": "Linux",
}


def _offered(language: str) -> str:
    if language not in LANGUAGES:
        raise ValueError
    return language


class TimesForm(BaseModel):
    language: Annotated[str, AfterValidator(_offered)]
    zone: str
    quiet: bool = False
    quiet_from: time
    quiet_until: time
    wake: bool = False
    digest: Digest = Digest.NONE
    digest_at: time = time(18)

    def preferences(self) -> Preferences:
        fields = self.model_dump()
        fields.update((name, at.hour * 60 + at.minute) for name, at in self if isinstance(at, time))
        return Preferences(**fields)


@router.get("")
async def show(visitor: AdmittedRequest, done: str = "") -> Response:
    return await _page(visitor, done=done)


@router.post("/address")
async def change_address(
    visitor: AdmittedRequest, email: FormText = "", password: FormText = "", zone: FormText = ""
) -> Response:
    user, language = _user(visitor), visitor.voice.language
    change = accounts.change_email(visitor.site, user, email, password, visitor.address, language, zone)
    return await _attempt(visitor, "mail", "address", change, email=email)


@router.post("/subscription")
async def subscribe(
    visitor: AdmittedRequest, endpoint: FormText, p256dh: FormText, auth: FormText, zone: FormText = ""
) -> Response:
    browser, label = (
        subscriptions.Subscription(endpoint, p256dh, auth),
        _browser_label(visitor.connection.headers.get("user-agent", "")),
    )
    adding = subscriptions.subscribe(
        visitor.site, _user(visitor), visitor.token, browser, label, visitor.voice.language, zone
    )
    return await _attempt(visitor, "push", "saved", adding)


@router.post("/subscription/renewed")
async def renew(visitor: AdmittedRequest, endpoint: FormText, p256dh: FormText, auth: FormText) -> Response:
    await subscriptions.renew(
        visitor.site, _user(visitor), visitor.token, subscriptions.Subscription(endpoint, p256dh, auth)
    )
    return Response(status_code=204)


@router.post("/webhook")
async def change_webhook(
    visitor: AdmittedRequest,
    form: Annotated[subscriptions.WebhookFormat, Form()],
    url: FormText = "",
    zone: FormText = "",
) -> Response:
    change = subscriptions.set_webhook(visitor.site, _user(visitor), form, url, visitor.voice.language, zone)
    return await _attempt(visitor, "webhook", "saved", change, url=url, form=form)


@router.post("/times")
async def choose_times(visitor: AdmittedRequest, form: Annotated[TimesForm, Form()]) -> Response:
    chosen = form.preferences()
    return await _attempt(
        visitor, "times", "saved", preferences.set_times(visitor.site, _user(visitor), chosen), times=chosen
    )


@router.post("/{channel}/kinds")
async def choose_kinds(
    visitor: AdmittedRequest, channel: Channel, kinds: Annotated[list[NotificationKind], Form(default_factory=list)]
) -> Response:
    return await _attempt(
        visitor, channel, "saved", preferences.set_kinds(visitor.site, _user(visitor), channel, kinds)
    )


@router.post("/{channel}/remove")
async def remove(visitor: AdmittedRequest, channel: Channel, receiver: FormText) -> Response:
    return await _attempt(
        visitor, channel, "removed", preferences.remove_receiver(visitor.site, _user(visitor), channel, receiver)
    )


@router.post("/{channel}/test")
async def send_test(visitor: AdmittedRequest, channel: Channel) -> Response:
    return await _attempt(visitor, channel, "tested", sending.send_test(visitor.site, _user(visitor), channel))


def _user(visitor: RequestContext) -> User:
    if visitor.user is None:
        raise Forbidden(errors.CommonReason.NAME_NEEDED)
    return visitor.user


async def _attempt(
    visitor: RequestContext, section: str, what: str, action: Awaitable[None], **typed: object
) -> Response:
    try:
        await action
    except Refusal as refusal:
        return await _page(visitor, status_of(refusal), problems={section: visitor.voice.refusal(refusal)}, typed=typed)
    return visitor.redirect(f"/notices?done={section}-{what}#{section}")


async def _page(visitor: RequestContext, status: int = 200, **outcome: object) -> Response:
    site, user, voice = visitor.site, visitor.user, visitor.voice
    if user is None:
        return visitor.page("notifications/name_required.html")
    chosen, unsent = await preferences.get(site, user), await mail_addresses.confirmation_failure(site, user)
    times = chosen.preferences or Preferences(voice.language)
    delay = round(site.settings.notice_delay_seconds)
    context = {
        "chosen": {channel.value: chosen.of(channel) for channel in Channel},
        "failures": {each.id: voice.refusal(why) for each in chosen.receivers if (why := preferences.failure_of(each))},
        "addresses": await mail_addresses.get(site, user),
        "unsent": voice.refusal(unsent) if unsent else "",
        "mail_is_on": site.post.mail_is_on,
        "push_key": await subscriptions.public_key(site),
        "session": token_hash(visitor.token),
        "kinds": {kind: voice.gettext(labels.KINDS[kind]) for kind in OPTIONAL_KINDS},
        "times": times,
        "zone_known": chosen.preferences is not None,
        "zones": preferences.zones(),
        "delay": format_duration(voice, delay) if delay else "",
        "moment": partial(labels.format_local_time, voice, zone=times.zone),
        "host_of": subscriptions.host_of,
    }
    return visitor.page(
        "notifications/settings.html", status, **context | {"done": "", "problems": {}, "typed": {}} | outcome
    )


def _browser_label(user_agent: str) -> str:
    found = (next((name for sign, name in names.items() if sign in user_agent), "") for names in (_BROWSERS, _SYSTEMS))
    return " · ".join(filter(None, found))
