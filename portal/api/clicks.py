from datetime import timedelta
from typing import Any

from django.urls import path
from django.utils import timezone
from rest_framework import serializers
from rest_framework.request import Request
from rest_framework.response import Response

from portal.activity.drops import tally
from portal.activity.models import Reason
from portal.api.batches import Batch, answer
from portal.api.endpoints import Endpoint
from portal.api.fields import Moment, optional_text
from portal.base.models import Scope
from portal.intake.clicks import save_clicks

_AHEAD = timedelta(days=1)  # more than any clock or zone is off by


class ClickSerializer(serializers.Serializer):
    time = Moment()
    user = optional_text("Who it was. Without it, the reader is told from `address` and `agent`.")
    query = optional_text("What they searched for.")
    url = optional_text("What they opened. A row without it is a search.")
    id = optional_text("Your own id for the row. Without it, a row is known again by its values.")
    position = serializers.IntegerField(required=False, min_value=0, help_text="Of the result that was opened.")
    results = serializers.IntegerField(required=False, min_value=0, help_text="How many the search found.")
    referrer = optional_text("The page that they came from.")
    channel = optional_text("`site_search`, `internal`, `search_engine`, `social`, `campaign` or `direct`.")
    address = optional_text("Their IP address. It is hashed and never stored.")
    agent = optional_text("Their User-Agent, by which crawlers are dropped.")


BATCH = Batch(ClickSerializer, 10_000)


class Clicks(Endpoint):
    needs = {"POST": Scope.WRITE_CLICKS}

    @BATCH.documented("Send searches and clicks.\nA batch that is sent twice counts once.")
    def post(self, request: Request) -> Response:
        latest = timezone.now() + _AHEAD

        def dated(**row: Any) -> dict[str, Any]:
            if row["time"] > latest:
                raise ValueError("time is in the future")
            return row

        rows, faults = BATCH.read(request.data, dated)
        report, numbers = save_clicks(list(rows.values())), list(rows)
        found, report.faults = [(numbers[line - 1], cause) for line, cause in report.faults], []
        report.rejected -= len(found)
        report.reject(sorted(faults + found))
        for reason in (+report.dropped).keys() & set(Reason.values):
            tally(Reason(reason), report.dropped[reason])
        return answer(report)


urlpatterns = [path("clicks/", Clicks.as_view(), name="clicks")]
