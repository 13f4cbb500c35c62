from dataclasses import replace
from typing import Any

from django.shortcuts import get_object_or_404
from django.urls import path
from drf_spectacular.utils import OpenApiResponse, extend_schema
from rest_framework import serializers
from rest_framework.exceptions import APIException, ValidationError
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.utils.urls import replace_query_param

from portal.api.endpoints import Endpoint, EventId
from portal.api.fields import Id, Moment, Typed
from portal.articles.models import Article
from portal.base.models import Scope
from portal.mining.decisions import pinned_articles
from portal.search.facets import facets
from portal.search.finding import DEEPEST, Asked, search
from portal.search.hits import Hit
from portal.search.index import NotReady
from portal.search.queries import BadQuery
from portal.search.related import related
from portal.search.suggestions import suggest


class Indexing(APIException):
    status_code, wait = 503, 10
    default_detail = "The search index is being built. Try again shortly."


class HitSerializer(serializers.Serializer):
    id = serializers.IntegerField()
    url = serializers.CharField()
    title = serializers.CharField()
    published = serializers.DateTimeField()
    date_known = serializers.BooleanField(help_text="False if `published` is only when it was first seen.")
    source = serializers.CharField()  # type: ignore[assignment]
    section = serializers.CharField()
    keywords = serializers.ListField(child=serializers.CharField())
    lead = serializers.CharField()
    marked_title = serializers.CharField(help_text="Escaped HTML, with the searched words in `<mark>`.")
    marked_lead = serializers.CharField()


class HitsSerializer(serializers.Serializer):
    results = HitSerializer(many=True)


class FacetSerializer(serializers.Serializer):
    name = serializers.CharField()
    articles = serializers.IntegerField()


class FoundSerializer(HitsSerializer):
    total = serializers.IntegerField()
    correction = serializers.CharField(help_text="Nothing was found as typed, so these results are for this spelling.")
    partial = serializers.BooleanField(help_text="No article has every word, so these have some.")  # type: ignore[assignment]
    next = serializers.URLField(allow_null=True)
    facets = serializers.DictField(child=FacetSerializer(many=True), required=False)


class SuggestionsSerializer(serializers.Serializer):
    suggestions = serializers.ListField(child=serializers.CharField())


class SizeQuery(serializers.Serializer):
    size = serializers.IntegerField(min_value=1, max_value=100, default=10)


class TypedQuery(SizeQuery):
    q = Typed(help_text="Words, and phrases in quotation marks.")


class SearchQuery(TypedQuery):
    page = serializers.IntegerField(min_value=1, max_value=DEEPEST, default=1)
    order = serializers.ChoiceField(["best", "newest"], default="best")
    source = serializers.ListField(child=Id(), max_length=50, default=list)  # type: ignore[assignment]
    event = EventId(required=False)
    since = Moment(required=False, help_text="Published at or after this.")
    until = Moment(required=False, help_text="Published before this.")
    place = Typed()
    subject = Typed(help_text="A keyword or a name.")
    facets = serializers.BooleanField(default=False, help_text="List the places and subjects among the results.")


def _answers(serializer: type[serializers.Serializer]) -> Any:
    return extend_schema(responses={200: serializer, 503: OpenApiResponse(description=Indexing.default_detail)})


def _listed(hits: list[Hit]) -> dict[str, Any]:
    return {"results": list(map(vars, hits))}


class Searching(Endpoint):
    needs = {"GET": Scope.SEARCH}

    def handle_exception(self, exc: Exception) -> Response:
        if isinstance(exc, BadQuery):
            exc = ValidationError({"q": [str(exc)]})
        return super().handle_exception(Indexing() if isinstance(exc, NotReady) else exc)


class Search(Searching):
    """Search the public articles.

    Without `q`, it lists the newest. The search is not logged: send it to `/clicks/` with its reader.
    """

    query = SearchQuery

    @_answers(FoundSerializer)
    def get(self, request: Request) -> Response:
        given = self.asked
        asked = Asked(
            query=given["q"],
            sources=given["source"],
            newest=given["order"] == "newest",
            pinned=pinned_articles(given["q"]) if given["q"] else (),
            **{name: given[name] for name in ("event", "since", "until", "place", "subject") if name in given},
        )
        page, size = given["page"], given["size"]
        found = search(asked, page, size)
        more = page * size < found.total and (page + 1) * size <= DEEPEST
        following = replace_query_param(request.build_absolute_uri(), "page", page + 1) if more else None
        answer = {"total": found.total, "correction": found.correction, "partial": found.partial, "next": following}
        if given["facets"]:
            counted = facets(replace(asked, query=found.correction or asked.query))
            answer["facets"] = {kind: [{"name": name, "articles": n} for name, n in counted[kind]] for kind in counted}
        return Response(answer | _listed(found.hits))


class Suggestions(Searching):
    """Completions of a half-typed search, drawn from public articles."""

    query = TypedQuery

    @_answers(SuggestionsSerializer)
    def get(self, request: Request) -> Response:
        return Response({"suggestions": suggest(self.asked["q"], self.asked["size"])})


class Related(Searching):
    """Public articles about the same thing as this one."""

    query = SizeQuery

    @_answers(HitsSerializer)
    def get(self, request: Request, pk: int) -> Response:
        return Response(_listed(related(get_object_or_404(Article.objects.public(), pk=pk), self.asked["size"])))


urlpatterns = [
    path("search/", Search.as_view(), name="search"),
    path("suggestions/", Suggestions.as_view(), name="suggestions"),
    path("articles/<int:pk>/related/", Related.as_view(), name="related"),
]
