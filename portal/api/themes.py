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
from portal.coverage.fingerprints import THEMES
from portal.coverage.models import Theme
from portal.coverage.reading import theme_at
from portal.coverage.reports import theme_report, themes_report
from portal.mining.models import Run


class LeadingPostSerializer(serializers.Serializer):
    time = serializers.DateTimeField()
    author = serializers.CharField()
    text = serializers.CharField()
    url = serializers.CharField()
    likes = serializers.IntegerField()
    reposts = serializers.IntegerField()
    comments = serializers.IntegerField()


class WordingSerializer(serializers.Serializer):
    posts = serializers.IntegerField()
    words = serializers.ListField(child=serializers.CharField())
    came = serializers.ListField(child=serializers.CharField(), help_text="At the latest change of wording.")
    went = serializers.ListField(child=serializers.CharField())


class ThemeSerializer(WordingSerializer):
    id = serializers.IntegerField(help_text="The same from run to run.")
    weight = serializers.FloatField(help_text="A new post of usual influence counts 1.")
    stage = serializers.CharField()
    likely_hot = serializers.BooleanField()
    topic = serializers.IntegerField(allow_null=True, help_text="The readers' topic that it matches.")
    leading_posts = LeadingPostSerializer(many=True)


class ThemeListSerializer(serializers.Serializer):
    as_of = serializers.DateTimeField(allow_null=True)
    themes = ThemeSerializer(many=True)


class ThemeWindowSerializer(WordingSerializer):
    start = serializers.DateTimeField()
    end = serializers.DateTimeField()


class ThemeHistorySerializer(ThemeSerializer):
    as_of = serializers.DateTimeField()
    first_seen = serializers.DateTimeField()
    merged_into = serializers.IntegerField(allow_null=True)
    windows = ThemeWindowSerializer(many=True)


class Themes(Results):
    """The themes of the week's short posts, heaviest first.

    As `groundswell themes --json` prints them.
    """

    analysis = THEMES
    serializer_class = ThemeListSerializer

    def report(self, run: Run, top: int) -> dict[str, Any]:
        return themes_report(run, top, run.as_of if "run" in self.asked else self.asked.get("as_of"))


class OneTheme(Endpoint):
    """One theme, with its words in each window."""

    serializer_class = ThemeHistorySerializer
    query = MomentQuery

    def get(self, request: Request, pk: int) -> Response:
        theme = get_object_or_404(Theme, pk=pk)
        shown = theme_at(theme, self.asked.get("as_of"))
        if shown is None:
            raise NotFound("No stored run has that theme.")
        windows = [
            chapter | {end: datetime.fromtimestamp(chapter[end], UTC) for end in ("start", "end")}
            for chapter in shown.finding.chapters
        ]
        history = {"as_of": shown.finding.run.as_of, "first_seen": theme.first_seen, "windows": windows}
        return Response(theme_report(shown) | history | {"merged_into": theme.merged_into_id})


urlpatterns = [
    path("themes/", Themes.as_view(), name="themes"),
    path("themes/<int:pk>/", OneTheme.as_view(), name="theme"),
]
