from datetime import timedelta

import pytest
from django.utils import timezone

from detection.topics.signals import MISSES
from portal.activity.models import Channel, Click
from portal.articles.models import Article, Source
from portal.mining.models import Finding, Run, Topic
from portal.mining.plans import plan
from portal.mining.tasks import analyse_now, mine_now
from tests.portal.editor.pages import AT_NOON, mine, read, table, texts
from tests.portal.factories import NOON, article, clicks, harbour_fire


def titles(client, query=""):
    return texts(read(client, f"/topics/?{query}"), ".topic h2")


def test_the_list_shows_each_topic_with_its_articles_in_publishing_order(editor_client, news, fire):
    first = read(editor_client, "/topics/").css_first(".topic")
    assert texts(first, "h2") == [fire.title]
    assert texts(first, ".digest a") == [one.title for one in news[0]]
    assert len(first.css(".digest .seed")) == 1
    assert texts(first, ".readers p") == ["60 readers"]
    assert texts(first, ".chips li") == ["harbour fire 50", "docks fire 10"]
    assert "City" in texts(first, ".meta span")


def test_filters_and_order(editor_client, news, fire, strike):
    wire = Source.objects.create(name="Wire")
    Article.objects.filter(pk__in=[one.pk for one in news[1]]).update(source=wire, published=NOON - timedelta(hours=2))
    assert titles(editor_client) == [fire.title, strike.title]
    assert titles(editor_client, "order=published") == [strike.title, fire.title]
    assert titles(editor_client, "n=1") == [fire.title]
    assert titles(editor_client, "n=1&section=Transport") == [strike.title]
    assert titles(editor_client, f"source={wire.pk}") == [strike.title]
    assert texts(read(editor_client, "/topics/?section=Sport"), ".empty a") == ["Clear the filters"]


@pytest.mark.parametrize("query", ["at=teatime", "n=0", "n=many", "event=999", "event=%00", "at=0001-01-01"])
def test_a_choice_that_cannot_be_read_is_named_and_left_out(editor_client, news, query):
    page = read(editor_client, f"/topics/?{query}")
    assert len(page.css(".notice.error")) == 1
    assert len(page.css(".topic")) == 2


def test_a_picked_moment_is_in_the_viewers_zone_and_its_link_in_none(editor_client, news):
    editor_client.cookies["zone"] = "Asia/Tokyo"
    assert editor_client.get("/topics/?at=2026-03-09T21:00").url == f"/topics/?{AT_NOON}"
    page = read(editor_client, f"/topics/?{AT_NOON}")
    assert page.css_first("[name=at]").attributes["value"] == "2026-03-09T21:00"
    assert texts(page, ".digest time")[0].endswith("18:00")


def test_an_experiment_is_never_shown(editor_client):
    harbour_fire()
    mine(NOON, "--window", "2h")
    assert titles(editor_client) == []
    assert editor_client.get(f"/topics/{Topic.objects.first().pk}/").status_code == 404


def test_a_failed_run_leaves_the_last_good_one_on_show(editor_client, news):
    failed = plan("topics", NOON + timedelta(minutes=1))
    failed.status = Run.Status.FAILED
    failed.save()
    page = read(editor_client, "/topics/")
    assert "The last run failed" in texts(page, ".notice.error")[0]
    assert len(page.css(".topic")) == 2


def test_a_stopped_schedule_is_noticed(editor_client, news):
    Run.objects.update(scheduled=True)
    assert not read(editor_client, "/topics/").css(".notice")
    Run.objects.update(stored=timezone.now() - timedelta(hours=1))
    assert "stopped" in texts(read(editor_client, "/topics/"), ".notice")[0]


def test_a_new_site_says_how_to_get_readers(editor_client):
    assert "import_clicks" in read(editor_client, "/topics/").text()


def test_an_old_log_is_mined_from_the_empty_page(editor_client, monkeypatch, django_capture_on_commit_callbacks):
    monkeypatch.setattr(mine_now, "delay", mine_now)
    monkeypatch.setattr(analyse_now, "delay", analyse_now)
    harbour_fire()
    mine(timezone.now())
    form = read(editor_client, "/topics/").css_first(".empty form")
    with django_capture_on_commit_callbacks(execute=True):
        waiting = editor_client.post(form.attributes["action"]).url
    assert len(read(editor_client, waiting).css(".topic")) == 2
    way_back = read(editor_client, "/topics/").css_first(".empty a").attributes["href"]
    assert len(read(editor_client, way_back).css(".topic")) == 2


def test_a_moment_with_no_run_can_be_mined_but_not_one_to_come(editor_client, news):
    assert not read(editor_client, f"/topics/?{AT_NOON}").css("form.notice")
    assert texts(read(editor_client, "/topics/?at=2026-03-09T15:00Z"), "form.notice button") == ["Mine this moment"]
    assert "has passed" in editor_client.post("/mine/?at=2999-01-01", follow=True).text


def test_near_misses_say_why(editor_client):
    clicks(article("Library opens late"), "library hours", 2)
    mine()
    page = read(editor_client, "/topics/")
    assert texts(page, "#misses[open] .headline") == ["Library opens late"]
    assert texts(page, "#misses .meta") == [MISSES[Finding.objects.get().missed_because]]


def test_the_topic_page_gives_its_reasons_and_never_who_searched(editor_client, fire):
    Click.objects.update(username="ada.lovelace")
    page = read(editor_client, f"/topics/{fire.pk}/")
    assert texts(page, "h1") == [fire.title]
    assert "Readers" in texts(page, ".rows b")
    assert "highest 60" in page.css_first(".chart svg").attributes["aria-label"]
    assert page.css(".chart .band")
    assert "ada.lovelace" not in page.html


def test_reprints_fold_under_their_original(editor_client, news, fire):
    finding = Finding.objects.get(topic=fire)
    original, reprint = (one for one in finding.articles if one["article"] != finding.seed)
    reprint["reprint_of"] = original["article"]
    finding.save()
    rows = read(editor_client, f"/topics/{fire.pk}/").css("#articles tbody tr")
    assert len(rows) == 2
    assert [text for row in rows for text in texts(row, "details[id^=reprints] summary")] == ["1 reprint"]
    assert len(table(editor_client, f"/topics/{fire.pk}/?csv=articles")) == 3


def test_a_merged_topic_leads_to_its_successor_from_then_on(editor_client, fire, strike):
    Topic.objects.filter(pk=strike.pk).update(merged_into=fire, merged_at=NOON + timedelta(hours=1))
    assert editor_client.get(f"/topics/{strike.pk}/").url == f"/topics/{fire.pk}/"
    assert texts(read(editor_client, f"/topics/{strike.pk}/?{AT_NOON}"), "h1") == [strike.title]


def test_our_own_push_is_not_taken_for_demand(editor_client):
    clicks(article("Mayor resigns over contracts"), "", 40, channel=Channel.CAMPAIGN)
    harbour_fire()
    mine()
    flagged = [topic for topic in read(editor_client, "/topics/").css(".topic") if "own push" in topic.text()]
    assert [texts(topic, "h2") for topic in flagged] == [["Mayor resigns over contracts"]]


@pytest.mark.parametrize("text", ["=1+1 harbour", "<script>alert(1)</script> harbour"])
def test_what_readers_type_stays_text(editor_client, text):
    clicks(article(text), text, 30)
    mine()
    topic = f"/topics/{Topic.objects.get().pk}/"
    for path in ("/topics/", "/timeline/", topic):
        page = read(editor_client, path)
        assert text in page.text()
        assert not page.css("script")
    cell = f"'{text}" if text.startswith("=") else text
    assert table(editor_client, "/topics/?csv=topics")[0]["title"] == cell
    assert table(editor_client, f"{topic}?csv=queries") == [{"query": cell, "readers": "30"}]
