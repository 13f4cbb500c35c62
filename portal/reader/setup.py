"""The set-up page: how to connect a site, and whether that worked. It shows no reader and no query."""

from django import forms
from django.conf import settings
from django.contrib import messages
from django.core.exceptions import PermissionDenied
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils.translation import gettext as _

from portal.activity.models import Channel
from portal.activity.networks import client_address, is_internal
from portal.articles.models import Article
from portal.base.models import Site
from portal.base.models.site import entries
from portal.base.roles import Role, allow, role_of
from portal.reader.traffic import Traffic
from portal.search.index import status

_LATEST = 8


class SiteForm(forms.ModelForm):
    class Meta:
        model = Site
        fields = ["hosts", "search_parameters", "staff_networks"]
        widgets = {name: forms.Textarea({"rows": 2}) for name in ("hosts", "staff_networks")}


@allow(Role.EDITOR)
def page(request: HttpRequest) -> HttpResponse:
    form = SiteForm(request.POST if request.method == "POST" else None, instance=Site.load())
    hosts = entries(form.instance.hosts)
    if form.is_bound and role_of(request.user) < Role.ADMIN:
        raise PermissionDenied
    if form.is_valid():
        form.save()
        messages.success(request, _("Saved. Browsers that already have the tracker follow within ten minutes."))
        return redirect("setup")
    traffic = Traffic()
    latest = traffic.newest[:_LATEST]
    pages = Article.objects.only("title", "url").in_bulk([row["article"] for row in latest if "article" in row])
    forwarded = request.headers.keys() & {"X-Forwarded-For", "X-Real-Ip", "Forwarded"}
    context = {
        "form": form,
        "hosts": hosts,
        "traffic": traffic,
        "latest": [
            row | {"page": pages.get(row["article"]), "channel": Channel(row["channel"])} if "article" in row else row
            for row in latest
        ],
        "behind_proxy": not settings.PROXIES and forwarded and is_internal(client_address(request.META)),
        "proxies": settings.PROXIES,
        "index": status(),
        "script": request.build_absolute_uri(reverse("tracker")),
        "opt_out": request.build_absolute_uri(reverse("opt_out")),
    }
    return render(request, "reader/setup.html", context)
