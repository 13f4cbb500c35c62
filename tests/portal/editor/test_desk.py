from datetime import timedelta

import pytest
from django.utils import timezone

from portal.articles.models import Event, Source
from portal.mining import curation
from portal.mining.models import Finding, Run, Topic
from tests.portal.editor.pages import AT_NOON, HOUR, mine, read, table, texts, vain_searches
from tests.portal.factories import NOON, article, clicks


@pytest.fixture
def clock(monkeypatch):
    def set_to(moment):
        monkeypatch.setattr(timezone, "now", lambda: moment)

    return set_to


def flood(at):
    clicks(article("Storm floods the promenade", at - HOUR), "promenade flood", 40, at - HOUR / 2)
    mine(at)


def changes(client, query=""):
    return [(row["change"], row["title"]) for row in table(client, f"/desk/?csv=changes&{query}")]


def news_on(page):
    return texts(page, "#changes .changed:has(.new) a")


def test_each_topic_stands_in_the_panel_of_its_stage(editor, editor_client, fire, strike):
    Finding.objects.filter(topic=fire).update(stage="growth")
    Finding.objects.filter(topic=strike).update(stage="decline")
    page = read(editor_client, "/desk/")
    assert (texts(page, "#rising h3"), texts(page, "#fading h3")) == ([fire.title], [strike.title])
    assert "3 articles of ours" in page.css_first("#rising").text()
    assert texts(read(editor_client, "/topics/?stage=fading"), ".topic h2") == [strike.title]
    curation.pin(editor, strike)
    page = read(editor_client, "/desk/")
    assert (texts(page, "#pinned h3"), texts(page, "#fading h3")) == ([strike.title], [])


def test_the_biggest_story_leads_even_after_its_peak(editor_client, fire, strike):
    Finding.objects.update(stage="maturity")
    page = read(editor_client, "/desk/")
    assert (texts(page, "#leading h3"), texts(page, "#steady h3")) == ([fire.title], [strike.title])


def test_what_only_others_have_is_lacking(editor_client, news):
    for name in ("Echo", "Herald"):
        rival = Source.objects.create(name=name, ours=False, monitor_only=True)
        article(f"Hospital wing closes after legionella find, {name} learns", source=rival, visibility="monitor")
    mine()
    assert "Hospital wing closes" in read(editor_client, "/desk/").css_first("#lacking").text()
    assert "Hospital" not in read(editor_client, "/desk/?section=City").text()


def test_a_thinly_covered_topic_is_lacking_only_while_it_lasts(editor_client, news):
    story = article("Whale strands in the estuary")
    clicks(story, "whale", 400)
    mine()
    whale = Finding.objects.filter(seed=story.pk)
    for stage, lacking in (("growth", True), ("decline", False)):
        whale.update(stage=stage)
        assert (story.title in read(editor_client, "/desk/").css_first("#lacking").text()) is lacking


def test_the_desk_is_narrowed_by_section(editor_client, strike):
    assert [row["title"] for row in table(editor_client, "/desk/?section=Transport&csv=topics")] == [strike.title]
    assert texts(read(editor_client, "/desk/?section=Transport"), "h1") == ["Desk · Transport"]


def test_unmet_demand_shows_even_with_no_topic(editor_client):
    vain_searches("kestrel academy", 12)
    mine()
    assert texts(read(editor_client, "/desk/"), "#lacking h3") == ["“kestrel academy”"]


def test_changes_name_what_began_turned_and_ended(editor_client, fire, strike):
    vain_searches("kestrel academy", 12, NOON + HOUR)
    flood(NOON + 2 * HOUR)
    Finding.objects.filter(run__as_of=NOON).update(stage="maturity")
    later = Finding.objects.filter(run__as_of__gt=NOON)
    later.filter(topic=fire).update(stage="decline")
    later.filter(topic=strike).delete()
    assert changes(editor_client) == [
        ("new", "Storm floods the promenade"),
        ("unmet", "kestrel academy"),
        ("fading", fire.title),
        ("gone", strike.title),
    ]
    later.filter(topic=fire).update(stage="growth")
    Topic.objects.filter(pk=strike.pk).update(merged_into=fire, merged_at=NOON + HOUR)
    assert changes(editor_client, "section=City") == [("rising", fire.title), ("unmet", "kestrel academy")]
    later.filter(topic=fire).update(stage="maturity", readers=120)
    assert [kind for kind, _ in changes(editor_client)] == ["new", "surged", "unmet"]
    assert changes(editor_client, AT_NOON) == []


def test_the_desk_tells_only_the_decisions_of_its_own_scope(editor, editor_client, fire):
    event = Event.objects.create(name="Docks", query="fire", starts=NOON - 6 * HOUR)
    mine(NOON, "--event", event.name)
    curation.pin(editor, fire)
    for path, told in (("/desk/", True), (f"/desk/?event={event.pk}", False)):
        assert ("Pinned" in read(editor_client, path).css_first("#changes").text()) is told


def test_a_hidden_topic_is_no_change(editor, editor_client, news):
    flood(NOON + 2 * HOUR)
    curation.hide(editor, Topic.objects.get(title__contains="Storm"))
    assert "new" not in dict(changes(editor_client))


def test_changes_run_from_the_last_look(editor_client, news, clock):
    mine(NOON - 3 * HOUR)
    clock(NOON + HOUR / 6)
    assert len(news_on(read(editor_client, "/desk/"))) == 2

    flood(NOON + 2 * HOUR)
    clock(NOON + 2.1 * HOUR)
    read(editor_client, "/desk/", headers={"X-Refresh": "1"})  # left open, with nobody there
    read(editor_client, "/desk/?wall")
    for minutes in (180, 190):  # coming back from a topic's page is the same look
        clock(NOON + timedelta(minutes=minutes))
        page = read(editor_client, "/desk/")
        assert texts(page, "#changes h2") == ["Since you last looked"]
        assert news_on(page) == ["Storm floods the promenade"]

    editor_client.post("/desk/seen/")
    assert news_on(read(editor_client, "/desk/")) == []
    assert len(news_on(read(editor_client, "/desk/?since=6h"))) == 3


def test_a_colleague_at_the_same_browser_has_their_own_last_look(editor_client, admin_user, news):
    editor_client.post("/desk/seen/")
    editor_client.force_login(admin_user)
    assert texts(read(editor_client, "/desk/"), "#changes h2") == ["What changed"]


def test_earlier_and_later_step_through_the_runs(editor_client, news):
    for moment in (NOON + HOUR / 2, NOON + 5 * HOUR):
        mine(moment)
    assert read(editor_client, "/desk/").css_first("#earlier").attributes["href"] == "?at=2026-03-09T12%3A30Z"
    page = read(editor_client, f"/desk/?{AT_NOON}")
    assert page.css_first("#later").attributes["href"] == "?at=2026-03-09T17%3A00Z"
    assert not page.css("#earlier")
    assert "data-refresh" not in page.attributes


@pytest.mark.parametrize("path", ["desk", "topics", "timeline", "unmet", "compare", "top", "curation", "approvals"])
def test_on_a_new_site_each_page_says_what_to_do_and_mines_nothing(editor_client, path):
    assert read(editor_client, f"/{path}/").css(".empty :is(a, p)")
    assert not Run.objects.exists()
