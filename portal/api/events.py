from copy import copy
from typing import Any

from django.urls import path
from drf_spectacular.utils import extend_schema, extend_schema_view
from rest_framework import generics, serializers

from portal.api.endpoints import Endpoint
from portal.api.fields import Moment, Span
from portal.api.paging import PageQuery
from portal.articles.events import match_articles
from portal.articles.models import Event
from portal.articles.models.events import validate_span
from portal.base.models import Scope


class EventSerializer(serializers.ModelSerializer):
    starts = Moment()
    ends = Moment(required=False, allow_null=True)
    window = Span(required=False, allow_null=True, validators=[validate_span])
    bucket = Span(required=False, allow_null=True, validators=[validate_span])

    class Meta:
        model = Event
        fields = ["id", "name", "query", "starts", "ends", "window", "bucket"]

    def validate(self, attrs: dict[str, Any]) -> dict[str, Any]:
        event = copy(self.instance) or Event()
        for name, value in attrs.items():
            setattr(event, name, value)
        event.clean()
        return attrs

    def save(self, **kwargs: Any) -> Event:
        event = super().save(**kwargs)
        match_articles(event)
        return event


@extend_schema_view(post=extend_schema(description="Name an event.\nIts articles are matched at once."))
class Events(Endpoint, generics.ListCreateAPIView):
    """Events: long-running affairs that scope search and mining."""

    needs = {"GET": Scope.READ_RESULTS, "POST": Scope.WRITE_EVENTS}
    serializer_class = EventSerializer
    queryset = Event.objects.all()
    query = PageQuery


@extend_schema_view(patch=extend_schema(description="Change an event."))
class OneEvent(Endpoint, generics.RetrieveUpdateAPIView):
    """One event."""

    needs = {"GET": Scope.READ_RESULTS, "PATCH": Scope.WRITE_EVENTS}
    http_method_names = ["get", "head", "patch"]
    serializer_class = EventSerializer
    queryset = Event.objects.all()


urlpatterns = [
    path("events/", Events.as_view(), name="events"),
    path("events/<int:pk>/", OneEvent.as_view(), name="event"),
]
