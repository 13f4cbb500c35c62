"""What the pages call things that are stored as keys."""

from dataclasses import dataclass
from typing import Any

from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from detection.topics.signals import MISSES, SIGNALS

STAGES = {
    "birth": _("Birth"),
    "growth": _("Growth"),
    "maturity": _("Maturity"),
    "decline": _("Decline"),
    "disappearance": _("Disappearance"),
}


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
