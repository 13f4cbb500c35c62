"""Getting alerts to mail, Slack and webhooks, through Apprise."""

from collections.abc import Iterable, Sequence
from datetime import datetime, timedelta
from urllib.parse import urlsplit

import apprise
import httpcore
from django.db.models import F
from django.utils.translation import gettext as _

from portal.alerts.models import Alert, Delivery, Destination
from portal.base.models.site import Site, entries
from portal.intake.connections import allowed_addresses

RETRIES = [timedelta(minutes=minutes) for minutes in (1, 5, 15, 60, 240)]

_ASSET = apprise.AppriseAsset(app_id="Groundswell", app_desc="Groundswell", image_url_mask="", http_redirects=False)
_WEBHOOKS = {"http": "json", "https": "jsons"}
_SCHEMES = ("mailto", "mailtos", "slack", "json", "jsons")
# Slack reads <…> and @name as links and mentions, and Apprise lets them through.
_INERT_IN_SLACK = str.maketrans("<>@", "‹›＠")


class NotSent(Exception):
    pass


def service_at(address: str) -> apprise.NotifyBase:
    """Raises NotSent unless `address` is one of mail, Slack or a webhook."""
    scheme, separator, rest = address.strip().partition("://")
    scheme, is_slack = scheme.lower(), rest.startswith("hooks.slack.com/")
    if scheme in _WEBHOOKS and not is_slack:  # Apprise passes on only the parameters that begin with a hyphen
        place, _mark, query = rest.partition("?")
        scheme, rest = _WEBHOOKS[scheme], f"{place}?{'&'.join(f'-{pair}' for pair in query.split('&') if pair)}"
    known = scheme in _SCHEMES or is_slack
    service = apprise.Apprise.instantiate(scheme + separator + rest, asset=_ASSET) if known else None
    if service is None:
        raise NotSent(_("This is not a complete mailto://, mailtos://, Slack or https:// address."))
    return service


def send(destination: Destination, title: str, body: str) -> None:
    """Raises NotSent with the cause."""
    service = service_at(destination.address)
    scheme = urlsplit(service.url()).scheme
    if scheme in _WEBHOOKS.values():
        try:
            allowed_addresses(service.host.strip("[]").lower(), entries(Site.load().private_hosts))
        except httpcore.ConnectError as error:
            raise NotSent(f"{service.host}: {error}") from None
    elif scheme == "slack":
        title, body = title.translate(_INERT_IN_SLACK), body.translate(_INERT_IN_SLACK)
    with apprise.LogCapture(level=apprise.logging.WARNING, fmt="%(message)s") as complaints:
        if not apprise.Apprise(service).notify(title=title, body=body, body_format=apprise.NotifyFormat.TEXT):
            raise NotSent(complaints.getvalue().strip() or _("It was refused."))


def deliver_due(now: datetime) -> None:
    """Send each destination its waiting alerts as one message, and a digest as one of its own."""
    for destination in Destination.objects.filter(deliveries__due__lte=now).distinct():
        waiting = destination.deliveries.filter(due__lte=now).select_related("alert").order_by("pk")
        for digest in waiting.filter(alert__kind=Alert.Kind.DIGEST):
            _deliver(destination, [digest], now)
        if not destination.is_quiet(now):
            _deliver(destination, waiting.exclude(alert__kind=Alert.Kind.DIGEST), now)


def _deliver(destination: Destination, waiting: Iterable[Delivery], now: datetime) -> None:
    # Claimed before it is sent: a worker that dies in between loses one message, where the other order would repeat it.
    claim = {"due": None, "attempts": F("attempts") + 1, "error": _("Interrupted while it was being sent.")}
    claimed = [one for one in waiting if Delivery.objects.filter(pk=one.pk, due=one.due).update(**claim)]
    if not claimed:
        return
    try:
        send(destination, *_message([delivery.alert for delivery in claimed]))
    except NotSent as error:
        for delivery in claimed:
            due = now + RETRIES[delivery.attempts] if delivery.attempts < len(RETRIES) else None
            Delivery.objects.filter(pk=delivery.pk).update(due=due, error=str(error))
    else:
        Delivery.objects.filter(pk__in=[delivery.pk for delivery in claimed]).update(sent=now, error="")


def _message(alerts: Sequence[Alert]) -> tuple[str, str]:
    if len(alerts) == 1:
        return str(alerts[0]), alerts[0].body
    return _("%(count)d alerts") % {"count": len(alerts)}, "\n\n".join(f"{alert}\n{alert.body}" for alert in alerts)
