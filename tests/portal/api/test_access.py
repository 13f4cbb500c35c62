from datetime import timedelta

import pytest
from django.test import Client
from django.urls import reverse
from django.utils import timezone

from portal.api import bodies
from portal.base.models import Token
from tests.portal.factories import command

TOPICS = "/api/v1/topics/"


def bearing(secret):
    return Client().get(TOPICS, headers={"Authorization": f"Bearer {secret}"})


def test_a_token_from_the_command_works_until_it_is_deleted_and_is_never_stored():
    secret = command("add_token", "desk", "--scope", "results:read", "--expires-in", "1d").strip()
    answer = bearing(secret)
    assert (answer.json()["topics"], answer["Cache-Control"]) == ([], "private, no-store")
    assert secret not in str(list(Token.objects.values()))
    assert Token.objects.get().last_used
    Token.objects.all().delete()
    assert (bearing(secret).status_code, bearing(secret)["WWW-Authenticate"]) == (401, "Bearer")


def test_the_admin_shows_a_new_token_once(admin_client):
    page = admin_client.post(reverse("admin:base_token_add"), {"name": "desk", "scopes": ["results:read"]})
    secret = page.context["secret"]
    assert (secret in page.text, bearing(secret).status_code) == (True, 200)
    assert secret not in admin_client.get(reverse("admin:base_token_change", args=[Token.objects.get().pk])).text


def test_an_expired_token_and_a_missing_scope_are_named(with_token):
    expired = with_token("results:read", expires=timezone.now() - timedelta(seconds=1))
    assert "expired" in expired.get(TOPICS).json()["detail"]
    assert "results:read" in with_token("search").get(TOPICS).json()["detail"]


def test_a_signed_in_write_needs_the_csrf_token(editor):
    client = Client(enforce_csrf_checks=True)
    client.force_login(editor)
    decision = {"path": "/api/v1/curations/", "data": {"kind": "block_term", "text": "x"}}
    assert "CSRF" in client.post(**decision, content_type="application/json").json()["detail"]
    headers = {"X-CSRFToken": str(client.get("/api/").context["csrf_token"])}
    assert client.post(**decision, content_type="application/json", headers=headers).json()["by"] == "editor"


def test_each_token_has_its_own_allowance(with_token, settings):
    settings.API_RATE = 3
    busy, other = with_token("results:read"), with_token("results:read")
    answers = [busy.get(TOPICS) for _ in range(4)]
    assert [answer.status_code for answer in answers] == [200, 200, 200, 429]
    assert 0 < int(answers[-1]["Retry-After"]) <= 60
    assert other.get(TOPICS).status_code == 200


@pytest.mark.parametrize(
    ("body", "content_type", "status"),
    [
        (b"{", "application/json", 400),
        (b"\xff\xfe\x00", "application/json", 400),
        (b"[" * 2000, "application/json", 400),
        (b'{"kind": "\\ud800"}', "application/json", 400),
        (b" " * 3000, "application/json", 413),
        (b"kind=pin", "application/x-www-form-urlencoded", 415),
    ],
    ids=["cut", "bytes", "deep", "half a character", "large", "form"],
)
def test_a_bad_body_is_refused_in_json(api, monkeypatch, body, content_type, status):
    monkeypatch.setattr(bodies, "LARGEST_BODY", 2500)
    answer = api.post("/api/v1/curations/", body, content_type=content_type)
    assert (answer.status_code, bool(answer.json())) == (status, True)


@pytest.mark.parametrize("path", ["/api/v1/nothing/", "/api/v2/topics/"])
def test_an_unknown_address_is_refused_in_json(api, path):
    answer = api.post(path, {})
    assert (answer.status_code, "/api/" in answer.json()["detail"]) == (404, True)


def test_the_closing_slash_may_be_left_out(api):
    row = {"url": "https://news.example/fire", "title": "Fire"}
    moved = api.post("/api/v1/articles?x=1", row)
    assert (moved.status_code, moved["Location"]) == (308, "/api/v1/articles/?x=1")
