"""Each flow of an editor's day, in Chromium."""

import re
from pathlib import Path

import pytest
from django.utils import timezone
from playwright.sync_api import expect

from portal.articles.models import Event
from portal.mining import public
from portal.mining.assignments import clear_met_assignments
from portal.mining.decisions import pinned_articles
from portal.mining.models import Curation, Mark, Publishing
from portal.mining.tasks import analyse_now, mine_now
from tests.portal.editor.browsing import press, sign_in, watch
from tests.portal.editor.pages import HOUR, vain_searches
from tests.portal.factories import article, clicks, harbour_fire, mine


@pytest.fixture
def news(live_server, monkeypatch):
    """Mined just now. Jobs run at once, in the request that sends them."""
    monkeypatch.setattr(mine_now, "delay", mine_now)
    monkeypatch.setattr(analyse_now, "delay", lambda *args: None)
    now = timezone.now()
    articles = harbour_fire(now)
    vain_searches("kestrel academy", 12, now - HOUR)
    mine(now)
    return articles


@pytest.fixture
def visit(new_page, live_server, editor, news):
    pages = []

    def open_page(path, **options):
        page = new_page(base_url=live_server.url, **options)
        pages.append((page, watch(page, live_server)))
        sign_in(page, live_server, editor)
        page.clock.install()
        page.goto(path)
        return page

    yield open_page
    assert [fault for _page, faults in pages for fault in faults] == []


def told(page, words):
    expect(page.locator("#answers")).to_contain_text(words)


def flood():
    now = timezone.now()
    clicks(article("Storm floods the promenade", now - HOUR), "promenade flood", 40, now - HOUR / 2)
    mine(timezone.now())


def wait_a_minute(page):
    page.clock.fast_forward("01:01")


def test_the_desk_refreshes_in_place_and_says_what_is_new(visit, fire):
    page = visit("/desk/")
    link = page.locator(".board h3").get_by_role("link", name=fire.title)
    link.focus()
    page.evaluate("window.unbroken = true")
    flood()
    wait_a_minute(page)
    expect(page.locator("#changes")).to_contain_text("Storm floods")
    expect(link).to_be_focused()
    press(page, "Mark as seen")
    expect(page.locator("#changes")).to_contain_text("No topic has begun")
    assert page.evaluate("window.unbroken")


def test_a_refresh_keeps_what_is_typed_and_a_lost_server_is_noticed(visit):
    page = visit("/unmet/")
    page.get_by_label("Who will write it").fill("Priya")
    vain_searches("swing bridge", 30, timezone.now() - HOUR)
    mine(timezone.now())
    page.context.set_offline(True)
    wait_a_minute(page)
    expect(page.locator("#offline")).to_be_visible()
    press(page, "Assign")
    told(page, "did not confirm")
    page.context.set_offline(False)
    wait_a_minute(page)
    expect(page.locator("#offline")).to_be_hidden()
    expect(page.locator(".gap h2")).to_have_text(["“swing bridge”", "“kestrel academy”"])
    expect(page.get_by_label("Who will write it").last).to_have_value("Priya")


def test_the_wall_fills_the_screen_and_no_more(visit):
    for subject in ["Ferry cancelled", "Mayor resigns", "Whale sighted", "Library reopens", "Rovers promoted"]:
        clicks(article(f"{subject} " * 5, timezone.now() - 2 * HOUR), subject, 30, timezone.now() - HOUR)
    mine(timezone.now())
    page = visit("/desk/", viewport={"width": 1280, "height": 720})
    page.get_by_role("link", name="Wall", exact=True).click()
    expect(page.locator(".rail")).to_be_hidden()
    expect(page.locator(".lead[hidden]").first).to_be_attached()
    assert page.evaluate("document.documentElement.scrollHeight") == 720
    press(page, "Full screen")
    expect(page.locator(":fullscreen")).to_be_attached()


def test_a_filtered_past_moment_is_a_link_for_a_colleague_in_another_zone(visit, strike):
    moment = (timezone.now() + HOUR).replace(second=0, microsecond=0)
    page = visit("/desk/", timezone_id="Asia/Tokyo")
    expect(page.locator(".freshness")).to_contain_text("JST")
    page.get_by_label("Section").select_option("Transport")
    page.get_by_label("Go back to").fill(f"{moment + 9 * HOUR:%Y-%m-%dT%H:%M}")
    press(page, "Show")
    page.wait_for_url(f"**/*at={moment:%Y-%m-%dT%H:%M}Z*")
    colleague = visit(page.url, timezone_id="America/Phoenix")
    expect(colleague.get_by_label("Go back to")).to_have_value(f"{moment - 7 * HOUR:%Y-%m-%dT%H:%M}")
    expect(colleague.locator(".lead h3")).to_have_text([strike.title])


def test_a_past_moment_with_no_run_is_mined_on_request(visit, monkeypatch):
    sent = []
    monkeypatch.setattr(mine_now, "delay", lambda *args: sent.append(args))
    page = visit(f"/desk/?at={timezone.now() - HOUR / 2:%Y-%m-%dT%H:%M}Z")
    press(page, "Mine this moment")
    expect(page.locator("[data-awaiting]")).to_be_visible()
    mine_now(*sent[0])
    expect(page.locator(".lead h3")).to_have_count(2)
    page.get_by_role("link", name="Back to now").click()
    expect(page.locator(".freshness")).to_contain_text("Updated")


def test_withdrawing_and_restoring_an_article(visit, news):
    story = news[1][1]
    page = visit("/withdrawn/")
    page.get_by_label("Withdraw an article").fill(story.url)
    press(page, "Find")
    press(page, "Withdraw")
    told(page, "Withdrew")
    assert story.url in page.request.get(page.get_by_role("link", name="CSV").evaluate("link => link.href")).text()
    assert story.title not in page.request.get("/topics/").text()
    press(page, "Restore")
    told(page, "Restored")
    assert story.title in page.request.get("/topics/").text()


def test_comparing_and_downloading(visit, fire, strike):
    page = visit(f"/topics/{fire.pk}/")
    page.locator("main").get_by_role("link", name="Compare").click()
    page.get_by_label("Add a topic").select_option(str(strike.pk))
    page.get_by_label("Add a query").fill("docks fire")
    press(page, "Add")
    expect(page.locator("#compared tbody th")).to_have_text([fire.title, strike.title, "“docks fire”"])
    page.get_by_role("link", name="Remove").first.click()
    expect(page.locator("#compared tbody th")).to_have_text([strike.title, "“docks fire”"])
    page.locator(".chart > svg").hover()
    expect(page.locator(".readout")).to_contain_text("“docks fire”: 0")
    page.get_by_role("link", name="Most read").click()
    page.get_by_role("link", name="30 days").click()
    with page.expect_download() as download:
        page.get_by_label("Queries as CSV").click()
    assert Path(download.value.path()).read_text("utf-8-sig").splitlines()[:2] == ["query,readers", "harbour fire,50"]


def test_unmet_demand_is_assigned_and_clears_itself(visit):
    page = visit("/desk/")
    page.locator("#lacking h3 a").click()
    page.get_by_label("Who will write it").fill("Priya")
    page.keyboard.press("Enter")
    expect(page.locator(".gap .badge")).to_have_text("With Priya")
    article("Kestrel Academy shuts over unsafe concrete", timezone.now())
    clear_met_assignments(timezone.now())
    wait_a_minute(page)
    expect(page.locator("#met")).to_contain_text("Kestrel Academy shuts")


def test_pinning_hiding_and_marking_by_keyboard_alone(visit, strike):
    page = visit("/topics/")

    def reach(control):
        for _ in range(80):
            page.keyboard.press("Tab")
            if control.evaluate("control => control === document.activeElement"):
                return page.keyboard.press("Enter")
        pytest.fail(f"Tab never reaches {control}")

    reach(page.get_by_role("link", name="Skip to the content"))
    reach(page.locator("h2").get_by_role("link", name=strike.title))
    page.wait_for_url(f"**/topics/{strike.pk}/")
    reach(page.locator("#pin"))
    expect(page.get_by_role("button", name="Unpin")).to_be_focused()
    reach(page.get_by_role("button", name="Hide"))
    told(page, "Hidden")
    wrong = page.locator("#articles").get_by_role("button", name="Wrong").first
    reach(page.get_by_role("button", name="Undo"))
    told(page, "Undone")
    assert [one.kind for one in Curation.objects.in_force()] == ["pin"]
    reach(wrong)
    expect(wrong).to_have_attribute("aria-pressed", "true")
    reach(page.get_by_role("button", name="✓ Right"))
    expect(page.locator("[aria-pressed=true]")).to_have_count(2)
    assert sorted((bool(mark.article), mark.right) for mark in Mark.objects.all()) == [(False, True), (True, False)]
    page.keyboard.press("Space")
    expect(page.locator("[aria-pressed=true]")).to_have_count(1)


def test_renaming_and_changing_articles_on_a_phone(visit, news, fire):
    page = visit(f"/topics/{fire.pk}/edit/", viewport={"width": 375, "height": 700})
    page.get_by_label("Title").fill("The docks fire")
    press(page, "Rename")
    expect(page.locator("h1")).to_have_text("The docks fire")
    press(page, "Remove", page.locator("#split li", has_text=news[0][1].title))
    expect(page.locator("#split li")).to_have_count(2)
    page.get_by_label("Add an article").fill("morning service")
    press(page, "Find")
    press(page, "Add")
    expect(page.locator("#split")).to_contain_text(news[1][1].title)
    mine(timezone.now())
    page.goto("/topics/")
    expect(page.locator(".topic", has_text="The docks fire").locator(".digest a")).to_have_count(3)
    page.goto("/curation/")
    press(page, "Undo", page.locator("li", has_text="Renamed"))
    expect(page.locator(".undone")).to_contain_text("Undone by editor")


def test_merging_and_splitting(visit, news, fire, strike):
    page = visit(f"/topics/{fire.pk}/edit/")
    page.get_by_label(strike.title).check()
    press(page, "Merge")
    expect(page.locator("#split li")).to_have_count(5)
    press(page, "Undo", page.locator("#history"))
    expect(page.locator("#split li")).to_have_count(3)
    press(page, "Split off the ticked")
    told(page, "Choose some")
    page.get_by_label(news[0][2].title).check()
    press(page, "Split off the ticked")
    expect(page.locator("#split li")).to_have_count(2)
    page.goto("/topics/")
    expect(page.locator(".topic")).to_have_count(3)


def test_making_an_event_and_undoing_it(visit, fire):
    page = visit(f"/topics/{fire.pk}/edit/")
    page.get_by_label("Name", exact=True).fill("Docks")
    page.get_by_label("Articles that have").fill("harbour fire")
    press(page, "Make the event")
    told(page, "Event made")
    mine_now(Event.objects.get().pk)
    page.locator("#history").get_by_role("link", name="Docks", exact=True).click()
    page.get_by_role("link", name="Timeline").click()
    expect(page.locator("li.lane h2")).to_have_text([re.compile("fire")])
    page.goto("/curation/")
    page.once("dialog", lambda question: question.dismiss())
    press(page, "Undo")
    assert Event.objects.exists()
    page.once("dialog", lambda question: question.accept())
    press(page, "Undo")
    told(page, "Undone")
    assert not Event.objects.exists()


def test_blocking_a_term_and_pinning_an_article_to_a_query(visit, news):
    page = visit("/curation/")
    page.get_by_label("Word or phrase").fill("Kestrel")
    press(page, "Block")
    told(page, "Blocked")
    expect(page.get_by_label("Word or phrase")).to_be_empty()
    page.get_by_label("Query", exact=True).fill("Trams")
    page.get_by_label("words or address").fill(news[1][1].url)
    press(page, "Find articles")
    press(page, "Pin")
    told(page, "leads the results")
    assert pinned_articles("trams") == [news[1][1].pk]
    page.goto("/desk/")
    expect(page.locator("#lacking")).not_to_contain_text("kestrel")


@pytest.mark.parametrize("scripts", [True, False])
def test_approving_a_topic_for_readers(visit, strike, scripts):
    Publishing(needs_approval=True).save()
    page = visit("/approvals/", java_script_enabled=scripts)
    press(page, "Approve for readers", page.locator("li", has_text=strike.title))
    told(page, "Approved")
    assert [topic.id for topic in public.trending(5)] == [strike.pk]
    press(page, "Withdraw approval")
    told(page, "withdrawn")
    assert public.trending(5) == []
