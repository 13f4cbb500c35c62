from typing import Any

from django.urls import path
from rest_framework import serializers
from rest_framework.exceptions import NotFound, PermissionDenied

from portal.api.endpoints import Results, ResultsQuery
from portal.api.fields import Id
from portal.base.roles import Role, role_of
from portal.mining.models import Run
from portal.navigation.paths import LEAST_VISITS, PATHS
from portal.navigation.paths.reading import paths_of


def _urls(meaning: str) -> serializers.ListField:
    return serializers.ListField(child=serializers.CharField(), help_text=meaning)


class PathSerializer(serializers.Serializer):
    pages = _urls("In the order read.")
    visits = serializers.IntegerField()
    read_on = serializers.IntegerField(help_text="Visits that then went back and took another path.")


class ReductionSerializer(serializers.Serializer):
    reduct = _urls("Pages that tell apart as much as all pages do, none of them spare.")
    core = _urls("The pages that are in every reduct.")


class StepSerializer(serializers.Serializer):
    source = serializers.CharField()  # type: ignore[assignment]
    target = serializers.CharField()
    visits = serializers.IntegerField()


class NextPageSerializer(serializers.Serializer):
    page = serializers.CharField()
    visits = serializers.IntegerField()


class PageVisitsSerializer(NextPageSerializer):
    entered = serializers.IntegerField()
    read_on = serializers.IntegerField()
    turned_back = serializers.IntegerField()


class PathListSerializer(ReductionSerializer):
    as_of = serializers.DateTimeField(allow_null=True)
    paths = PathSerializer(many=True)
    decision = ReductionSerializer(allow_null=True, help_text="For telling whether a visit read on after a path.")
    graph = StepSerializer(many=True, help_text="The heaviest edges of the access graph.")
    pages = PageVisitsSerializer(many=True)
    read_next = NextPageSerializer(many=True, help_text="Pages opened from another, or from the topic's articles.")
    totals = serializers.DictField(child=serializers.IntegerField(), allow_null=True)
    min_visits = serializers.IntegerField(allow_null=True)


class PathsQuery(ResultsQuery):
    topic = Id(required=False, help_text="Only paths through this topic's articles.")
    min_visits = serializers.IntegerField(
        min_value=1, max_value=10**9, default=LEAST_VISITS, help_text="Only an admin who is signed in may change it."
    )


class Paths(Results):
    """The commonest paths that readers take, and the pages that tell paths apart.

    As `groundswell paths --json` prints them.
    """

    analysis = PATHS
    serializer_class = PathListSerializer
    query = PathsQuery

    def report(self, run: Run, top: int) -> dict[str, Any]:
        if self.asked["min_visits"] != LEAST_VISITS and role_of(self.request.user) < Role.ADMIN:
            raise PermissionDenied("Only an admin who is signed in may change min_visits.")
        if shown := paths_of(run, self.asked.get("topic"), self.asked["min_visits"]):
            return shown.report(top)
        raise NotFound("That run has no such topic.")


urlpatterns = [path("paths/", Paths.as_view(), name="paths")]
