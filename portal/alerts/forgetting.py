"""Taking an erased reader's words out of stored alerts, whether sent or waiting."""

from collections.abc import Collection
from datetime import datetime
from typing import Any

from detection.text.analyser import normalise_query
from portal.alerts.models import Alert
from portal.mining.forgetting import lost_queries
from portal.mining.terms import term_finder


def forget_queries(queries: Collection[str], first: datetime, **erased: Any) -> None:
    """The alert itself stays, since its key is what keeps a topic from being announced again."""
    lost = lost_queries(queries)
    mentions = term_finder(lost)
    for alert in Alert.objects.filter(raised__gte=first) if lost else []:
        alert.title = "…" if normalise_query(alert.title) in lost else alert.title
        alert.body = "\n".join(line for line in alert.body.splitlines() if not mentions(line))
        alert.queries = [query for query in alert.queries if query not in lost]
        alert.save()
