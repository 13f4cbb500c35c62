"""Figures on the pages of stories."""

from datetime import timedelta
from math import inf

from django import template
from django.utils.html import format_html
from django.utils.translation import gettext as _

register = template.Library()


@register.filter
def movement(share: float) -> str:
    """A change of an index, as a stock table prints it."""
    if abs(share) < 0.005:
        return format_html('<span class="muted">{}</span>', _("level"))
    tone, arrow = ("good", "▲") if share > 0 else ("bad", "▼")
    return format_html(
        '<span class="{}">{} {}</span>', tone, arrow, _("back") if share == inf else f"{abs(share):,.0%}"
    )


@register.filter
def lag(span: timedelta) -> str:
    """In its two largest units, and never less than a minute."""
    hours, minutes = divmod(max(round(span.total_seconds() / 60), 1), 60)
    days, hours = divmod(hours, 24)
    parts = [(days, _("d")), (hours, _("h"))] if days else [(hours, _("h")), (minutes, _("min"))]
    return " ".join(f"{count} {unit}" for count, unit in parts if count)
