from django.contrib import admin
from django.db.models import Count, QuerySet
from django.http import HttpRequest
from django.utils.translation import gettext_lazy as _

from portal.articles.models import Event
from portal.mining.admin.records import send_to_mine


@admin.register(Event)
class EventAdmin(admin.ModelAdmin):
    list_display = ["name", "query", "starts", "ends", "article_count"]
    search_fields = ["name", "query"]
    actions = ["mine"]

    def get_queryset(self, request: HttpRequest) -> QuerySet[Event]:
        return super().get_queryset(request).annotate(article_count=Count("articles"))

    def get_deleted_objects(self, objs: QuerySet[Event], request: HttpRequest) -> tuple:  # type: ignore[override]
        """An event's runs and topics go with it, though no one may delete those singly."""
        return [str(event) for event in objs], {_("events, with their runs and topics"): len(objs)}, set(), []

    @admin.display(description=_("articles"), ordering="article_count")
    def article_count(self, event: Event) -> int:
        return vars(event)["article_count"]

    @admin.action(description=_("Mine now"), permissions=["change"])
    def mine(self, request: HttpRequest, events: QuerySet[Event]) -> None:
        send_to_mine(request, *events.values_list("pk", flat=True))
