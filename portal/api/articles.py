from typing import Any

from django.db.models import F, Q
from django.shortcuts import get_object_or_404
from django.urls import path
from drf_spectacular.utils import extend_schema
from rest_framework import serializers
from rest_framework.exceptions import NotFound
from rest_framework.request import Request
from rest_framework.response import Response

from portal.api.batches import Batch, ReportSerializer, answer
from portal.api.endpoints import Endpoint, EventId
from portal.api.fields import Address, Id, Moment, optional_text
from portal.api.paging import PageQuery
from portal.articles.addresses import url_key
from portal.articles.models import Article, ArticleUrl
from portal.articles.models.articles import ArticleQuerySet
from portal.base.models import Scope
from portal.intake.articles import ArticleRecord, save_articles
from portal.intake.bare import article_ids
from portal.intake.bulk import writing
from portal.intake.report import Report

_MOST = 1000
_LISTED = "id url external_id title published dated_by section keywords names kind visibility stored".split()  # noqa: SIM905
_FILTERS = {
    "external_id": "external_id",
    "source": "source",
    "event": "events",
    "kind": "kind",
    "visibility": "visibility",
    "since": "published__gte",
    "until": "published__lt",
}


class ArticleSerializer(serializers.ModelSerializer):
    source = serializers.CharField(allow_null=True)  # type: ignore[assignment]
    keywords = serializers.ListField(child=serializers.CharField())
    names = serializers.DictField(child=serializers.ListField(child=serializers.CharField()))
    text = serializers.CharField(required=False, allow_blank=True)

    class Meta:
        model = Article
        fields = [*_LISTED, "source", "text"]


class NewArticleSerializer(serializers.Serializer):
    url = serializers.CharField()
    title = serializers.CharField()
    published = Moment(required=False)
    source = optional_text("Its name. An unknown one is made.")  # type: ignore[assignment]
    text = optional_text("Plain text.")
    keywords = serializers.ListField(child=serializers.CharField(), required=False, help_text="Default: extracted.")
    section = optional_text()
    external_id = optional_text("Your own id, by which it stays the same article when its URL changes.")
    other_urls = serializers.ListField(child=serializers.CharField(), required=False, max_length=20)


class SavedSerializer(ReportSerializer):
    ids = serializers.ListField(
        child=serializers.IntegerField(allow_null=True), help_text="For each row; null where it was rejected."
    )


class ArticlesQuery(PageQuery):
    url = Address(required=False, help_text="Any of an article's addresses.")
    external_id = serializers.CharField(required=False)
    source = Id(required=False)  # type: ignore[assignment]
    event = EventId(required=False)
    kind = serializers.ChoiceField(Article.Kind.choices, required=False)
    visibility = serializers.ChoiceField(Article.Visibility.choices, required=False)
    since = Moment(required=False, help_text="Published at or after this.")
    until = Moment(required=False, help_text="Published before this.")
    text = serializers.BooleanField(default=False, help_text="Include each article's text.")


BATCH = Batch(NewArticleSerializer, _MOST)


def _rows(with_text: bool) -> Any:
    """Plain rows, since a serializer would take most of the time."""
    return Article.objects.values(*_LISTED, *["text"] * with_text, named=F("source__name"))


def _shown(row: dict[str, Any]) -> dict[str, Any]:
    row["source"] = row.pop("named")
    return row


def _record(title: str, **fields: Any) -> ArticleRecord:
    if len(fields.get("other_urls", ())) > 20:
        raise ValueError("other_urls has more than 20 addresses")
    if not (record := ArticleRecord(title=title, **fields)).title:
        raise ValueError("title is empty")
    return record


class Articles(Endpoint):
    """Articles and other pages, the last stored first.

    Monitor-only and withdrawn ones are among them, and bare ones, which are known only from clicks and have no title.
    """

    needs = {"GET": Scope.READ_ARTICLES, "POST": Scope.WRITE_ARTICLES}
    query = ArticlesQuery

    @extend_schema(responses=ArticleSerializer(many=True))
    def get(self, request: Request) -> Response:
        asked = self.asked
        rows = _rows(asked["text"]).filter(**{path: asked[name] for name, path in _FILTERS.items() if name in asked})
        if "url" in asked:
            rows = rows.filter(urls__key=url_key(asked["url"]))
        if "external_id" in asked:
            rows = rows.exclude(external_id="")  # lets the partial index serve
        return self.get_paginated_response(list(map(_shown, self.paginate_queryset(rows) or ())))

    @BATCH.documented("Add or update articles.\nA field that is left out keeps its value.", SavedSerializer)
    def post(self, request: Request) -> Response:
        records, faults = BATCH.read(request.data, _record)
        saved = dict(zip(records, save_articles(records.values()), strict=True))
        report = Report()
        report.reject(faults)
        report.count(one.outcome for one in saved.values())
        numbers = range(1, len(records) + len(faults) + 1)
        return answer(report, ids=[saved[number].id if number in saved else None for number in numbers])


class OneArticle(Endpoint):
    """One article, with its text."""

    needs = {"GET": Scope.READ_ARTICLES}
    serializer_class = ArticleSerializer

    def get(self, request: Request, pk: int) -> Response:
        return Response(_shown(get_object_or_404(_rows(with_text=True), pk=pk)))


class ChoiceSerializer(serializers.Serializer):
    ids = serializers.ListField(child=Id(), max_length=_MOST, default=list)
    urls = serializers.ListField(child=Address(), max_length=_MOST, default=list)

    def validate(self, attrs: dict[str, Any]) -> dict[str, Any]:
        if not attrs["ids"] and not attrs["urls"]:
            raise serializers.ValidationError("Give `ids`, `urls` or both.")
        if missing := set(attrs["ids"]) - set(Article.objects.filter(pk__in=attrs["ids"]).values_list("pk", flat=True)):
            raise NotFound(f"No article has the id {min(missing)}. Nothing was changed.")
        return attrs


class ChangedSerializer(serializers.Serializer):
    changed = serializers.IntegerField()


class Choosing(Endpoint):
    needs = {"POST": Scope.WITHDRAW}
    serializer_class = ChoiceSerializer

    def change(self, articles: ArticleQuerySet, urls: list[str]) -> int:
        raise NotImplementedError

    @extend_schema(responses=ChangedSerializer)
    def post(self, request: Request) -> Response:
        sent = self.sent(ChoiceSerializer)
        ids, urls = sent["ids"], sent["urls"]
        at_urls = ArticleUrl.objects.filter(key__in=list(map(url_key, urls))).values("article")
        return Response({"changed": self.change(Article.objects.filter(Q(pk__in=ids) | Q(pk__in=at_urls)), urls)})


class Withdraw(Choosing):
    """Withdraw articles from search and all public output.

    No import brings them back. A URL that is not known yet is remembered, and stays out when it arrives.
    """

    def change(self, articles: ArticleQuerySet, urls: list[str]) -> int:
        with writing():
            article_ids(urls)
            return articles.withdraw()


class Restore(Choosing):
    """Undo withdrawals."""

    def change(self, articles: ArticleQuerySet, urls: list[str]) -> int:
        return articles.restore()


urlpatterns = [
    path("articles/", Articles.as_view(), name="articles"),
    path("articles/withdraw/", Withdraw.as_view(), name="withdraw"),
    path("articles/restore/", Restore.as_view(), name="restore"),
    path("articles/<int:pk>/", OneArticle.as_view(), name="article"),
]
