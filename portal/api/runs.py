from django.db.models import QuerySet
from django.urls import path
from rest_framework import generics, serializers

from portal.api.endpoints import Endpoint, EventId
from portal.api.fields import Span
from portal.api.paging import PageQuery
from portal.mining.models import Run


class RunSerializer(serializers.ModelSerializer):
    window = Span()
    bucket = Span()

    class Meta:
        model = Run
        exclude = ["fingerprint", "data"]


class RunsQuery(PageQuery):
    analysis = serializers.CharField(required=False, help_text="Such as `topics`.")
    event = EventId(required=False)
    status = serializers.ChoiceField(Run.Status.choices, required=False)


class Runs(Endpoint, generics.ListAPIView):
    """Mining runs, the last made first.

    Pass an id as `run` to the endpoint of its analysis for what it found.
    """

    serializer_class = RunSerializer
    query = RunsQuery

    def get_queryset(self) -> QuerySet:
        filters = {name: self.asked[name] for name in ("analysis", "event", "status") if name in self.asked}
        return Run.objects.defer("data").filter(**filters)


class OneRun(Endpoint, generics.RetrieveAPIView):
    """One run."""

    serializer_class = RunSerializer
    queryset = Run.objects.defer("data")


urlpatterns = [path("runs/", Runs.as_view(), name="runs"), path("runs/<int:pk>/", OneRun.as_view(), name="run")]
