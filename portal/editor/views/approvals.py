"""What readers are shown of the topics, and what waits for an editor's word."""

from dataclasses import replace

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.urls import reverse

from portal.base.roles import Role, allow
from portal.editor.tables import csv_response, wanted_table
from portal.mining.models import Publishing, Run
from portal.mining.public import FEWEST_READERS, as_public
from portal.mining.reading import topics_of

MOST = 40


@allow(Role.EDITOR)
def approvals(request: HttpRequest) -> HttpResponse:
    rules, run = Publishing.load(), Run.objects.on_show("topics")
    topics = topics_of(run, MOST, with_hidden=True) if run else []
    # Each topic beside what readers would see of it if no editor held it back.
    rows = [(topic, as_public(replace(topic, hidden=False, approved=True), rules)) for topic in topics]
    if wanted_table(request):
        cells = (
            [topic.id, topic.title, public and public.title, topic.approved, topic.hidden] for topic, public in rows
        )
        return csv_response("approvals", ["id", "title", "public_title", "approved", "hidden"], cells)
    widget = request.build_absolute_uri(reverse("trending:widget"))
    context = {"rules": rules, "rows": rows, "fewest": FEWEST_READERS, "widget": widget}
    return render(request, "editor/approvals.html", context)
