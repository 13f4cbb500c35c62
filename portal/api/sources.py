from django.urls import path
from rest_framework import generics, serializers

from portal.api.endpoints import Endpoint
from portal.api.paging import PageQuery
from portal.articles.models import Source
from portal.base.models import Scope


class SourceSerializer(serializers.ModelSerializer):
    health = serializers.ChoiceField(Source.Health.choices)

    class Meta:
        model = Source  # without its address and last outcome, since a feed's address may hold a key
        fields = ["id", "name", "kind", "ours", "monitor_only", "health", "failures", "last_success", "last_news"]


class Sources(Endpoint, generics.ListAPIView):
    """Sources, with the health of those that are polled."""

    needs = {"GET": Scope.READ_ARTICLES}
    serializer_class = SourceSerializer
    queryset = Source.objects.defer("memory")
    query = PageQuery


urlpatterns = [path("sources/", Sources.as_view(), name="sources")]
