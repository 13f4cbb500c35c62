"""Topics and queries on one time axis. Both are counted from the log, so a line goes on after its topic has ended."""

from collections.abc import Sequence
from dataclasses import dataclass
from datetime import UTC, datetime, timedelta
from typing import Any

import polars as pl
from django import forms
from django.utils.translation import gettext_lazy as _

from detection.text.analyser import normalise_query, tidy
from portal.activity.models import Channel, Click
from portal.activity.models.log import LONGEST_QUERY
from portal.articles.models import Event
from portal.base.frames import Epoch, read_frame
from portal.base.times import parse_duration
from portal.editor.charts.axes import local
from portal.editor.fields import TopicsField
from portal.mining.models import Topic
from portal.mining.ranges import query_series
from portal.mining.reading import ShownTopic, topic_at

MOST = 5
_STEPS = {"6h": "15m", "24h": "1h", "3d": "1h", "7d": "3h", "31d": "12h"}


class _Queries(forms.Field):
    widget = forms.MultipleHiddenInput

    def to_python(self, value: Any) -> list[str]:
        spellings = {normalise_query(typed): tidy(typed) for typed in value or ()}
        if any(len(query) > LONGEST_QUERY for query in spellings):
            raise forms.ValidationError(_("A query has at most %(most)d characters.") % {"most": LONGEST_QUERY})
        return [spelling for normal, spelling in spellings.items() if normal]


class CompareForm(forms.Form):
    topic = TopicsField(most=MOST + 1)
    query = _Queries(required=False)
    span = forms.ChoiceField(
        label=_("Span"),
        required=False,
        choices=[
            ("6h", _("6 hours")),
            ("24h", _("A day")),
            ("", _("3 days")),
            ("7d", _("A week")),
            ("31d", _("A month")),
        ],
    )

    def steps(self, end: datetime) -> list[datetime]:
        """Whole steps back from `end`, so that the last is not cut short."""
        span = self.cleaned_data.get("span") or "3d"
        step = parse_duration(_STEPS[span])
        return [end.astimezone(UTC) - n * step for n in range(parse_duration(span) // step, -1, -1)]


@dataclass(frozen=True)
class Compared:
    label: str
    topic: int | None  # else `query`
    query: str
    series: list[int]
    edges: Sequence[datetime]

    @property
    def peak(self) -> int:
        return max(self.series)

    @property
    def peak_time(self) -> datetime | None:
        return local(self.edges[self.series.index(self.peak)].timestamp()) if self.peak else None


def shown_topics(topics: Sequence[Topic], moment: datetime | None) -> list[ShownTopic]:
    """Each as it stood at `moment` or, if it had not begun, as it last did."""
    return [shown for topic in topics if (shown := topic_at(topic, moment) or topic_at(topic))]


def compare(
    topics: Sequence[ShownTopic], queries: Sequence[str], edges: Sequence[datetime], event: Event | None
) -> list[Compared]:
    lines = [Compared(topic.title, topic.id, "", _readers(topic, edges), edges) for topic in topics]
    asked = query_series(queries, edges, event) if queries else []
    return lines + [
        Compared(f"“{query}”", None, query, series, edges) for query, series in zip(queries, asked, strict=True)
    ]


def _readers(topic: ShownTopic, edges: Sequence[datetime]) -> list[int]:
    articles = [support.article.pk for support in topic.articles]
    clicks = Click.objects.filter(article__in=articles, time__gte=edges[0], time__lt=edges[-1])
    demand = clicks.exclude(channel=Channel.TRENDING).annotate(seconds=Epoch("time"))
    step = (pl.col("seconds") - edges[0].timestamp()) // ((edges[1] - edges[0]) / timedelta(seconds=1))
    frame = read_frame(demand, {"seconds": pl.Float64, "reader": pl.Int64})
    counts = dict(frame.group_by(step.cast(pl.Int64)).agg(pl.col("reader").n_unique()).iter_rows())
    return [counts.get(n, 0) for n in range(len(edges) - 1)]
