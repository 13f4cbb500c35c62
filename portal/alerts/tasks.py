from contextlib import suppress
from datetime import timedelta

from django.utils import timezone

from portal.alerts.raising import raise_alerts, raise_digest
from portal.alerts.sending import deliver_due
from portal.base.jobs import periodic
from portal.base.locks import Busy, exclusive
from portal.mining.models import Run, Tuning
from portal.mining.runs import TOPICS

_STALE = timedelta(hours=1)  # past the interval; an old or replayed run announces nothing


@periodic(30)
def send_alerts() -> None:
    with suppress(Busy), exclusive("alerts", wait=False):
        now, run = timezone.now(), Run.objects.on_show(TOPICS)
        if run and now - run.as_of < Tuning.load().interval + _STALE:
            raise_alerts(run)
            raise_digest(run, now)
        deliver_due(now)
