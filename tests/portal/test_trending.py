"""What readers are shown of the topics."""

from datetime import timedelta

import feedparser
import pytest
from django.utils import timezone

from portal.activity.models import Channel, Click
from portal.articles.models import Article
from portal.mining import curation
from portal.mining.models import Finding, Publishing
from portal.mining.public import trending
from portal.mining.reading import topics_of
from tests.portal.factories import NOON, article, clicks, harbour_fire, mine

SMEAR = "harbour fire mayor is a crook"
PAGES = ["/", "/trending/", "/trending/feed.atom", "/trending/widget/"]
LATELY = NOON - timedelta(minutes=30)


@pytest.fixture(autouse=True)
def _noon(monkeypatch):
    monkeypatch.setattr(timezone, "now", lambda: NOON)


@pytest.fixture
def fire():
    Publishing(feed=True, widget=True).save()
    articles, _ = harbour_fire()
    clicks(articles[0], SMEAR, 50)
    return topics_of(mine())[0]


def test_headlines_show_everywhere_and_nothing_that_readers_typed(client, fire):
    clicks(article(""), "quarry blast", 40)
    assert [topic.title for topic in topics_of(mine())][:2] == [fire.title, "quarry blast"]
    assert SMEAR in [entry["query"] for entry in fire.queries]
    for path in [*PAGES, f"/trending/{fire.id}/"]:
        text = client.get(path).text
        assert fire.title in text
        assert "crook" not in text
        assert "quarry" not in text


def test_the_feed_and_the_widget_are_off_until_turned_on(client):
    assert [client.get(path).status_code for path in PAGES] == [200, 200, 404, 404]


def test_an_editors_title_stays_text(client, fire, editor):
    curation.rename(editor, fire.finding.topic, "<script>Fire & smoke")
    feed = feedparser.parse(client.get("/trending/feed.atom").content)
    assert (feed.bozo, feed.version, feed.entries[0].title) == (False, "atom10", "<script>Fire & smoke")
    assert feed.entries[0].link == f"http://testserver/trending/{fire.id}/"
    assert all("&lt;script&gt;Fire" in client.get(path).text for path in PAGES)


def test_only_the_widget_may_be_framed(client, fire):
    widget, page = client.get("/trending/widget/"), client.get("/trending/")
    assert "X-Frame-Options" not in widget
    assert "frame-ancestors *" in widget["Content-Security-Policy"]
    assert "frame-ancestors 'none'" in page["Content-Security-Policy"]


def test_five_readers_means_five_within_one_day(client):
    story = article("Quarry blast shakes the town", NOON - timedelta(hours=20))
    clicks(story, "quarry blast", 4, NOON - timedelta(hours=13))
    clicks(story, "quarry blast", 4, LATELY)
    (topic,) = topics_of(mine())
    assert (topic.finding.readers, trending(5), client.get(f"/trending/{topic.id}/").status_code) == (8, [], 404)
    clicks(story, "quarry blast", 1, LATELY)
    mine()
    assert [shown.title for shown in trending(5)] == [story.title]


def test_approval_can_be_required_and_hiding_always_holds(client, fire, editor):
    Publishing(needs_approval=True).save()
    assert trending(5) == []
    curation.approve(editor, fire.finding.topic)
    assert [topic.id for topic in trending(5)] == [fire.id]
    curation.hide(editor, fire.finding.topic)
    assert (trending(5), client.get(f"/trending/{fire.id}/").status_code) == ([], 404)


def test_a_withdrawn_headline_leaves_at_once(client, fire):
    Article.objects.filter(title=fire.title).withdraw()
    for path in [*PAGES[1:], f"/trending/{fire.id}/"]:
        text = client.get(path).text
        assert fire.title not in text
        assert "arbour fire" in text


def test_clicks_from_our_own_box_keep_no_topic_trending(client, fire):
    link = f"/go/{fire.seed.article.pk}/?via=trending"
    assert link in client.get(f"/trending/{fire.id}/").text
    client.get(link, headers={"user-agent": "Mozilla/5.0 (X11; Linux x86_64; rv:140.0) Gecko/20100101 Firefox/140.0"})
    assert Click.objects.latest("pk").channel == Channel.TRENDING
    clicks(fire.seed.article, "", 500, NOON + timedelta(hours=29), channel=Channel.TRENDING)
    assert not Finding.objects.filter(run=mine(NOON + timedelta(hours=30)), missed_because="").exists()


def test_a_run_that_has_left_its_window_is_no_longer_trending(fire, monkeypatch):
    monkeypatch.setattr(timezone, "now", lambda: NOON + timedelta(days=2))
    assert trending(5) == []
