from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.template.loader import render_to_string
from django.urls import reverse
from django.utils.feedgenerator import Atom1Feed
from django.utils.translation import gettext as _
from django.views.decorators.clickjacking import xframe_options_exempt
from django.views.decorators.http import require_safe

from detection.text.analyser import tidy
from portal.base.middleware import POLICY
from portal.base.models import Site
from portal.base.roles import Role, allow
from portal.mining.models import Publishing, Topic
from portal.mining.public import public_topic
from portal.reader.choices import current_choices

LISTED, IN_WIDGET = 10, 5


@allow(Role.ANYONE)
@require_safe
def topics(request: HttpRequest) -> HttpResponse:
    rules = Publishing.load()
    if not rules.trending:
        raise Http404
    return render(
        request, "reader/trending/topics.html", {"topics": current_choices().trending(LISTED), "feed": rules.feed}
    )


@allow(Role.ANYONE)
@require_safe
def topic(request: HttpRequest, pk: int) -> HttpResponse:
    asked = get_object_or_404(Topic, pk=pk)
    shown = public_topic(asked.successor())
    if not shown:
        raise Http404
    if shown.id != pk:
        return redirect("trending:topic", shown.id)
    return render(request, "reader/trending/topic.html", {"topic": shown})


@allow(Role.ANYONE)
@require_safe
def feed(request: HttpRequest) -> HttpResponse:
    if not Publishing.load().feed:
        raise Http404
    name = Site.load().name
    atom = Atom1Feed(
        title=_("Trending at %(name)s") % {"name": name},
        link=request.build_absolute_uri(reverse("trending:topics")),
        description="",
        author_name=name,
        feed_url=request.build_absolute_uri(request.path),
    )
    for one in current_choices().trending(LISTED):
        link = request.build_absolute_uri(reverse("trending:topic", args=[one.id]))
        headlines = [tidy(article.title) for article in one.articles[:LISTED]]
        summary = render_to_string("reader/trending/summary.html", {"headlines": headlines})
        atom.add_item(tidy(one.title), link, summary, unique_id=link, updateddate=one.updated)
    return HttpResponse(atom.writeString("utf-8"), content_type=atom.content_type)


@allow(Role.ANYONE)
@require_safe
@xframe_options_exempt
def widget(request: HttpRequest) -> HttpResponse:
    if not Publishing.load().widget:
        raise Http404
    response = render(request, "reader/trending/widget.html", {"topics": current_choices().trending(IN_WIDGET)})
    response["Content-Security-Policy"] = POLICY.replace("frame-ancestors 'none'", "frame-ancestors *")
    return response
