"""Deciding what is worth an editor's attention, once."""

from collections.abc import Callable
from datetime import datetime, timedelta

from django.db import transaction
from django.urls import reverse
from django.utils import timezone
from django.utils.formats import date_format
from django.utils.translation import gettext as _

from detection.lifecycle.stages import Stage
from detection.text.analyser import normalise_query, tidy
from portal.alerts.models import Alert, AlertSettings, Delivery, Destination
from portal.mining.models import Run, Topic
from portal.mining.reading import ShownTopic, topics_of, unmet_of
from portal.mining.terms import term_finder

LATELY = timedelta(hours=2)
UNMET_SHARE = 0.01  # of the window's readers
UNMET_MEMORY = timedelta(days=14)  # the same searches are news again after this
_WATCHED_TOPICS, _DIGEST_TOPICS, _LISTED = 200, 10, 3


def raise_alerts(run: Run) -> None:
    rules = AlertSettings.load()
    watched = term_finder(rules.watched_terms.splitlines())
    topics = topics_of(run, _WATCHED_TOPICS if rules.watched_terms else _DIGEST_TOPICS)
    for topic in topics:
        if any(map(watched, _words_of(topic))):
            _announce_topic(Alert.Kind.WATCHED, topic, run, rules)
        elif _is_growing(topic, run, rules):
            _announce_topic(Alert.Kind.GROWING, topic, run, rules)
    _announce_unmet(run, rules, watched)


def raise_digest(run: Run, now: datetime) -> None:
    """Today's digest, once its time has come."""
    rules, local = AlertSettings.load(), now.astimezone(timezone.get_default_timezone())
    key = f"digest {local.date()}"
    if local.time() < rules.digest_time or Alert.objects.filter(key=key).exists():
        return
    lines = [
        f"{place}. {tidy(topic.title)}\n   {_figures(topic)} {_link(rules, 'topic', topic.id)}".rstrip()
        for place, topic in enumerate(topics_of(run, _DIGEST_TOPICS), 1)
    ] or [_("No topic stood out.")]
    if unmet := unmet_of(run)[:_LISTED]:
        lines += ["", _("Searched for and not found:")]
        lines += [f"- {_quoted(gap['queries'])}. {_readers(gap['readers'])}" for gap in unmet]
    title = _("What readers want, %(day)s") % {"day": date_format(local, "l j F")}
    _announce(Alert(key=key, kind=Alert.Kind.DIGEST, title=title, body="\n".join(lines), raised=now))


def _words_of(topic: ShownTopic) -> list[str]:
    return [topic.title, *(entry["query"] for entry in topic.queries), *(one.title for one in topic.articles)]


def _is_growing(topic: ShownTopic, run: Run, rules: AlertSettings) -> bool:
    since = (run.as_of - LATELY).timestamp()
    steps = sum(end > since for end in run.data["history_edges"][1:])
    readers, audience = sum(topic.finding.history[-steps:]), sum(run.data["history"][-steps:])
    needed = max(rules.fewest_readers, audience * rules.share / 100)
    return topic.finding.run_id == run.pk and topic.finding.stage in (Stage.BIRTH, Stage.GROWTH) and readers >= needed


def _announce_topic(kind: Alert.Kind, topic: ShownTopic, run: Run, rules: AlertSettings) -> None:
    family, absorbed = [], [topic.id]
    while absorbed:  # what was announced under an id that has ended is no news under its successor's
        family += absorbed
        absorbed = list(Topic.objects.filter(merged_into__in=absorbed).values_list("pk", flat=True))
    if Alert.objects.filter(key__in=[f"topic {pk}" for pk in family]).exists():
        return
    searches = _("Searches: %(queries)s") % {"queries": _quoted(topic.queries)} if topic.queries else ""
    body = "\n".join(filter(None, [_figures(topic), searches, _link(rules, "topic", topic.id)]))
    _announce(Alert(key=f"topic {topic.id}", kind=kind, title=tidy(topic.title), body=body, raised=run.as_of))


def _announce_unmet(run: Run, rules: AlertSettings, watched: Callable[[str], bool]) -> None:
    earlier = Alert.objects.filter(kind=Alert.Kind.UNMET, raised__gte=run.as_of - UNMET_MEMORY)
    known = {query for queries in earlier.values_list("queries", flat=True) for query in queries}
    needed = max(rules.fewest_readers, UNMET_SHARE * run.data["readers"])
    for place, gap in enumerate(unmet_of(run)):
        queries = [normalise_query(entry["query"]) for entry in gap["queries"]]
        if (
            known.isdisjoint(queries)
            and not gap["assignment"]
            and (gap["readers"] >= needed or any(map(watched, queries)))
        ):
            body = f"{_readers(gap['readers'])} {_quoted(gap['queries'])}\n{_link(rules, 'unmet')}".strip()
            key, title = f"unmet {run.as_of.timestamp():.0f} {place}", gap["queries"][0]["query"]
            _announce(Alert(key=key, kind=Alert.Kind.UNMET, title=title, body=body, queries=queries, raised=run.as_of))


@transaction.atomic
def _announce(alert: Alert) -> None:
    alert.save()
    wanting = Destination.objects.filter(**{"digest" if alert.kind == Alert.Kind.DIGEST else "alerts": True})
    Delivery.objects.bulk_create(Delivery(alert=alert, destination=one, due=alert.raised) for one in wanting)


def _figures(topic: ShownTopic) -> str:
    return f"{_readers(topic.finding.readers)} " + _("Articles: %(count)d.") % {"count": len(topic.articles)}


def _readers(count: int) -> str:
    return _("Readers: %(count)s.") % {"count": f"{count:,}"}


def _quoted(queries: list[dict]) -> str:
    return ", ".join(f"“{tidy(entry['query'])}”" for entry in queries[:_LISTED])


def _link(rules: AlertSettings, page: str, *args: object) -> str:
    return rules.portal_address.rstrip("/") + reverse(f"editor:{page}", args=args) if rules.portal_address else ""
