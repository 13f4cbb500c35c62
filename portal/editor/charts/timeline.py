"""One lane for each topic on a shared time axis: when its articles came out, over when it was read."""

from collections.abc import Sequence
from dataclasses import dataclass
from datetime import timedelta
from itertools import pairwise

from django import forms
from django.utils.translation import gettext_lazy as _

from portal.base.times import parse_duration
from portal.editor.charts.axes import TimeAxis
from portal.editor.charts.shapes import Shape, trace
from portal.editor.folding import Digest, digest, fold
from portal.mining.models import Run
from portal.mining.reading import ShownTopic

REACH = 3  # windows; an older seed would squeeze today's news into a corner, so it waits at the edge
_MARGIN = 0.03
_CLOSEST = 1.25  # per cent of the axis; articles closer than this share a dot
_LISTED = 5


class SpanForm(forms.Form):
    span = forms.ChoiceField(
        label=_("Span"),
        required=False,
        choices=[
            ("", _("To fit")),
            ("6h", _("6 hours")),
            ("24h", _("A day")),
            ("7d", _("A week")),
            ("31d", _("A month")),
        ],
    )

    def chosen(self) -> timedelta | None:
        return parse_duration(self.cleaned_data["span"]) if self.is_valid() and self.cleaned_data["span"] else None


@dataclass(frozen=True)
class Dot:
    at: float
    title: str
    others: int


@dataclass(frozen=True)
class Lane:
    topic: ShownTopic
    seed: float | None  # none if it came out before the axis begins
    dots: list[Dot]
    earlier: int  # articles from before the axis begins
    first: float
    last: float
    attention: Shape | None
    digest: Digest


class Timeline:
    def __init__(self, run: Run, topics: Sequence[ShownTopic], span: timedelta | None) -> None:
        end, opening = run.as_of.timestamp(), (run.as_of - run.window).timestamp()
        if span:
            start = end - span.total_seconds()
        else:
            seeds = (topic.seed.article.published.timestamp() for topic in topics)
            start = min([opening, *(seed for seed in seeds if seed >= end - REACH * (end - opening))])
            start -= _MARGIN * (end - start)
        self._axis = TimeAxis(start, end)
        self.ticks = self._axis.ticks()
        self._places = [self._axis.place((left + right) / 2) for left, right in pairwise(run.data["history_edges"])]
        self.lanes = [self._lane(topic) for topic in topics]

    def _lane(self, topic: ShownTopic) -> Lane:
        dots: list[Dot] = []
        seed, earlier = None, 0
        for line in fold(topic):
            at = min(self._axis.place(line.support.article.published.timestamp()), 100)
            if at < 0:
                earlier += 1
            elif line.support.is_seed:
                seed = at
            elif dots and at - dots[-1].at < _CLOSEST:
                dots[-1] = Dot(dots[-1].at, dots[-1].title, dots[-1].others + 1)
            else:
                dots.append(Dot(at, line.support.title[:80], 0))
        marks = [dot.at for dot in dots] + ([] if seed is None else [seed]) + ([0] if earlier else [])
        return Lane(topic, seed, dots, earlier, min(marks), max(marks), self._attention(topic), digest(topic, _LISTED))

    def _attention(self, topic: ShownTopic) -> Shape | None:
        steps = [step for step in zip(self._places, topic.finding.history, strict=True) if step[0] >= 0]
        if len(steps) < 2:
            return None
        places, readers = zip(*steps, strict=True)
        return trace([*places, 100], [*readers, readers[-1]], max(readers))
