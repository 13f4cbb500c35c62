"""What an editor's buttons can ask for, and what each answers."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

from django import forms
from django.db import transaction
from django.db.models import Q
from django.http import QueryDict
from django.utils.functional import Promise
from django.utils.translation import gettext_lazy as _

from portal.articles.models import Article
from portal.editor.fields import TopicsField
from portal.mining import curation
from portal.mining.models import Curation, Topic

Kind = Curation.Kind

MERGEABLE = 60
_NO_TOPIC = dict.fromkeys(["required", "invalid_choice"], _("Choose a topic that still exists."))
_NO_ARTICLE = dict.fromkeys(["required", "invalid_choice"], _("Choose an article that still exists."))
_NO_DECISION = dict.fromkeys(["required", "invalid_choice"], _("That decision is no longer on record."))


class _Several(forms.TypedMultipleChoiceField):
    def valid_value(self, value: str) -> bool:
        return "\0" not in value


class Subjects(forms.Form):
    """All that a decision can be about. Each action keeps the fields that it takes."""

    topic = forms.ModelChoiceField(Topic.objects.filter(overridden=False), error_messages=_NO_TOPIC)
    others = TopicsField(most=MERGEABLE)
    article = forms.ModelChoiceField(Article.objects.all(), error_messages=_NO_ARTICLE)
    decision = forms.ModelChoiceField(Curation.objects.all(), error_messages=_NO_DECISION)
    articles = _Several(coerce=int, required=False)
    queries = _Several(required=False)
    text = forms.CharField(required=False)
    term = forms.CharField(required=False)
    search = forms.CharField(required=False)
    right = forms.NullBooleanField()
    marked = forms.IntegerField(required=False)  # an article's id; none for the topic itself


@dataclass(frozen=True)
class Action:
    apply: Callable[..., Curation | None]
    takes: str  # fields of `Subjects`, in the order of `apply`'s arguments after the user
    done: Promise | str = ""

    def perform(self, user: Any, data: QueryDict) -> Curation | None:
        """Raises `Refused`."""
        form = Subjects(data)
        form.fields = {name: form.fields[name] for name in self.takes.split()}
        for errors in form.errors.values():
            raise curation.Refused(errors[0])
        return self.apply(user, *form.cleaned_data.values())


@transaction.atomic
def _merge(user: Any, topic: Topic, others: list[Topic]) -> Curation | None:
    """Each is a decision of its own, to be undone on its own."""
    if not others:
        raise curation.Refused(_("Tick the topics to merge with."))
    made = [curation.merge(user, topic, other) for other in others]
    return made[0] if len(made) == 1 else None


def _lift(kind: Kind) -> Callable[[Any, Topic], None]:
    """Undo each decision of a kind that holds for a topic, those that it took over in a merge too."""

    def lift(user: Any, topic: Topic) -> None:
        for decision in Curation.objects.in_force().filter(Q(topic=topic) | Q(topic__merged_into=topic), kind=kind):
            curation.undo(user, decision)

    return lift


ACTIONS = {
    "rename": Action(curation.rename, "topic text", _("Renamed.")),
    "pin": Action(curation.pin, "topic", _("Pinned. It stays at the top until someone unpins it.")),
    "unpin": Action(_lift(Kind.PIN), "topic", _("Unpinned.")),
    "hide": Action(curation.hide, "topic", _("Hidden from editors’ lists and from readers.")),
    "unhide": Action(_lift(Kind.HIDE), "topic", _("No longer hidden.")),
    "approve": Action(curation.approve, "topic", _("Approved for readers.")),
    "unapprove": Action(_lift(Kind.APPROVE), "topic", _("Approval withdrawn.")),
    "merge": Action(_merge, "topic others", _("Merged. They are one topic from the next run, which is starting.")),
    "split": Action(curation.split, "topic articles", _("Split. They part in the next run, which is starting.")),
    "add": Action(curation.add_article, "topic article", _("Article added.")),
    "remove": Action(curation.remove_article, "topic article", _("Article removed from the topic.")),
    "event": Action(curation.make_event, "topic text search", _("Event made. Choose it under Scope on any page.")),
    "block": Action(curation.block_term, "term", _("Blocked. Queries with that term are left out of every result.")),
    "lead": Action(curation.pin_to_query, "text article", _("Pinned. It now leads the results of that search.")),
    "assign": Action(curation.assign, "queries text", _("Assigned. It clears itself when an article meets it.")),
    "mark": Action(curation.mark, "topic right marked"),
    "undo": Action(curation.undo, "decision", _("Undone.")),
}
