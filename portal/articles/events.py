"""Which articles belong to an event. Membership is rows, so that workers need no search index."""

import re
from collections.abc import Callable
from datetime import timedelta

from django.db import transaction
from django.utils import timezone

from detection.text.analyser import analyser_for, normalise_query
from portal.articles.language import site_language
from portal.articles.models import Article, ArticleChange, Event
from portal.base.locks import exclusive

_OVERLAP = timedelta(minutes=10)  # a change is stamped before its transaction commits
_CHANGES_KEPT = timedelta(hours=12)  # well within what the change log keeps
_BATCH = 900


def matcher(search: str, language: str | None = None) -> Callable[[str], bool]:
    """Whether a text has all the words of any of the alternatives that commas separate in `search`.

    Words match by stem. Chinese matches by characters, since its word boundaries depend on the context.
    """
    analyser = analyser_for(language or site_language())
    alternatives = []
    for alternative in re.split(r"[,，、|]|\bOR\b", search):
        phrases = re.findall("[\u3400-\u9fff]+", alternative)
        terms = set(analyser.terms(re.sub("[\u3400-\u9fff]+", " ", alternative)))
        if phrases or terms:
            alternatives.append((phrases, terms))

    def matches(text: str) -> bool:
        possible = [terms for phrases, terms in alternatives if all(phrase in text for phrase in phrases)]
        present = set(analyser.terms(text)) if any(possible) else set()
        return any(terms <= present for terms in possible)

    return matches


def match_articles(event: Event) -> None:
    """Bring `event.articles` up to date, reading only the articles that changed unless the event itself did."""
    with exclusive(f"event {event.pk}"):
        started, members = timezone.now(), Event.articles.through.objects.filter(event=event)
        event.refresh_from_db()
        candidates = Article.objects.filter(published__gte=event.starts).exclude(title="")
        if event.ends:
            candidates = candidates.filter(published__lt=event.ends)
        examined = members
        if event.matched and event.matched > max(event.edited, started - _CHANGES_KEPT):
            changed = ArticleChange.objects.filter(at__gte=event.matched - _OVERLAP).values("article_id")
            candidates, examined = candidates.filter(pk__in=changed), members.filter(article__in=changed)

        matches = matcher(event.query)
        before = set(examined.values_list("article", flat=True))
        after = {
            pk
            for pk, title, keywords, text in candidates.values_list("pk", "title", "keywords", "text").iterator()
            if matches(" ".join([title, *keywords, text]))
        }
        with transaction.atomic():
            gone = list(before - after)
            for start in range(0, len(gone), _BATCH):
                members.filter(article__in=gone[start : start + _BATCH]).delete()
            members.bulk_create(
                [members.model(event=event, article_id=pk) for pk in after - before], ignore_conflicts=True
            )
            Event.objects.filter(pk=event.pk).update(matched=started)


def event_named(name: str) -> Event:
    """Raises ValueError, listing the events that there are, if none has that name in any letter case."""
    events = list(Event.objects.all())
    for event in sorted(events, key=lambda event: event.name != name):
        if normalise_query(event.name) == normalise_query(name):
            return event
    known = f"The events are: {', '.join(map(str, events))}." if events else "Add one with `groundswell add_event`."
    raise ValueError(f"There is no event called {name!r}. {known}")
