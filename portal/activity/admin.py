"""The log, for admins alone: no permission opens it to anyone else, since it says who searched."""

from typing import Any

from django.contrib import admin
from django.db.models import Q, QuerySet
from django.http import HttpRequest, HttpResponse, JsonResponse
from django.template.response import TemplateResponse
from django.utils.translation import gettext_lazy as _

from portal.activity.models import Click, Search
from portal.activity.people import Person
from portal.base.admin import ReadOnlyAdmin
from portal.base.roles import Role, role_of

MOST_READERS = 20  # each takes a pass over the log


class LogAdmin(ReadOnlyAdmin):
    ordering = ["-time"]
    sortable_by = ["time"]
    search_fields = ["query"]
    search_help_text = _("Words of a query, or a whole username.")
    actions = ["export", "erase"]

    def has_view_permission(self, request: HttpRequest, obj: Any = None) -> bool:
        return role_of(request.user) is Role.ADMIN

    def get_search_results(self, request: HttpRequest, queryset: QuerySet, search_term: str) -> tuple[QuerySet, bool]:
        text = search_term.strip()
        return queryset.filter(Q(query__icontains=text) | Q(username=text)) if text else queryset, False

    @admin.display(description=_("reader"))
    def who(self, row: Search | Click) -> str:
        return str(Person(row.reader, row.username))

    def _people(self, request: HttpRequest, rows: QuerySet) -> list[Person]:
        people = [
            Person(*who) for who in rows.order_by().values_list("reader", "username").distinct()[: MOST_READERS + 1]
        ]
        if len(people) <= MOST_READERS:
            return people
        self.message_user(request, _("Choose the rows of at most %d readers.") % MOST_READERS, "error")
        return []

    @admin.action(description=_("Export all data of these rows’ readers"), permissions=["view"])
    def export(self, request: HttpRequest, rows: QuerySet) -> HttpResponse | None:
        if not (people := self._people(request, rows)):
            return None
        attached = {"Content-Disposition": 'attachment; filename="readers.json"'}
        return JsonResponse([person.export() for person in people], safe=False, headers=attached)

    @admin.action(description=_("Erase these rows’ readers"), permissions=["view"])
    def erase(self, request: HttpRequest, rows: QuerySet) -> HttpResponse | None:
        people = self._people(request, rows)
        if people and "confirmed" not in request.POST:
            # One row stands for each reader, so that none who arrive meanwhile is erased unseen.
            chosen = [(person, rows.filter(reader=person.key).values_list("pk", flat=True)[0]) for person in people]
            context = self.admin_site.each_context(request) | {"title": _("Erase readers"), "chosen": chosen}
            return TemplateResponse(request, "admin/activity/erase.html", context)
        if erased := [person.erase() for person in people]:
            counts = {"searches": sum(one.searches for one in erased), "clicks": sum(one.clicks for one in erased)}
            self.message_user(request, _("Erased %(searches)d searches and %(clicks)d clicks.") % counts)
        return None


@admin.register(Search)
class SearchAdmin(LogAdmin):
    list_display = ["time", "query", "results", "who"]
    list_filter = ["time"]
    fields = ["time", "query", "results", "who", "stored"]


@admin.register(Click)
class ClickAdmin(LogAdmin):
    list_display = ["time", "article", "query", "position", "channel", "who"]
    list_filter = ["time", "channel"]
    list_select_related = ["article"]
    fields = ["time", "article", "url", "query", "position", "channel", "referrer", "who", "stored"]

    @admin.display(description=_("URL"))
    def url(self, click: Click) -> str:
        return click.article.url
