from typing import Any

from django.http import HttpResponse
from django.shortcuts import get_object_or_404
from django.urls import path
from drf_spectacular.utils import extend_schema
from rest_framework import generics, serializers
from rest_framework.request import Request
from rest_framework.response import Response

from portal.api.endpoints import Endpoint, EventId
from portal.api.fields import Id, Moment
from portal.api.paging import PageQuery
from portal.base.models import Scope
from portal.mining.models import Run
from portal.navigation.models import SiteTree
from portal.navigation.paths import PATHS
from portal.navigation.sections.haul import REASONS, SiteError
from portal.navigation.sections.outline import Outline
from portal.navigation.sections.reading import ShownTree, sitemap
from portal.navigation.sections.storing import move_page
from portal.navigation.tasks import request_crawl


class LeftOutSerializer(serializers.Serializer):
    reason = serializers.CharField(help_text=f"One of {', '.join(REASONS)}.")
    pages = serializers.IntegerField()
    examples = serializers.ListField(child=serializers.CharField())


class SiteSerializer(serializers.ModelSerializer):
    left_out = LeftOutSerializer(many=True)

    class Meta:
        model = SiteTree
        fields = ["id", "home", "requested", "tried", "built", "error", "left_out"]


class SitePageSerializer(serializers.Serializer):
    id = serializers.IntegerField(help_text="The same from crawl to crawl.")
    parent = serializers.IntegerField(allow_null=True)  # type: ignore[assignment]
    depth = serializers.IntegerField()
    url = serializers.CharField()
    name = serializers.CharField()
    is_section = serializers.BooleanField()
    moved = serializers.BooleanField(help_text="By an editor.")
    confidence = serializers.FloatField(help_text="In the parent that the crawl found.")
    pages = serializers.IntegerField(help_text="Under it, at any depth.")
    readers = serializers.IntegerField(help_text="Of it or of any page under it.")
    topics = serializers.ListField(child=serializers.IntegerField())


class SiteTreeSerializer(SiteSerializer):
    as_of = serializers.DateTimeField(allow_null=True, help_text="Of readers and topics.")
    pages = SitePageSerializer(many=True, help_text="Each is followed by those under it.")

    class Meta(SiteSerializer.Meta):
        fields = [*SiteSerializer.Meta.fields, "as_of", "pages"]


class TreeQuery(serializers.Serializer):
    event = EventId(required=False, help_text="Count an event's readers and topics.")
    as_of = Moment(required=False, help_text="Count them as of this time. The tree is always the latest.")
    sections_only = serializers.BooleanField(default=False)


class MoveSerializer(serializers.Serializer):
    page = Id()
    parent = Id(allow_null=True, help_text="Null puts the page back where its links place it.")  # type: ignore[assignment]


class Sites(Endpoint, generics.ListAPIView):
    """The sites whose sections are kept up to date."""

    serializer_class = SiteSerializer
    queryset = SiteTree.objects.all()
    query = PageQuery


class OneSite(Endpoint):
    """A site's tree, with the readers and topics of each section."""

    serializer_class = SiteTreeSerializer
    query = TreeQuery

    def get(self, request: Request, pk: int) -> Response:
        tree = get_object_or_404(SiteTree, pk=pk)
        run = Run.objects.on_show(PATHS, self.asked.get("event"), self.asked.get("as_of"))
        rows = ShownTree(tree, run).rows()
        pages = [row for row in rows if row["pages"] or not self.asked["sections_only"]]
        return Response({**SiteSerializer(tree).data, "as_of": run and run.as_of, "pages": pages})


class Sitemap(Endpoint):
    """A site's tree as a sitemap."""

    @extend_schema(responses={(200, "application/xml"): str})
    def get(self, request: Request, pk: int) -> HttpResponse:
        tree = get_object_or_404(SiteTree.objects.exclude(built=None), pk=pk)
        return HttpResponse(sitemap(Outline(tree)), "application/xml")


class Moves(Endpoint):
    """Put a page under another.

    The move lasts through later crawls.
    """

    needs = {"POST": Scope.WRITE_SECTIONS}
    serializer_class = MoveSerializer

    def post(self, request: Request, pk: int) -> Response:
        tree, move = get_object_or_404(SiteTree, pk=pk), MoveSerializer(data=request.data)
        move.is_valid(raise_exception=True)
        user: Any = request.user if request.user.is_authenticated else None
        try:
            move_page(user, tree, **move.validated_data)
        except SiteError as error:
            raise serializers.ValidationError({"page": [str(error)]}) from None
        return Response(move.data)


class Crawl(Endpoint):
    """Ask for a site to be read again.

    Its `requested` is null again once that is done.
    """

    needs = {"POST": Scope.WRITE_SECTIONS}

    @extend_schema(request=None, responses={202: SiteSerializer})
    def post(self, request: Request, pk: int) -> Response:
        request_crawl(tree := get_object_or_404(SiteTree, pk=pk))
        tree.refresh_from_db()
        return Response(SiteSerializer(tree).data, 202)


urlpatterns = [
    path("sites/", Sites.as_view(), name="sites"),
    path("sites/<int:pk>/", OneSite.as_view(), name="site"),
    path("sites/<int:pk>/sitemap/", Sitemap.as_view(), name="sitemap"),
    path("sites/<int:pk>/moves/", Moves.as_view(), name="moves"),
    path("sites/<int:pk>/crawl/", Crawl.as_view(), name="crawl"),
]
