"""One run, sorted into the desk's panels."""

from dataclasses import dataclass
from datetime import datetime, timedelta
from functools import cached_property

from django import forms
from django.db.models import Q
from django.utils.translation import gettext_lazy as _

from detection.coverage.verdicts import Verdict
from portal.base.times import parse_duration
from portal.coverage.balance import Ledger, Subject, ledger_of
from portal.editor.choosing import TopicFilter, panel
from portal.editor.desk.changes import Change, changes_since
from portal.editor.history import Entry, entries
from portal.editor.unmet import Gap, gaps_of
from portal.mining.models import Curation, Run
from portal.mining.reading import ShownTopic

FIRST_LOOK = timedelta(hours=24)  # how far back changes go for an editor who has not looked before
_SUBJECTS = 20


class SinceForm(forms.Form):
    since = forms.ChoiceField(
        label=_("Changes since"),
        required=False,
        choices=[
            ("", _("My last look")),
            ("1h", _("An hour before")),
            ("6h", _("6 hours before")),
            ("24h", _("A day before")),
            ("7d", _("A week before")),
        ],
    )

    def chosen(self) -> timedelta | None:
        return parse_duration(self.cleaned_data["since"]) if self.is_valid() and self.cleaned_data["since"] else None


@dataclass(frozen=True)
class Row:
    topic: ShownTopic

    @cached_property
    def _ours(self) -> list[datetime]:
        articles = (support.article for support in self.topic.articles)
        return [one.published for one in articles if not one.source or one.source.ours]

    @property
    def ours(self) -> int:
        return len(self._ours)

    @property
    def latest(self) -> datetime:
        return max(self._ours)

    @property
    def of_peak(self) -> float:
        """Its last step's readers against those of its best."""
        history = self.topic.finding.history
        return history[-1] / (max(history) or 1)


class Board:
    def __init__(self, run: Run, chooser: TopicFilter, since: datetime) -> None:
        self.run, self._chooser, self._since = run, chooser, since
        self.topics = chooser.topics()
        self.gaps = gaps_of(run)
        self.pinned, self.rising, self.steady, self.fading = (
            [Row(topic) for topic in self.topics if panel(topic) == name]
            for name in ("pinned", "rising", "steady", "fading")
        )
        # The biggest story of the day has often peaked by the morning meeting, and must not be a small line then.
        first = next((topic for topic in self.topics if not topic.pinned), None)
        self.leading = [Row(first)] if first and panel(first) != "rising" else []
        self.steady = [row for row in self.steady if row.topic is not first]
        self.unassigned = sum(not gap.assignment for gap in self.gaps)
        edges = run.data["history_edges"]
        self.step, self.reach = (timedelta(seconds=edges[-1] - edges[start]) for start in (-2, 0))

    @property
    def growth(self) -> float | None:
        """Of the window's readers over those of the window before."""
        before = self.run.data["readers_before"]
        return self.run.data["readers"] / before - 1 if before else None

    @cached_property
    def _ledger(self) -> Ledger | None:
        scope = self._chooser.scope
        run = Run.objects.on_show("coverage", scope.event, scope.moment)
        return ledger_of(run, _SUBJECTS, scope.moment) if run and self.run.as_of - run.as_of < run.window else None

    @cached_property
    def undercovered(self) -> list[Subject]:
        """What others have and we do not, and what we have too little of while it lasts. Searches are in `gaps`."""
        flagged = self._ledger.flagged(Verdict.MISSED) + self._ledger.flagged(Verdict.THIN) if self._ledger else []
        return [
            subject
            for subject in flagged
            if (
                self._chooser.admits(subject.topic) and panel(subject.topic) != "fading"
                if subject.topic
                else not subject.queries and not self._chooser.narrows
            )
        ]

    @cached_property
    def wanted(self) -> list[tuple[Gap, list[str]]]:
        """Each with the names of the other sources that have it."""
        subjects = self._ledger.subjects if self._ledger else []
        rivals = {query: subject.rivals for subject in subjects for query in subject.queries}
        return [(gap, rivals.get(gap.title, [])) for gap in self.gaps]

    @cached_property
    def earlier(self) -> Run | None:
        """The run that was on show at the last look or, if there was none yet, the first after it."""
        runs = Run.objects.done("topics").filter(event=self.run.event_id, method=self.run.method, overridden=False)
        then = runs.filter(as_of__lte=min(self._since, self.run.as_of)).order_by("-as_of").first()
        return then or runs.filter(as_of__lt=self.run.as_of).order_by("as_of").first()

    @cached_property
    def changes(self) -> list[Change]:
        if not self.earlier:
            return []
        return changes_since(self.earlier, self.run, self.topics, self.gaps, self._chooser.admits)

    @cached_property
    def decisions(self) -> list[Entry]:
        """The newsroom's own latest, over the same time and in the same scope."""
        in_scope = Q(topic=None) | Q(topic__event=self.run.event_id)
        made = Curation.objects.filter(in_scope, undone=None, made__gte=self._since)
        until = self._chooser.scope.moment
        return entries((made.filter(made__lte=until) if until else made)[:3])
