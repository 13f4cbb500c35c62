import json
import re

import pytest
import schemathesis
from django.core.management import call_command
from django.core.signals import request_finished, request_started
from django.core.wsgi import get_wsgi_application
from django.db import close_old_connections
from hypothesis import HealthCheck, Phase, given, settings
from hypothesis import strategies as st
from schemathesis import GenerationMode
from schemathesis.checks import not_a_server_error
from schemathesis.specs.openapi.checks import response_schema_conformance, status_code_conformance
from selectolax.lexbor import LexborHTMLParser

from benchmarks.rig.sites import CHECKOUT
from portal.api.reference import document
from portal.base.models import Scope, Token
from tests.portal.factories import NOON, command, harbour_fire

EXAMPLES = 10  # for each operation, both of requests that the document allows and of those that it does not


@pytest.fixture
def application():
    """Django's test client keeps the test's connection open in the same way."""
    for signal in (request_started, request_finished):
        signal.disconnect(close_old_connections)
    yield get_wsgi_application()
    for signal in (request_started, request_finished):
        signal.connect(close_old_connections)


def test_the_document_is_valid_openapi(tmp_path):
    call_command("spectacular", "--validate", "--fail-on-warn", "--file", tmp_path / "openapi.yaml")
    assert "/api/v1/search/" in (tmp_path / "openapi.yaml").read_text()


def test_schemathesis_finds_no_server_error_and_no_undocumented_answer(application, request):
    request.getfixturevalue("settings").API_RATE = 0
    harbour_fire()
    command("mine", "--as-of", NOON.isoformat())
    headers = {"Authorization": f"Bearer {Token(name='all', scopes=Scope.values).issue()}"}
    checks = [not_a_server_error, status_code_conformance, response_schema_conformance]
    statuses = set()
    for result in schemathesis.openapi.from_wsgi("/api/v1/openapi.json", application).get_all_operations():

        @settings(
            max_examples=2 * EXAMPLES,
            derandomize=True,
            database=None,
            deadline=None,
            phases=[Phase.generate],
            suppress_health_check=list(HealthCheck),
        )
        @given(st.one_of(result.ok().as_strategy(mode) for mode in GenerationMode))
        def send(case):
            statuses.add(case.call_and_validate(headers=headers, checks=checks).status_code)

        send()
    assert {200, 400, 404} <= statuses


def test_the_page_lists_the_endpoints_without_scripts(client):
    listed = [line.text() for line in LexborHTMLParser(client.get("/api/").text).css("summary")]
    assert "POST /api/v1/clicks/ Send searches and clicks" in listed


def test_the_page_calls_the_api_and_asks_no_other_host(live_server, page):
    secret = Token(name="desk", scopes=["results:read"]).issue()
    asked, complaints = [], []
    page.on("request", lambda request: asked.append(request.url))
    page.on("console", lambda message: message.type == "error" and complaints.append(message.text))
    page.goto(f"{live_server}/api/")
    page.get_by_role("link", name="Try it").click()
    page.get_by_role("button", name="Authorize", exact=True).click()
    page.locator("#auth-bearer-value").fill(secret)
    page.keyboard.press("Enter")
    page.locator(".close-modal").click()
    page.locator("#operations-topics-topics_list .opblock-summary-control").click()
    page.get_by_role("button", name="Try it out").click()
    page.get_by_role("button", name="Execute").click()
    assert '"near_misses"' in page.locator(".live-responses-table .highlight-code").inner_text()
    assert [url for url in asked if not url.startswith((live_server.url, "data:"))] == complaints == []


def test_the_manual_names_every_endpoint_under_its_scope():
    manual = (CHECKOUT / "docs/api.md").read_text()
    rows = re.findall(r"^\| (`[A-Z]+ /.*?) \| `(.+?)` \|", manual, re.MULTILINE)
    assert {(call, scope) for calls, scope in rows for call in re.findall("`(.+?)`", calls)} == {
        (f"{method.upper()} {path.removeprefix('/api/v1')}", re.search("Scope: `(.+?)`", operation["description"])[1])
        for path, operations in document()["paths"].items()
        for method, operation in operations.items()
    }


def test_the_manuals_batch_gets_the_answer_shown(admin_client):
    manual = (CHECKOUT / "docs/api.md").read_text()
    sent, shown = re.search(r"--json '(.+?)'.+?```json(.+?)```", manual, re.DOTALL).groups()
    assert admin_client.post("/api/v1/clicks/", sent, content_type="application/json").json() == json.loads(shown)
