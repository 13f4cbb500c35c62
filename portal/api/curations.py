from collections.abc import Callable
from functools import cached_property
from typing import Any

from django.contrib.auth.models import User
from django.db.models import QuerySet
from django.shortcuts import get_object_or_404
from django.urls import path
from drf_spectacular.utils import extend_schema
from rest_framework import generics, serializers
from rest_framework.exceptions import ValidationError
from rest_framework.request import Request
from rest_framework.response import Response

from portal.api.endpoints import Endpoint
from portal.api.fields import Id, Known
from portal.api.paging import PageQuery
from portal.articles.models import Article
from portal.base.models import Scope, Token
from portal.mining import curation
from portal.mining.decisions import blocked
from portal.mining.models import Curation, Topic

Kind = Curation.Kind

# Each decision's function and the fields that it takes, in order. One that ends in "?" may be left out.
_DECISIONS: dict[str, tuple[Callable[..., Curation], str]] = {
    Kind.RENAME: (curation.rename, "topic text"),
    Kind.MERGE: (curation.merge, "topic other"),
    Kind.SPLIT: (curation.split, "topic articles"),
    Kind.PIN: (curation.pin, "topic"),
    Kind.HIDE: (curation.hide, "topic"),
    Kind.APPROVE: (curation.approve, "topic"),
    Kind.ADD_ARTICLE: (curation.add_article, "topic article"),
    Kind.REMOVE_ARTICLE: (curation.remove_article, "topic article"),
    Kind.BLOCK_TERM: (curation.block_term, "text"),
    Kind.MAKE_EVENT: (curation.make_event, "topic text?"),
    Kind.PIN_TO_QUERY: (curation.pin_to_query, "text article"),
    Kind.ASSIGN: (curation.assign, "queries text?"),
}
_TAKES = "\n".join(f"- `{kind}`: {fields.replace(' ', ', ')}" for kind, (_, fields) in _DECISIONS.items())


class CurationSerializer(serializers.ModelSerializer):
    articles = serializers.ListField(child=serializers.IntegerField())
    queries = serializers.ListField(child=serializers.CharField())

    class Meta:
        model = Curation
        fields = "id kind topic other event text articles queries by made undone_by undone".split()  # noqa: SIM905

    @cached_property
    def _is_blocked(self) -> Callable[[str], bool]:
        return blocked()

    def to_representation(self, instance: Curation) -> dict[str, Any]:
        queries = [query for query in instance.queries if not self._is_blocked(query)]
        return super().to_representation(instance) | {"queries": queries}


class DecisionSerializer(serializers.Serializer):
    kind = serializers.ChoiceField(Kind.choices)
    topic = Known(Topic, required=False)
    other = Known(Topic, required=False, help_text="The topic to merge it with.")
    article = Known(Article, required=False)
    articles = serializers.ListField(child=Id(), max_length=1000, required=False, help_text="Those to split off.")
    text = serializers.CharField(required=False, help_text="The title, term, event's name, query or assignee.")
    queries = serializers.ListField(child=serializers.CharField(), max_length=100, required=False)


class MarkSerializer(serializers.Serializer):
    right = serializers.BooleanField(allow_null=True, help_text="Null takes the mark back.")
    article = Id(required=False, help_text="One of its articles, in place of the topic itself.")


class CurationsQuery(PageQuery):
    topic = Id(required=False)
    kind = serializers.ChoiceField(Kind.choices, required=False)


class Curating(Endpoint):
    @property
    def editor(self) -> Any:
        """Whom the decision is credited to."""
        token = self.request.auth
        return User(username=f"API: {token.name}") if isinstance(token, Token) else self.request.user

    def handle_exception(self, exc: Exception) -> Response:
        refused = isinstance(exc, curation.Refused)
        return super().handle_exception(ValidationError({"detail": str(exc)}) if refused else exc)


class Curations(Curating, generics.ListAPIView):
    """Editors' decisions, undone ones too."""

    needs = {"GET": Scope.READ_RESULTS, "POST": Scope.CURATE}
    serializer_class = CurationSerializer
    query = CurationsQuery

    def get_queryset(self) -> QuerySet:
        return Curation.objects.filter(**{name: self.asked[name] for name in ("topic", "kind") if name in self.asked})

    @extend_schema(
        description=f"Make a decision.\nEach kind takes these fields, and `?` marks an optional one.\n\n{_TAKES}",
        request=DecisionSerializer,
        responses={201: CurationSerializer},
    )
    def post(self, request: Request) -> Response:
        sent = self.sent(DecisionSerializer)
        decide, fields = _DECISIONS[sent["kind"]]
        if missing := [name for name in fields.split() if name not in sent and not name.endswith("?")]:
            raise ValidationError({name: [f"{sent['kind']} needs this."] for name in missing})
        made = decide(self.editor, *(sent.get(name.rstrip("?"), "") for name in fields.split()))
        return Response(CurationSerializer(made).data, status=201)


class OneCuration(Curating):
    """Undo a decision.

    It stays on record.
    """

    needs = {"DELETE": Scope.CURATE}
    serializer_class = CurationSerializer

    def delete(self, request: Request, pk: int) -> Response:
        curation.undo(self.editor, get_object_or_404(Curation, pk=pk))
        return Response(status=204)


class Marking(Curating):
    """Mark a topic, or one of its articles, as right or wrong."""

    needs = {"PUT": Scope.CURATE}

    @extend_schema(request=MarkSerializer, responses={204: None})
    def put(self, request: Request, pk: int) -> Response:
        curation.mark(self.editor, get_object_or_404(Topic, pk=pk), **self.sent(MarkSerializer))
        return Response(status=204)


urlpatterns = [
    path("curations/", Curations.as_view(), name="curations"),
    path("curations/<int:pk>/", OneCuration.as_view(), name="curation"),
    path("topics/<int:pk>/mark/", Marking.as_view(), name="mark"),
]
