"""What the page of one story and the page of one theme share."""

from django.http import HttpResponse
from django.shortcuts import redirect
from django.urls import reverse

from portal.coverage.models.lasting import Lasting
from portal.editor.scope import Scope


def moved_on(lasting: Lasting, scope: Scope, page: str) -> HttpResponse | None:
    """A redirect to the one that it had merged into by the chosen moment."""
    if not lasting.merged_into_id or (scope.moment and scope.moment < lasting.last_seen):
        return None
    return redirect(reverse(page, args=[lasting.successor().pk]) + scope.query)
