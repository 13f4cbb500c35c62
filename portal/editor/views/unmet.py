"""What readers search for in vain, and who is writing it."""

from datetime import timedelta

from django.core.paginator import Paginator
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.utils import timezone

from portal.editor import exports
from portal.editor.hints import Hints
from portal.editor.history import entries
from portal.editor.scope import Scope, scoped
from portal.editor.tables import wanted_table
from portal.editor.unmet import gaps_of
from portal.mining.models import Curation

PAGE = 20
LATELY = timedelta(days=7)


@scoped("topics")
def unmet(request: HttpRequest, scope: Scope) -> HttpResponse:
    gaps = gaps_of(scope.run)
    if wanted_table(request):
        return exports.unmet(gaps[: scope.top])
    assignments = Curation.objects.filter(kind=Curation.Kind.ASSIGN)
    listed = [gap.assignment.pk for gap in gaps[: scope.top] if gap.assignment]
    context = {
        "scope": scope,
        "hints": Hints(scope),
        "page": Paginator(gaps[: scope.top], PAGE).get_page(request.GET.get("page")),
        "waiting": entries(assignments.filter(undone=None).exclude(pk__in=listed)[:PAGE]),
        "met": entries(assignments.filter(undone_by="", undone__gte=timezone.now() - LATELY)[:PAGE]),
    }
    return render(request, "editor/unmet.html", context)
