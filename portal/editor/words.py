"""What the pages call things that are stored as keys."""

from dataclasses import dataclass
from datetime import timedelta
from typing import Any

from django.utils.translation import gettext, ngettext
from django.utils.translation import gettext_lazy as _

from detection.topics.signals import MISSES, SIGNALS

STAGES = {
    "birth": _("Birth"),
    "growth": _("Growth"),
    "maturity": _("Maturity"),
    "decline": _("Decline"),
    "disappearance": _("Disappearance"),
}
RISING, FADING = ("birth", "growth"), ("decline", "disappearance")


def span_in_words(span: timedelta) -> str:
    """Rounded to the unit that people would use. A day is 24 hours."""
    minutes = round(span / timedelta(minutes=1))
    if minutes < 120 and minutes != 60:
        return ngettext("%d minute", "%d minutes", minutes) % minutes
    hours, days = round(minutes / 60), round(minutes / 1440)
    return ngettext("%d hour", "%d hours", hours) % hours if hours <= 48 else ngettext("%d day", "%d days", days) % days


def period_in_words(span: timedelta) -> str:
    """To follow "each" or "the last"."""
    return {timedelta(hours=1): gettext("hour"), timedelta(days=1): gettext("day")}.get(span) or span_in_words(span)


def miss_reason(key: str) -> str:
    return gettext(MISSES.get(key, key))


@dataclass(frozen=True)
class Reason:
    """One signal of a topic, ready to read."""

    label: str
    meaning: str
    figure: str
    share: float | None


def reasons(signals: list[dict[str, Any]]) -> list[Reason]:
    formats = {"share": "{:.0%}", "count": "{:,.0f}", "ratio": "{:,.1f}×"}
    known = [(SIGNALS[signal["name"]], signal["value"]) for signal in signals if signal["name"] in SIGNALS]
    return [
        Reason(
            gettext(signal.label),
            gettext(signal.meaning),
            formats[signal.kind].format(value),
            value if signal.kind == "share" else None,
        )
        for signal, value in known
    ]
