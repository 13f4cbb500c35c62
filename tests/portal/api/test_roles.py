"""Every URL of the project, as a stranger, a reader, an editor and an admin."""

import re

import pytest
from django.http import HttpResponse
from django.test import Client
from django.urls import get_resolver, include, path, resolve, reverse
from django.utils.regex_helper import normalize

from portal.api.access import ROLES
from portal.articles.models import Event, Source
from portal.base.models import Scope
from portal.base.roles import Role
from portal.mining.models import Topic
from tests.portal.factories import NOON, harbour_fire, mine

urlpatterns = [path("", include([path("forgotten/<int:pk>/", lambda request, pk: HttpResponse())]))]


def routes(patterns=None, prefix=""):
    """Each view, with its address as a template for `%`."""
    for pattern in get_resolver().url_patterns if patterns is None else patterns:
        address = prefix + normalize(pattern.pattern.regex.pattern)[0][0]
        if hasattr(pattern, "url_patterns"):
            yield from routes(pattern.url_patterns, address)
        else:
            yield f"/{address}", pattern.callback


def filled(template, pk=1):
    words = {"app_label": "articles", "url": "nothing/"}
    return template % {name: words.get(name, pk) for name in re.findall(r"%\((\w+)\)s", template)}


def declared(template, view):
    """Django's admin declares no roles. All of it but its sign-in page must turn out to be for admins alone."""
    if template.startswith(reverse("admin:index")):
        return Role.ANYONE if template == reverse("admin:login") else Role.ADMIN
    return getattr(view, "role", None)


def undeclared():
    return [template for template, view in routes() if not isinstance(getattr(view, "role", None), Role)]


def is_refusal(response):
    sign_in = response.status_code == 302 and re.match(r"(/admin)?/login/\?next=", response["Location"])
    return bool(sign_in) or response.status_code in (401, 403)


@pytest.fixture
def clients(reader_client, editor_client, admin_client):
    return dict(zip(Role, [Client(), reader_client, editor_client, admin_client], strict=True))


def test_every_url_declares_a_role():
    assert [template for template in undeclared() if not template.startswith("/admin/")] == []


@pytest.mark.urls(__name__)
def test_a_url_without_a_role_is_noticed():
    assert undeclared() == ["/forgotten/%(pk)s/"]


def test_every_url_lets_in_its_role_and_refuses_those_below(clients):
    fire, _ = harbour_fire()
    run = mine()
    event = Event.objects.create(name="Fire", query="fire", starts=NOON)
    Source.objects.create(name="Post")
    ids = {fire[0].pk, run.pk, event.pk, Topic.objects.first().pk}
    wrong, walked = [], set()
    for template, view in routes():
        model = getattr(getattr(view, "model_admin", None), "model", None)
        known = model.objects.values_list("pk", flat=True)[:1] or [1] if model else ids
        if template == reverse("admin:logout"):  # it sends strangers to the admin's home page
            continue
        for address in {filled(template, pk) for pk in known}:
            walked.add(resolve(address).route)
            for role, client in clients.items():
                if role < declared(template, view):
                    answers = [client.get(address), client.post(address)]
                    # A method that a view does not have may be refused as such.
                    right = all(is_refusal(answer) or answer.status_code == 405 for answer in answers)
                else:
                    answers = [client.get(address)]
                    # Django's admin forbids some things even to an admin, such as adding to a log.
                    right = not is_refusal(answers[0]) or (
                        template.startswith("/admin/") and answers[0].status_code == 403
                    )
                if not right or any(answer.status_code >= 500 for answer in answers):
                    wrong.append((address, role.name, [answer.status_code for answer in answers]))
    assert wrong == []
    assert {"topics/", "search/", "api/v1/clicks/", "admin/articles/source/opml/"} <= walked


def test_every_method_of_the_api_needs_its_scope_or_its_role(clients, with_token):
    only = {scope: with_token(scope) for scope in Scope.values}
    all_but = {scope: with_token(*set(Scope.values) - {scope}) for scope in Scope.values}
    used = set()
    for template, view in routes():
        for method, scope in getattr(getattr(view, "cls", None), "needs", {}).items():
            callers = [only[scope], all_but[scope], *clients.values()]
            refused = [is_refusal(caller.generic(method, filled(template))) for caller in callers]
            assert refused == [False, True, *(role < ROLES[scope] for role in Role)], (method, template)
            used.add(scope)
    assert used == set(Scope)
