from typing import Any

from django.urls import path
from rest_framework import serializers

from detection.coverage.verdicts import Verdict
from portal.api.endpoints import Results
from portal.coverage.fingerprints import COVERAGE
from portal.coverage.reports import coverage_report
from portal.mining.models import Run


class SubjectSerializer(serializers.Serializer):
    title = serializers.CharField()
    verdict = serializers.ChoiceField([verdict.value for verdict in Verdict], allow_null=True)
    stage = serializers.CharField(allow_null=True)
    readers = serializers.IntegerField()
    ours = serializers.IntegerField(help_text="Articles.")
    theirs = serializers.IntegerField(help_text="Articles.")
    rivals = serializers.ListField(child=serializers.CharField(), help_text="The other sources that carry it.")
    unanswered = serializers.ListField(child=serializers.CharField(), help_text="Queries that found nothing.")
    topic = serializers.IntegerField(allow_null=True)
    story = serializers.IntegerField(allow_null=True)


class CoverageSerializer(serializers.Serializer):
    as_of = serializers.DateTimeField(allow_null=True)
    subjects = SubjectSerializer(many=True)


class Coverage(Results):
    """Reader demand against our coverage and others'.

    The `top` most read subjects and the `top` of each verdict: `thin` is wanted and thinly covered, `missed` is covered
    by others and not by us, and `unread` is heavily covered and unread.
    """

    analysis = COVERAGE
    serializer_class = CoverageSerializer

    def report(self, run: Run, top: int) -> dict[str, Any]:
        return coverage_report(run, top, run.as_of if "run" in self.asked else self.asked.get("as_of"))


urlpatterns = [path("coverage/", Coverage.as_view(), name="coverage")]
