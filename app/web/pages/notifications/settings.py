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
from app.services.users import accounts, devices
from app.web.deferred_route import DeferredRoute
from app.web.errors import status_of
from app.web.forms import FormText, Unchanged
from app.web.i18n.durations import format_duration
from app.web.i18n.languages import LANGUAGES
from app.web.notifications import labels
from app.web.request_context import AdmittedRequest, RequestContext

router = APIRouter(prefix="/notices", route_class=DeferredRoute)

# The order matters: a browser's User-Agent may also name the browsers listed after it.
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


def _validate_language(language: str) -> str:
    if language not in LANGUAGES:
        raise ValueError
    return language


class TimesForm(BaseModel):
    language: Annotated[str, AfterValidator(_validate_language)]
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
async def show(request_ctx: AdmittedRequest, done: str = "") -> Response:
    return await _page(request_ctx, done=done)


@router.post("/address")
async def change_address(
    request_ctx: AdmittedRequest, email: FormText = "", password: FormText = "", zone: FormText = ""
) -> Response:
    user, language = _require_user(request_ctx), request_ctx.renderer.language
    change = accounts.change_email(request_ctx.app, user, email, password, request_ctx.ip, language, zone)
    return await _apply_change(request_ctx, "mail", "address", change, email=email)


@router.post("/subscription")
async def subscribe(
    request_ctx: AdmittedRequest, endpoint: FormText, p256dh: FormText, auth: FormText, zone: FormText = ""
) -> Response:
    browser, label = (
        subscriptions.Subscription(endpoint, p256dh, auth),
        _browser_label(request_ctx.connection.headers.get("user-agent", "")),
    )
    adding = subscriptions.subscribe(
        request_ctx.app,
        _require_user(request_ctx),
        request_ctx.token,
        browser,
        label,
        request_ctx.renderer.language,
        zone,
    )
    return await _apply_change(request_ctx, "push", "saved", adding)


@router.post("/subscription/renewed")
async def renew(request_ctx: AdmittedRequest, endpoint: FormText, p256dh: FormText, auth: FormText) -> Response:
    await subscriptions.renew(
        request_ctx.app,
        _require_user(request_ctx),
        request_ctx.token,
        subscriptions.Subscription(endpoint, p256dh, auth),
    )
    return Response(status_code=204)


@router.post("/webhook")
async def change_webhook(
    request_ctx: AdmittedRequest,
    form: Annotated[subscriptions.WebhookFormat, Form()],
    url: FormText = "",
    zone: FormText = "",
) -> Response:
    change = subscriptions.set_webhook(
        request_ctx.app, _require_user(request_ctx), form, url, request_ctx.renderer.language, zone
    )
    return await _apply_change(request_ctx, "webhook", "saved", change, url=url, form=form)


@router.post("/times")
async def choose_times(
    request_ctx: AdmittedRequest, form: Annotated[TimesForm, Form()], unchanged: Unchanged
) -> Response:
    chosen = form.preferences()
    if stored := (await preferences.get(request_ctx.app, _require_user(request_ctx))).preferences:
        chosen = chosen._replace(**unchanged.of(stored._asdict()))
    return await _apply_change(
        request_ctx,
        "times",
        "saved",
        preferences.set_times(request_ctx.app, _require_user(request_ctx), chosen),
        times=chosen,
    )


@router.post("/{channel}/kinds")
async def choose_kinds(
    request_ctx: AdmittedRequest,
    channel: Channel,
    kinds: Annotated[list[NotificationKind], Form(default_factory=list)],
    unchanged: Unchanged,
) -> Response:
    if receivers := (await preferences.get(request_ctx.app, _require_user(request_ctx))).of(channel):
        kinds = unchanged.ticks("kinds", kinds, preferences.kinds_of(receivers))
    return await _apply_change(
        request_ctx,
        channel,
        "saved",
        preferences.set_kinds(request_ctx.app, _require_user(request_ctx), channel, kinds),
    )


@router.post("/{channel}/remove")
async def remove(request_ctx: AdmittedRequest, channel: Channel, receiver: FormText) -> Response:
    return await _apply_change(
        request_ctx,
        channel,
        "removed",
        preferences.remove_receiver(request_ctx.app, _require_user(request_ctx), channel, receiver),
    )


@router.post("/{channel}/test")
async def send_test(request_ctx: AdmittedRequest, channel: Channel) -> Response:
    return await _apply_change(
        request_ctx, channel, "tested", sending.send_test(request_ctx.app, _require_user(request_ctx), channel)
    )


def _require_user(request_ctx: RequestContext) -> User:
    if request_ctx.user is None:
        raise Forbidden(errors.CommonReason.NAME_NEEDED)
    return request_ctx.user


async def _apply_change(
    request_ctx: RequestContext, section: str, outcome: str, action: Awaitable[None], **typed: object
) -> Response:
    try:
        await action
    except Refusal as refusal:
        return await _page(
            request_ctx, status_of(refusal), problems={section: request_ctx.renderer.refusal(refusal)}, typed=typed
        )
    return request_ctx.redirect(f"/notices?done={section}-{outcome}#{section}")


async def _page(request_ctx: RequestContext, status: int = 200, **outcome: object) -> Response:
    ctx, user, renderer = request_ctx.app, request_ctx.user, request_ctx.renderer
    if user is None:
        return request_ctx.page("notifications/name_required.html")
    chosen, unsent = await preferences.get(ctx, user), await mail_addresses.confirmation_failure(ctx, user)
    times = chosen.preferences or Preferences(renderer.language)
    delay = round(ctx.settings.notice_delay_seconds)
    context = {
        "receivers_by_channel": {channel.value: chosen.of(channel) for channel in Channel},
        "kinds_by_channel": {channel.value: preferences.kinds_of(chosen.of(channel)) for channel in Channel},
        "channels_in_use": chosen.channels_in_use,
        "failures": {
            each.id: renderer.refusal(failure) for each in chosen.receivers if (failure := preferences.failure_of(each))
        },
        "addresses": await mail_addresses.get(ctx, user),
        "confirmation_failure": renderer.refusal(unsent) if unsent else "",
        "borrowing": await devices.borrowing_of(ctx, user),
        "mail_is_on": ctx.transports.mail_enabled,
        "push_key": await subscriptions.public_key(ctx),
        "session": token_hash(request_ctx.token),
        "kinds": {kind: renderer.gettext(labels.KINDS[kind]) for kind in OPTIONAL_KINDS},
        "times": times,
        "zone_known": chosen.preferences is not None,
        "zones": preferences.zones(),
        "delay": format_duration(renderer, delay) if delay else "",
        "local_time": partial(labels.format_local_time, renderer, zone=times.zone),
        "host_of": subscriptions.host_of,
    }
    return request_ctx.page(
        "notifications/settings.html", status, **context | {"done": "", "problems": {}, "typed": {}} | outcome
    )


def _browser_label(user_agent: str) -> str:
    found = (
        next((name for marker, name in names.items() if marker in user_agent), "") for names in (_BROWSERS, _SYSTEMS)
    )
    return " · ".join(filter(None, found))
