"""Asking the workers to mine a moment."""

from urllib.parse import urlsplit

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.utils import timezone
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST

from portal.base.jobs import enqueue
from portal.editor.returning import came_from
from portal.editor.scope import Scope, scoped
from portal.mining.tasks import mine_now


@scoped("topics")
@require_POST
def mine(request: HttpRequest, scope: Scope) -> HttpResponse:
    back = urlsplit(came_from(request, "editor:topics"))._replace(query="", fragment="").geturl() + scope.query
    if scope.form.errors or (scope.moment and scope.moment > timezone.now()):
        messages.error(request, _("Choose an event that exists and a moment that has passed."))
        return redirect(back)
    enqueue(mine_now, scope.event and scope.event.pk, scope.moment and scope.moment.isoformat())
    return redirect(f"{back}{'&' if scope.query else '?'}mining")
