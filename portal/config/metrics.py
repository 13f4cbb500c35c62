"""Prometheus metrics. They are read when asked for, so any web process of a host gives the same answer."""

from collections.abc import Iterator, Mapping
from datetime import timedelta

from django.conf import settings
from django.db.models import Sum
from django.http import HttpRequest, HttpResponse, HttpResponseBase
from django.utils import timezone
from django.utils.crypto import constant_time_compare
from django.views.decorators.cache import never_cache
from kombu.exceptions import OperationalError
from prometheus_client import CONTENT_TYPE_LATEST, generate_latest
from prometheus_client.core import CounterMetricFamily, GaugeMetricFamily, Metric
from prometheus_client.registry import Collector

from portal.activity.models import Click, Drop, Reason, Search
from portal.articles.models import Source
from portal.base.jobs import QUEUES, waiting
from portal.base.roles import Role, allow
from portal.config.models import Pulse
from portal.mining.models import Run
from portal.mining.runs import analyses
from portal.search import index


class _Site(Collector):
    def collect(self) -> Iterator[Metric]:
        for part in (_activity, _mining, _jobs, _search):
            yield from part()


def _gauge(name: str, meaning: str, label: str, values: Mapping[str, float]) -> Metric:
    gauge = GaugeMetricFamily(f"groundswell_{name}", meaning, labels=[label])
    for key, value in values.items():
        gauge.add_metric([key], value)
    return gauge


def _activity() -> Iterator[Metric]:
    now = timezone.now()
    lately = {"time__range": (now - timedelta(minutes=5), now)}
    counts = {"search": Search.objects.filter(**lately).count(), "click": Click.objects.filter(**lately).count()}
    yield _gauge("recent_actions", "Searches and clicks in the last five minutes.", "action", counts)
    dropped = CounterMetricFamily("groundswell_dropped", "Searches and clicks not counted.", labels=["reason"])
    totals = dict(Drop.objects.values_list("reason").annotate(Sum("count")))
    for reason in Reason.values:
        dropped.add_metric([reason], totals.get(reason, 0))
    yield dropped
    health = [source.health for source in Source.objects.polled()]
    yield _gauge("sources", "Polled sources.", "health", {kind.value: health.count(kind) for kind in Source.Health})


def _mining() -> Iterator[Metric]:
    shown = {name: run for name in analyses() if (run := Run.objects.on_show(name))}
    moments = {name: run.as_of.timestamp() for name, run in shown.items()}
    yield _gauge("run_timestamp_seconds", "The moment of the site's run on show.", "analysis", moments)
    durations = {name: run.seconds for name, run in shown.items()}
    yield _gauge("run_duration_seconds", "How long the run on show took.", "analysis", durations)
    failed = Run.objects.filter(status=Run.Status.FAILED, stored__gte=timezone.now() - timedelta(hours=1))
    failures = {name: failed.filter(analysis=name).count() for name in analyses()}
    yield _gauge("recent_failed_runs", "Runs that failed in the last hour.", "analysis", failures)


def _jobs() -> Iterator[Metric]:
    pulses = dict.fromkeys(QUEUES, 0.0) | {pulse.queue: pulse.time.timestamp() for pulse in Pulse.objects.all()}
    yield _gauge("pulse_timestamp_seconds", "When a scheduled job last reached a worker.", "queue", pulses)
    try:
        lengths = {queue: waiting(queue) for queue in QUEUES}
    except OperationalError:
        lengths = {}
    yield GaugeMetricFamily("groundswell_broker_up", "Whether the job broker answers.", bool(lengths))
    yield _gauge("waiting_jobs", "Jobs that no worker has taken yet.", "queue", lengths)


def _search() -> Iterator[Metric]:
    status = index.status()
    yield GaugeMetricFamily("groundswell_index_up", "Whether this host's search index is usable.", not status.problem)
    yield GaugeMetricFamily("groundswell_index_articles", "Articles in this host's search index.", status.articles)
    yield GaugeMetricFamily("groundswell_index_behind", "Changes that it has yet to take in.", status.behind)


def _scrape(request: HttpRequest) -> HttpResponse:
    return HttpResponse(generate_latest(_Site()), content_type=CONTENT_TYPE_LATEST)


def is_scraper(request: HttpRequest) -> bool:
    if request.path != "/metrics" or not settings.METRICS_TOKEN:
        return False
    return constant_time_compare(request.headers.get("Authorization", ""), f"Bearer {settings.METRICS_TOKEN}")


@never_cache
def metrics(request: HttpRequest) -> HttpResponseBase:
    """For admins, and for a scraper that brings the token."""
    return _scrape(request) if is_scraper(request) else allow(Role.ADMIN)(_scrape)(request)


metrics.role = Role.ADMIN  # type: ignore[attr-defined]
