"""The admin's lists of what has happened: runs, editors' decisions and marks, and ReAdjust's moves."""

from django.contrib import admin, messages
from django.core.exceptions import PermissionDenied
from django.db.models import Count, Q, QuerySet
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.urls import URLPattern, path
from django.utils.text import Truncator
from django.utils.translation import gettext_lazy as _
from django.views.decorators.http import require_POST
from kombu.exceptions import OperationalError

from portal.base.admin import ReadOnlyAdmin
from portal.mining import curation, marks
from portal.mining.models import Adjustment, Curation, Mark, Run
from portal.mining.runs import TOPICS
from portal.mining.tasks import mine_now


def send_to_mine(request: HttpRequest, *event_ids: int | None) -> None:
    try:
        for event_id in event_ids:
            mine_now.delay(event_id)
    except OperationalError as error:
        messages.error(request, _("The job queue cannot be reached: %(error)s") % {"error": error})
    else:
        messages.success(request, _("Mining has been started. Its run will be listed under Runs in a moment."))


@admin.register(Run)
class RunAdmin(ReadOnlyAdmin):
    list_display = ["as_of", "analysis", "scope", "method_used", "outcome", "topics", "duration"]
    list_filter = ["analysis", "status", "event", "overridden"]
    list_select_related = ["event"]
    ordering = ["-pk"]

    def get_queryset(self, request: HttpRequest) -> QuerySet[Run]:
        found = Count("findings", filter=Q(findings__missed_because=""))
        return super().get_queryset(request).defer("data").annotate(found=found)

    def get_urls(self) -> list[URLPattern]:
        view = self.admin_site.admin_view(require_POST(self.mine))
        return [path("mine/", view, name="mining_run_mine"), *super().get_urls()]

    def mine(self, request: HttpRequest) -> HttpResponse:
        if not request.user.has_perm("mining.change_tuning"):
            raise PermissionDenied
        send_to_mine(request, None)
        return redirect("admin:mining_run_changelist")

    @admin.display(description=_("scope"), ordering="event")
    def scope(self, run: Run) -> str:
        return str(run.event or _("Site"))

    @admin.display(description=_("topics"))
    def topics(self, run: Run) -> int | None:
        return vars(run)["found"] if run.analysis == TOPICS and not run.error else None

    @admin.display(description=_("duration"), ordering="seconds")
    def duration(self, run: Run) -> str:
        return f"{run.seconds:.2f} s"

    @admin.display(description=_("method"), ordering="method")
    def method_used(self, run: Run) -> str:
        return _("%(method)s, as an experiment") % {"method": run.method} if run.overridden else run.method

    @admin.display(description=_("status"), ordering="status")
    def outcome(self, run: Run) -> str:
        return ": ".join(filter(None, [run.get_status_display(), Truncator(run.error).chars(100)]))


@admin.register(Curation)
class CurationAdmin(ReadOnlyAdmin):
    list_display = ["made", "by", "kind", "topic", "text", "undone", "undone_by"]
    list_filter = ["kind"]
    list_select_related = ["topic"]
    actions = ["undo"]

    def has_undo_permission(self, request: HttpRequest) -> bool:
        return request.user.has_perm("mining.change_curation")

    @admin.action(description=_("Undo"), permissions=["undo"])
    def undo(self, request: HttpRequest, chosen: QuerySet[Curation]) -> None:
        standing = list(chosen.filter(undone=None))
        for decision in standing:
            curation.undo(request.user, decision)
        messages.success(request, _("Undone: %(count)d.") % {"count": len(standing)})


@admin.register(Mark)
class MarkAdmin(ReadOnlyAdmin):
    list_display = ["made", "by", "topic", "article", "right", "score"]
    list_filter = ["right"]
    list_select_related = ["topic"]


@admin.register(Adjustment)
class AdjustmentAdmin(ReadOnlyAdmin):
    list_display = ["made", "threshold", "before", "after", "marks", "reversed_by"]
    actions = ["reverse"]

    def has_reverse_permission(self, request: HttpRequest) -> bool:
        return request.user.has_perm("mining.change_tuning")

    @admin.action(description=_("Reverse"), permissions=["reverse"])
    def reverse(self, request: HttpRequest, chosen: QuerySet[Adjustment]) -> None:
        for adjustment in chosen.order_by("-pk"):
            if marks.reverse(adjustment, request.user.get_username()):
                messages.success(request, _("Reversed: %(move)s.") % {"move": adjustment})
            else:
                messages.error(request, _("Left alone, as it has changed since: %(move)s.") % {"move": adjustment})
