"""The one address that takes editors' decisions."""

from django.contrib import messages
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.views.decorators.http import require_POST

from portal.base.roles import Role, allow
from portal.editor.deciding import ACTIONS
from portal.editor.returning import came_from
from portal.mining.curation import Refused


@allow(Role.EDITOR)
@require_POST
def decide(request: HttpRequest, action: str) -> HttpResponse:
    """A button names its subject in the URL, and a form adds what was typed. The answer carries the id to undo."""
    if action not in ACTIONS:
        raise Http404
    data = request.GET.copy()
    data.update(request.POST)
    try:
        made = ACTIONS[action].perform(request.user, data)
    except Refused as refusal:
        messages.error(request, str(refusal))
    else:
        messages.success(request, str(ACTIONS[action].done), extra_tags=str(made.pk) if made else "")
    return redirect(came_from(request, "editor:curation"))
