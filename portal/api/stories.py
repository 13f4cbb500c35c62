from datetime import UTC, datetime
from typing import Any

from django.shortcuts import get_object_or_404
from django.urls import path
from rest_framework import serializers
from rest_framework.exceptions import NotFound
from rest_framework.request import Request
from rest_framework.response import Response

from portal.api.endpoints import Endpoint, Results
from portal.api.topics import MomentQuery
from portal.coverage.fingerprints import STORIES
from portal.coverage.models import Story
from portal.coverage.reading import story_at
from portal.coverage.reports import entrant_report, stories_report, story_report
from portal.mining.models import Run


class StoryArticleSerializer(serializers.Serializer):
    url = serializers.CharField()
    title = serializers.CharField()
    published = serializers.DateTimeField()
    source = serializers.CharField()  # type: ignore[assignment]
    reprint_of = serializers.CharField(required=False, help_text="The URL of the original.")


class StorySerializer(serializers.Serializer):
    id = serializers.IntegerField(help_text="The same from run to run.")
    title = serializers.CharField()
    weight = serializers.FloatField(allow_null=True, help_text="TF*PDF. Null until a run has weighed the story.")
    index = serializers.IntegerField(allow_null=True, help_text="100 at the weight of its first period.")
    stage = serializers.CharField(allow_null=True)
    likely_hot = serializers.BooleanField()
    phrases = serializers.ListField(child=serializers.CharField())
    articles = StoryArticleSerializer(many=True)


class TermSerializer(serializers.Serializer):
    term = serializers.CharField()
    weight = serializers.FloatField()


class ArrivalSerializer(StoryArticleSerializer):
    story = serializers.IntegerField()


class StoryListSerializer(serializers.Serializer):
    as_of = serializers.DateTimeField(allow_null=True)
    stories = StorySerializer(many=True)
    terms = TermSerializer(many=True)
    arrivals = ArrivalSerializer(many=True, help_text="Articles placed in a story since the run, the latest first.")


class EntrantSerializer(serializers.Serializer):
    source = serializers.CharField()  # type: ignore[assignment]
    ours = serializers.BooleanField()
    first = serializers.DateTimeField(allow_null=True, help_text="Null where the source gives no dates.")
    minutes_behind = serializers.IntegerField(allow_null=True)
    articles = serializers.IntegerField()


class IndexStepSerializer(serializers.Serializer):
    time = serializers.DateTimeField()
    index = serializers.IntegerField()


class StoryHistorySerializer(StorySerializer):
    as_of = serializers.DateTimeField(allow_null=True)
    first_seen = serializers.DateTimeField()
    merged_into = serializers.IntegerField(allow_null=True)
    sources = EntrantSerializer(many=True, help_text="By who published first.")
    history = IndexStepSerializer(many=True)


class Stories(Results):
    """The stories that the press is writing about, heaviest first.

    As `groundswell stories --json` prints them.
    """

    analysis = STORIES
    serializer_class = StoryListSerializer

    def report(self, run: Run, top: int) -> dict[str, Any]:
        return stories_report(run, top)


class OneStory(Endpoint):
    """One story, with its index through time and who published first."""

    serializer_class = StoryHistorySerializer
    query = MomentQuery

    def get(self, request: Request, pk: int) -> Response:
        story = get_object_or_404(Story, pk=pk)
        shown = story_at(story, self.asked.get("as_of"))
        if shown is None:
            raise NotFound("That story had no article by then, or all were withdrawn.")
        steps = zip(shown.edges[1:], shown.index, strict=True)
        history = {
            "as_of": shown.finding and shown.finding.run.as_of,
            "first_seen": story.first_seen,
            "merged_into": story.merged_into_id,
            "sources": [entrant_report(entrant) for entrant in shown.entrants],
            "history": [{"time": datetime.fromtimestamp(end, UTC), "index": index} for end, index in steps],
        }
        return Response(story_report(shown) | history)


urlpatterns = [
    path("stories/", Stories.as_view(), name="stories"),
    path("stories/<int:pk>/", OneStory.as_view(), name="story"),
]
