"""The quality bars, on each kind of page that links lead to in the demo, whoever wrote it."""

from collections import deque
from urllib.parse import urldefrag, urljoin, urlsplit

import pytest
from axe_playwright_python.sync_playwright import Axe
from django.urls import resolve
from django.utils import timezone
from selectolax.lexbor import LexborHTMLParser

from portal.config.demo import building, town
from portal.mining import curation
from portal.mining.models import Publishing, Run
from tests.portal.editor.browsing import sign_in, watch

LIMIT = 200_000
UNLINKED = ["/search/?q=fire", "/trending/widget/", "/login/", "/api/", "/desk/?wall", "/curation/?query=fire"]
STOCK_ADMIN = ("admin:index", "admin:articles_article_changelist", "admin:articles_article_change")


@pytest.fixture
def demo(live_server, admin_user):
    building.build(town.Town("http://saltmere.example", timezone.now()))
    Publishing(widget=True, feed=True, needs_approval=False).save()
    curation.pin(admin_user, Run.objects.on_show("topics").findings.get(rank=2).topic)


def kinds_of_page(client, settings):
    """One address for each view. Of the admin's, those with a template of ours and a sample of the rest."""
    pages, seen, queue = list(UNLINKED), set(), deque(["/", "/desk/", "/admin/"])
    while queue:
        path = queue.popleft()
        view = resolve(urlsplit(path).path).view_name
        if view in seen or view.endswith(("_delete", "_history")):
            continue
        seen.add(view)
        if view.endswith("_add") and view not in STOCK_ADMIN and not settings.EVERY:
            continue
        response = client.get(path)
        assert response.status_code < 400, path
        if response.status_code != 200 or "text/html" not in response["Content-Type"]:
            continue
        ours = any(
            str(used.origin).startswith(str(settings.ASSETS / "templates")) and used.name != "admin/base_site.html"
            for used in response.templates
        )
        if ours or view in STOCK_ADMIN or settings.EVERY:
            pages.append(path)
        links = (
            urldefrag(urljoin(path, link.attrs["href"])).url for link in LexborHTMLParser(response.text).css("a[href]")
        )
        queue += [
            link for link in links if link.startswith("/") and not link.startswith("/static/") and "csv=" not in link
        ]
    return list(dict.fromkeys(pages))


def serious(page):
    rules = Axe().run(page, options={"resultTypes": ["violations"], "preload": False}).response["violations"]
    return [
        f"{rule['id']}: {rule['nodes'][0]['html'][:160]} {rule['nodes'][0]['failureSummary'][:260]}"
        for rule in rules
        if rule["impact"] in ("serious", "critical")
    ]


def test_every_page_is_accessible_light_and_our_own(demo, page, live_server, admin_client, admin_user, settings):
    settings.EVERY = __import__("os").environ.get("EVERY")
    paths = kinds_of_page(admin_client, settings)
    assert {"/desk/", "/unmet/", "/stories/", "/trending/", "/admin/"} <= set(paths)
    sign_in(page, live_server, admin_user)
    page.route("**", lambda route: route.continue_())  # which turns the cache off
    faults, found = watch(page, live_server), {}
    for path in paths:
        page.set_viewport_size({"width": 1280, "height": 800})
        page.emulate_media(color_scheme="light")
        response = page.goto(live_server.url + path)
        assert "default-src" in response.headers["content-security-policy"]
        weight = page.evaluate("performance.getEntries().reduce((sum, got) => sum + (got.encodedBodySize ?? 0), 0)")
        faults += serious(page)
        page.set_viewport_size({"width": 375, "height": 700})
        page.emulate_media(color_scheme="dark")
        page.evaluate("document.querySelectorAll('details').forEach((folded) => (folded.open = true))")
        faults += serious(page)
        if weight >= LIMIT:
            faults.append(f"weighs {weight}")
        if (width := page.evaluate("document.documentElement.scrollWidth")) > 375:
            faults.append(f"{width} px wide")
        if faults:
            found[path] = faults.copy()
        print("PAGE", path, weight, *faults, sep="\n    " if faults else " ")
        faults.clear()
    assert not found
