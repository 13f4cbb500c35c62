"""The quality bars, on each kind of page that links lead to in the demo."""

from collections import deque
from urllib.parse import urldefrag, urljoin, urlsplit

import pytest
from django.urls import resolve
from django.utils import timezone
from selectolax.lexbor import LexborHTMLParser

from portal.config.demo import building, town, website
from portal.editor.menu import MENU
from portal.mining import curation
from portal.mining.models import Publishing, Run
from tests.portal.audit import audit
from tests.portal.editor.browsing import sign_in, watch

UNLINKED = ["/search/?q=fire", "/trending/widget/", "/login/", "/api/", "/desk/?wall", "/curation/?query=fire", "/lost"]
STOCK_ADMIN = {"admin:index", "admin:articles_article_changelist", "admin:articles_article_change"}
ONE_OF_MANY = {"editor:topic", "editor:edit", "editor:story", "editor:theme", "editor:move_page", "trending:topic"}


@pytest.fixture
def demo(live_server, admin_user):
    with website.served() as address:
        building.build(town.Town(address, timezone.now()))
    Publishing(widget=True, feed=True).save()
    curation.pin(admin_user, Run.objects.on_show("topics").findings.get(rank=2).topic)


def linked_pages(client, settings):
    """An address for each view. Of the admin's, those with a template of ours and a sample of the rest."""
    ours = str(settings.ASSETS / "templates")
    pages, seen, queue = {}, set(), deque(["/", "/desk/", "/admin/"])
    while queue:
        path = queue.popleft()
        view = resolve(urlsplit(path).path).view_name
        if view in seen or view.endswith(("_delete", "_history")):
            continue
        seen.add(view)
        response = client.get(path)
        assert response.status_code < 400, path
        if response.status_code != 200 or "text/html" not in response["Content-Type"]:
            continue
        templates = {used.name for used in response.templates if str(used.origin).startswith(ours)}
        if templates - {"admin/base_site.html"} or view in STOCK_ADMIN:
            pages[view] = path
        for anchor in LexborHTMLParser(response.text).css("a[href]"):
            link = urldefrag(urljoin(path, anchor.attrs["href"])).url
            if link.startswith("/") and not link.startswith(("//", "/static/")) and "csv=" not in link:
                queue.append(link)
    return pages


def test_every_page_is_accessible_light_and_our_own(demo, page, live_server, admin_client, admin_user, settings):
    pages = linked_pages(admin_client, settings)
    menu = {f"editor:{name}" for _question, entries in MENU for _label, name in entries}
    assert not (menu | ONE_OF_MANY | STOCK_ADMIN) - pages.keys()
    sign_in(page, live_server, admin_user)
    faults, found = watch(page, live_server), {}
    for path in [*UNLINKED, *pages.values()]:
        response = page.goto(live_server.url + path)
        assert response.status == (404 if path == "/lost" else 200), path
        policy = response.headers["content-security-policy"]
        assert "default-src 'self';" in policy, path
        assert "unsafe" not in policy, path
        found[path] = audit(page) + faults
        faults.clear()
    assert not {path: faults for path, faults in found.items() if faults}


def test_the_audit_sees_each_kind_of_fault(page, live_server):
    faults = watch(page, live_server)
    page.goto(f"{live_server.url}/login/")
    page.evaluate("""() => {
        document.querySelector("main").insertAdjacentHTML("beforeend", "<button></button><i style='color: red'></i>");
        Object.assign(document.querySelector("h1").style, { color: "#222", width: "500px" });
    }""")
    assert {fault.split()[0] for fault in audit(page)} >= {"button-name:", "color-contrast:"}
    assert any(fault.endswith("px wide") for fault in audit(page))
    assert "Content Security Policy" in faults[0]
