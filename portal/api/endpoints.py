"""What every endpoint is built on."""

from collections.abc import Mapping
from functools import cached_property
from typing import Any

from rest_framework import serializers
from rest_framework.exceptions import NotFound
from rest_framework.generics import GenericAPIView
from rest_framework.request import Request
from rest_framework.response import Response

from portal.api.access import ROLES
from portal.api.fields import Id, Known, Moment
from portal.articles.models import Event
from portal.base.models import Scope
from portal.mining.models import Run


class Endpoint(GenericAPIView):
    needs: Mapping[str, Scope] = {"GET": Scope.READ_RESULTS}  # for each method that it answers
    query: type[serializers.Serializer] | None = None  # checks and documents the query string of a GET

    @classmethod
    def as_view(cls, **options: Any) -> Any:
        view: Any = super().as_view(**options)
        view.role = ROLES[next(iter(cls.needs.values()))]
        return view

    @cached_property
    def asked(self) -> dict[str, Any]:
        assert self.query
        query = self.query(data=self.request.query_params)
        query.is_valid(raise_exception=True)
        return query.validated_data

    def sent(self, serializer: type[serializers.Serializer]) -> dict[str, Any]:
        body = serializer(data=self.request.data)
        body.is_valid(raise_exception=True)
        return body.validated_data

    def finalize_response(self, request: Request, response: Response, *args: Any, **kwargs: Any) -> Response:
        response["Cache-Control"] = "private, no-store"
        return super().finalize_response(request, response, *args, **kwargs)


class EventId(Known):
    def __init__(self, **options: Any) -> None:
        super().__init__(Event, **options)


class ResultsQuery(serializers.Serializer):
    top = serializers.IntegerField(min_value=1, max_value=200, default=10)
    event = EventId(required=False, help_text="An event, in place of the whole site.")
    as_of = Moment(required=False, help_text="The last run up to this time. Default: now.")
    run = Id(required=False, help_text="One run, even an experiment, in place of `event` and `as_of`.")


class Results(Endpoint):
    """Shows the run of `analysis` that editors see. Before there is one, `as_of` is null and the lists are empty."""

    analysis: str
    query = ResultsQuery

    def report(self, run: Run, top: int) -> dict[str, Any]:
        """Plain data in the shape that `serializer_class` documents."""
        raise NotImplementedError

    def get(self, request: Request) -> Response:
        if "run" in self.asked:
            run = Run.objects.done(self.analysis).filter(pk=self.asked["run"]).first()
            if run is None:
                raise NotFound(f"No finished run of {self.analysis} has that id.")
        else:
            run = Run.objects.on_show(self.analysis, self.asked.get("event"), self.asked.get("as_of"))
        if run:
            return Response(self.report(run, self.asked["top"]))
        lists = serializers.ListSerializer | serializers.ListField
        fields = self.get_serializer().fields  # type: ignore[attr-defined]
        return Response({name: [] if isinstance(field, lists) else None for name, field in fields.items()})
