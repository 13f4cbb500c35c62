"""The tracker on a site of another origin, and the search box, in Chromium."""

import json
from pathlib import Path

import pytest
from django.contrib.auth.models import User
from playwright.sync_api import expect

from benchmarks.rig.servers import wait_for
from portal.activity.models import Channel, Click, Search
from portal.articles.models import Article, Source
from portal.base.models import Site
from tests.portal.editor.browsing import press
from tests.portal.factories import NOON, article

pytestmark = pytest.mark.django_db(transaction=True)

RESULTS = "".join(f'<h2><a href="/{name}.html">{name}</a></h2>' for name in ("one", "two", "three"))


@pytest.fixture
def paper(live_server, folder_site):
    """A static site's address. Its results page sends no referrer."""
    folder, address = folder_site
    tag = f'<script async src="{live_server.url}/tracker.js" data-results="h2 a"></script>'
    bodies = {
        "index": '<a href="/one.html">one</a>',
        "search": f'<meta name="referrer" content="no-referrer">{RESULTS}',
    }
    for name in ("index", "search", "nothing", "one", "two", "three"):
        (folder / f"{name}.html").write_text(f"<!doctype html>{tag}<h1>{name}</h1>{bodies.get(name, '')}")
    Site(hosts="127.0.0.1").save()
    return address


def rows(model, count, *columns):
    wait_for(lambda: model.objects.count() >= count, f"{count} rows", 30)
    return list(model.objects.order_by("pk").values_list(*columns))


def visit(page, url):
    page.goto(url)
    page.wait_for_function("() => self.groundswell")


def test_a_search_and_three_results_opened_in_tabs(page, paper):
    visit(page, f"{paper}/search.html?q=Zürich fire")
    ((search, query, results),) = rows(Search, 1, "pk", "query", "results")
    assert (query, results) == ("Zürich fire", 3)
    for name, how in (("one", {"button": "middle"}), ("two", {"modifiers": ["Control"]})):
        with page.context.expect_page():
            page.get_by_role("link", name=name).click(**how)
    expect(page.get_by_role("link", name="two")).to_have_attribute("href", f"{paper}/two.html")
    page.get_by_role("link", name="three").click()
    assert sorted(rows(Click, 3, "position", "article__url", "query", "search", "channel")) == [
        (position, f"{paper}/{name}.html", query, search, Channel.SITE_SEARCH)
        for position, name in enumerate(("one", "two", "three"), 1)
    ]
    expect(page).to_have_url(f"{paper}/three.html")
    assert page.context.cookies() == []
    assert page.evaluate("localStorage.length + sessionStorage.length") == 0


def test_views_count_once_through_reloads_redirects_and_single_page_moves(page, paper, live_server):
    story = article("Harbour fire", url=f"{paper}/one.html")
    page.goto(f"{live_server.url}/search/?q=fire")
    page.get_by_role("link", name=story.title).click()
    page.wait_for_function("() => self.groundswell")
    visit(page, f"{paper}/")
    rows(Click, 2)
    page.reload()
    page.wait_for_function("() => self.groundswell")
    page.evaluate("history.pushState(0, '', '#top'); history.pushState(0, '', '/two.html')")
    wait_for(Click.objects.filter(article__url=f"{paper}/two.html").exists, "the last view", 30)
    assert rows(Click, 3, "article__url", "channel") == [
        (story.url, Channel.SITE_SEARCH),
        (f"{paper}/", Channel.DIRECT),
        (f"{paper}/two.html", Channel.INTERNAL),
    ]


def test_searching_as_you_type_and_finding_nothing(page, paper):
    visit(page, f"{paper}/nothing.html?q=tram")
    rows(Search, 1)
    page.evaluate("for (const typed of ['har', 'harbo', 'harbour fire']) groundswell(typed, 7)")
    assert rows(Search, 2, "query", "results") == [("tram", 0), ("harbour fire", 7)]


def test_a_browser_that_opened_the_opt_out_link_sends_nothing_until_it_opts_in(page, paper):
    for path in ("/#groundswell-off", "/search.html?q=fire", "/one.html", "/two.html#groundswell-on"):
        visit(page, paper + path)
    assert rows(Click, 1, "article__url") == [(f"{paper}/two.html",)]
    assert not Search.objects.exists()


def test_suggestions_by_keyboard_and_filters_that_apply_at_once(page, live_server):
    for name in ("Post", "Echo"):
        article("Harbour fire closes the docks", source=Source.objects.create(name=name))
    page.goto(live_server.url)
    page.locator("[name=q]").press_sequentially("harb")
    expect(page.get_by_role("option")).to_have_text(["harbour", "harbour fire"], timeout=30_000)
    for key in ("ArrowDown", "ArrowDown", "Enter"):
        page.keyboard.press(key)
    page.wait_for_url("**/search/?q=harbour+fire")
    page.get_by_label("Source").select_option(label="Echo")
    page.wait_for_url("**/search/?q=harbour+fire&source=*")
    expect(page.locator(".hits .meta b")).to_have_text(["Echo"])
    assert {search.query for search in Search.objects.all()} == {"harbour fire"}


def test_a_reader_signs_in_searches_then_downloads_and_erases_it_all(page, live_server):
    User.objects.create_user("ines", password="a long password")
    page.goto(live_server.url)
    page.get_by_role("link", name="Sign in").click()
    page.get_by_label("Username").fill("ines")
    page.get_by_label("Password").fill("a long password")
    press(page, "Sign in")
    page.locator("[name=q]").fill("rare illness")
    press(page, "Search")
    expect(page.locator("main")).to_contain_text("Nothing found")
    page.get_by_role("link", name="Privacy and your account").click()
    with page.expect_download() as download:
        page.get_by_role("link", name="Download it").click()
    assert json.loads(Path(download.value.path()).read_text())["searches"][0]["query"] == "rare illness"
    page.get_by_text("Erase it").click()
    press(page, "Erase my data")
    expect(page.locator("main")).to_contain_text("Your data is erased")
    assert (Search.objects.count(), User.objects.count()) == (0, 0)


def test_readers_see_times_in_their_own_zone_with_no_cookie(new_page, live_server):
    article("Harbour fire", NOON, dated_by=Article.DatedBy.PUBLISHER)
    page = new_page(timezone_id="Asia/Tokyo")
    page.goto(live_server.url)
    expect(page.locator(".hits time")).to_contain_text("21:00")
    assert page.context.cookies() == []
