"""Small parts that many pages share."""

from datetime import datetime, timedelta
from typing import Any

from django import template
from django.urls import reverse
from django.utils import timezone
from django.utils.formats import date_format
from django.utils.html import format_html
from django.utils.timesince import timesince
from django.utils.translation import gettext as _

from portal.editor.channels import pushed
from portal.editor.menu import MENU
from portal.editor.words import STAGES, period_in_words, span_in_words

register = template.Library()
register.filter("span", span_in_words)
register.filter("period", period_in_words)
register.filter(pushed)


@register.filter
def when(moment: datetime | None, beside: datetime | None = None) -> str:
    """A time in the viewer's zone, without this year, and without its date if that is the date of `beside`."""
    if not moment:
        return ""
    here = timezone.localtime(moment)
    dated = _("j M, H:i") if here.year == timezone.localtime().year else _("j M Y, H:i")
    written = date_format(here, "H:i" if beside and timezone.localdate(beside) == here.date() else dated)
    return format_html('<time datetime="{}" data-local>{}</time>', here.isoformat(timespec="seconds"), written)


@register.filter
def ago(moment: datetime | None) -> str:
    if not moment:
        return ""
    recent = timezone.now() - moment < timedelta(minutes=1)
    written = _("just now") if recent else _("%(span)s ago") % {"span": timesince(moment, depth=1)}
    return format_html('<time datetime="{}">{}</time>', moment.isoformat(timespec="seconds"), written)


@register.filter
def percent(share: float) -> str:
    return f"{share:.0%}"


@register.filter
def signed_percent(change: float) -> str:
    return f"{change:+,.0%}".replace("-", "−")


@register.simple_tag
def stage_badge(stage: str | None, likely_hot: bool = False) -> str:
    badge = format_html('<span class="badge {}">{}</span>', stage, STAGES[stage]) if stage in STAGES else ""
    return format_html('{} <span class="badge bad">{}</span>', badge, _("Likely to be hot")) if likely_hot else badge


@register.simple_tag
def decision_url(action: str, **subjects: object) -> str:
    return reverse("editor:decide", args=[action], query={name: str(value) for name, value in subjects.items()})


@register.simple_tag
def decides(action: str, **subjects: object) -> str:
    """The attributes that make a button anywhere on a page send a decision."""
    return format_html('form="decide" formaction="{}"', decision_url(action, **subjects))


@register.inclusion_tag("editor/parts/marking.html")
def marking(topic: int, marks: dict[int, bool], article: int = 0) -> dict[str, Any]:
    """Right and wrong buttons. Pressing the one that is down takes the mark back."""
    buttons = [
        (label, sign, marks.get(article) is right, "" if marks.get(article) is right else right)
        for label, sign, right in ((_("Right"), "✓", True), (_("Wrong"), "✕", False))
    ]
    return {"topic": topic, "article": article, "buttons": buttons}


@register.inclusion_tag("editor/parts/navigation.html", takes_context=True)
def navigation(context: template.Context) -> dict[str, Any]:
    def link(label: Any, name: str) -> tuple[Any, str, bool]:
        path = reverse(f"editor:{name}")
        return label, path, context["request"].path.startswith(path)

    groups = [(question, [link(*page) for page in pages]) for question, pages in MENU]
    return {"groups": groups, "scope": context.get("scope")}
