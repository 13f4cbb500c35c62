from datetime import UTC, datetime
from typing import Any

from django.shortcuts import get_object_or_404
from django.urls import path
from rest_framework import serializers
from rest_framework.exceptions import NotFound
from rest_framework.request import Request
from rest_framework.response import Response

from portal.api.endpoints import Endpoint, Results
from portal.api.fields import Moment
from portal.mining.models import Run, Topic
from portal.mining.reading import topic_at, unmet_of
from portal.mining.reports import topic_report, topics_report
from portal.mining.runs import TOPICS


class QuerySerializer(serializers.Serializer):
    query = serializers.CharField()
    readers = serializers.IntegerField()


class SupportingArticleSerializer(serializers.Serializer):
    url = serializers.CharField()
    title = serializers.CharField()
    published = serializers.DateTimeField()
    probability = serializers.FloatField()
    readers = serializers.IntegerField()
    reprint_of = serializers.CharField(required=False, help_text="The URL of the original.")


class TopicSerializer(serializers.Serializer):
    id = serializers.IntegerField(help_text="The same from run to run.")
    title = serializers.CharField()
    score = serializers.FloatField()
    confidence = serializers.FloatField()
    stage = serializers.CharField()
    likely_hot = serializers.BooleanField()
    category = serializers.CharField()
    readers = serializers.IntegerField()
    phrases = serializers.ListField(child=serializers.CharField())
    seed = serializers.CharField(help_text="The URL of the seed article.")
    articles = SupportingArticleSerializer(many=True)
    queries = QuerySerializer(many=True)


class UnmetDemandSerializer(serializers.Serializer):
    readers = serializers.IntegerField()
    queries = QuerySerializer(many=True)


class NearMissSerializer(serializers.Serializer):
    title = serializers.CharField()
    readers = serializers.IntegerField()
    reason = serializers.CharField()


class TopicListSerializer(serializers.Serializer):
    as_of = serializers.DateTimeField(allow_null=True)
    topics = TopicSerializer(many=True)
    unmet = UnmetDemandSerializer(many=True)
    near_misses = NearMissSerializer(many=True)


class HourSerializer(serializers.Serializer):
    start = serializers.DateTimeField()
    readers = serializers.IntegerField()


class TopicHistorySerializer(TopicSerializer):
    as_of = serializers.DateTimeField()
    first_seen = serializers.DateTimeField()
    merged_into = serializers.IntegerField(allow_null=True)
    attention = HourSerializer(many=True, help_text="Each hour that had any readers.")


class MomentQuery(serializers.Serializer):
    as_of = Moment(required=False)


class Topics(Results):
    """The topics that readers care about, best first.

    As `groundswell topics --json` prints them, with the editors' curation applied.
    """

    analysis = TOPICS
    serializer_class = TopicListSerializer

    def report(self, run: Run, top: int) -> dict[str, Any]:
        return topics_report(run, top)


class AssignmentSerializer(serializers.Serializer):
    curation = serializers.IntegerField()
    to = serializers.CharField()


class GapSerializer(UnmetDemandSerializer):
    assignment = AssignmentSerializer(allow_null=True)


class GapListSerializer(serializers.Serializer):
    as_of = serializers.DateTimeField(allow_null=True)
    unmet = GapSerializer(many=True)


class Unmet(Results):
    """What readers search for and do not find, and who is writing it."""

    analysis = TOPICS
    serializer_class = GapListSerializer

    def report(self, run: Run, top: int) -> dict[str, Any]:
        return {"as_of": run.as_of, "unmet": list(map(_gap, unmet_of(run)[:top]))}


def _gap(gap: dict[str, Any]) -> dict[str, Any]:
    taken = gap["assignment"]
    assignment = taken and {"curation": taken.pk, "to": taken.text}
    return {"readers": gap["readers"], "queries": gap["queries"], "assignment": assignment}


class OneTopic(Endpoint):
    """One topic, as the last run that found it saw it."""

    serializer_class = TopicHistorySerializer
    query = MomentQuery

    def get(self, request: Request, pk: int) -> Response:
        topic, moment = get_object_or_404(Topic, pk=pk), self.asked.get("as_of")
        shown = topic_at(topic, moment)
        if shown is None or shown.hidden:
            raise NotFound("That topic is hidden, or no stored run has it.")
        hours = [{"start": datetime.fromtimestamp(start, UTC), "readers": count} for start, count in topic.attention]
        history = {
            "as_of": shown.finding.run.as_of,
            "first_seen": topic.first_seen,
            "merged_into": topic.merged_into_id,
            "attention": [hour for hour in hours if not moment or hour["start"] < moment],
        }
        return Response(topic_report(shown) | history)


urlpatterns = [
    path("topics/", Topics.as_view(), name="topics"),
    path("topics/<int:pk>/", OneTopic.as_view(), name="topic"),
    path("unmet/", Unmet.as_view(), name="unmet"),
]
