"""Charts for templates. Each has a text alternative."""

from collections.abc import Sequence
from itertools import pairwise

from django import template
from django.template.loader import render_to_string
from django.utils.html import format_html
from django.utils.translation import gettext as _

from portal.editor.charts.shapes import trace
from portal.editor.charts.time import Line, StageChange, TimeChart
from portal.mining.models import Run

register = template.Library()


@register.simple_tag
def sparkline(values: Sequence[float], tone: str = "") -> str:
    """`tone` is a stage or a class from `line-0` to `line-7`."""
    if not values:
        return ""
    shape = trace([100 * n / max(len(values) - 1, 1) for n in range(len(values))], values, max(values))
    figures = {"first": values[0], "peak": max(values), "latest": values[-1]}
    return format_html(
        '<svg class="sparkline {}" viewBox="0 0 100 100" preserveAspectRatio="none" role="img" aria-label="{}">'
        '<path class="area" d="{}"/><path class="stroke" d="{}"/></svg>',
        tone,
        _("Trend: first %(first)s, highest %(peak)s, latest %(latest)s")
        % {name: f"{round(value, 2):g}" for name, value in figures.items()},
        shape.area,
        shape.line,
    )


@register.filter
def evened(series: Sequence[float], run: Run) -> Sequence[float]:
    """A window's buckets, with the part that the first and last lack made up from their neighbours.

    Drawn as they are, every topic would seem to collapse at the start of each hour.
    """
    widths = [end - start for start, end in pairwise(run.data["edges"])]
    if len(series) < 3 or len(widths) < 3:
        return series
    first = series[0] + max(1 - widths[0] / widths[1], 0) * series[1]
    last = series[-1] + max(1 - widths[-1] / widths[-2], 0) * series[-2]
    return [round(first), *series[1:-1], round(last)]


@register.simple_tag
def meter(value: float, most: float = 1, tone: str = "") -> str:
    """A bar to set beside a figure. The figure is its text alternative."""
    width = f"{100 * min(value / most, 1) if most else 0:.1f}"
    bar = '<svg class="meter {}" aria-hidden="true"><rect class="solid" width="{}%" height="100%"/></svg>'
    return format_html(bar, tone, width)


@register.simple_tag
def lines_chart(title: str, edges: Sequence[float], lines: Sequence[Line], changes: Sequence[StageChange] = ()) -> str:
    if len(edges) < 2 or not lines:
        return ""
    return render_to_string("editor/charts/time.html", {"chart": TimeChart(str(title), edges, lines, changes)})


@register.simple_tag
def attention_chart(
    title: str, edges: Sequence[float], values: Sequence[float], changes: Sequence[StageChange] = ()
) -> str:
    """One series over its stages, without the quiet time before it begins or a last step that has barely begun."""
    if len(edges) > 3 and 2 * (edges[-1] - edges[-2]) < edges[-2] - edges[-3]:
        edges, values = edges[:-1], values[:-1]
        changes = [(min(step, len(values) - 1), stage) for step, stage in changes]
    first = next((step for step, value in enumerate(values) if value), 0)
    skip = max(min(first - 2, len(values) - 12), 0)
    shifted = [(step - skip, stage) for step, stage in changes]
    return lines_chart(title, edges[skip:], [(title, values[skip:])], shifted)
