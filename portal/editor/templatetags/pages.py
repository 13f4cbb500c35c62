"""Small parts that many pages share."""

from datetime import datetime
from typing import Any

from django import template
from django.contrib.humanize.templatetags.humanize import naturaltime
from django.urls import NoReverseMatch, reverse
from django.utils import timezone
from django.utils.formats import date_format
from django.utils.html import format_html
from django.utils.translation import gettext as _

from portal.base.times import format_duration
from portal.editor.channels import pushed
from portal.editor.menu import MENU
from portal.editor.words import STAGES

register = template.Library()
register.filter("span", format_duration)
register.filter(pushed)


@register.filter
def when(moment: datetime | None) -> str:
    """A time in the viewer's zone, with its year unless that is this one."""
    if not moment:
        return ""
    here = timezone.localtime(moment)
    written = date_format(here, "j M, H:i" if here.year == timezone.localtime().year else "j M Y, H:i")
    return format_html('<time datetime="{}" data-local>{}</time>', here.isoformat(timespec="seconds"), written)


@register.filter
def ago(moment: datetime | None) -> str:
    if not moment:
        return ""
    return format_html('<time datetime="{}">{}</time>', moment.isoformat(timespec="seconds"), naturaltime(moment))


@register.filter
def percent(share: float) -> str:
    return f"{share:.0%}"


@register.simple_tag
def stage_badge(stage: str | None, likely_hot: bool = False) -> str:
    badge = format_html('<span class="badge {}">{}</span>', stage, STAGES[stage]) if stage in STAGES else ""
    return format_html('{} <span class="badge bad">{}</span>', badge, _("Likely to be hot")) if likely_hot else badge


@register.inclusion_tag("editor/parts/navigation.html", takes_context=True)
def navigation(context: template.Context) -> dict[str, Any]:
    groups = []
    for question, pages in MENU:
        links = []
        for label, name in pages:
            try:
                path = reverse(f"editor:{name}")
            except NoReverseMatch:
                continue
            links.append((label, path, context["request"].path.startswith(path)))
        if links:
            groups.append((question, links))
    return {"groups": groups, "scope": context.get("scope")}
