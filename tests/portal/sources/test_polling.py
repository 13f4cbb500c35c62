import gzip
import threading
from datetime import timedelta

import pytest
from django.utils import timezone

from benchmarks.rig.servers import wait_for
from portal.articles.models import Article, PageFetch, Source
from portal.base.models import Site
from portal.intake.feeds import polling
from portal.intake.fetcher import Fetcher
from tests.portal.sources.feeds import follow, item, news_sitemap, poll_again, poll_due, rss


def pause(source):
    return source.next_poll - source.last_poll


def titles():
    return sorted(Article.objects.public().values_list("title", flat=True))


def test_a_poll_stores_articles_and_the_next_waits_for_the_interval(web):
    source = follow(web.serve("/feed", rss(item("/fire"))))
    poll_due()
    assert list(source.articles.values_list("url", "title")) == [(f"{web.url}/fire", "Harbour fire closes the docks")]
    assert (source.health, pause(source), len(web.hits("/feed"))) == ("healthy", timedelta(minutes=5), 1)
    assert source.last_news == source.last_success == source.last_poll


def test_later_polls_are_conditional(web):
    stamp = "Mon, 09 Mar 2026 12:00:00 GMT"
    source = follow(web.serve("/feed", rss(item("/fire")), ETag='W/"1"', Last_Modified=stamp))
    web.serve("/feed", status=304)
    for _ in range(2):
        assert (poll_again(source).health, source.outcome) == ("healthy", "Nothing new.")
    asked = [(headers["If-None-Match"], headers["If-Modified-Since"]) for headers in web.hits("/feed")]
    assert asked == [(None, None), ('W/"1"', stamp), ('W/"1"', stamp)]
    assert source.last_news < source.last_success


def test_a_server_without_validators_costs_no_second_reading(web):
    assert poll_again(follow(web.serve("/feed", rss(item("/fire"))))).outcome == "Nothing new."


def test_a_feed_that_could_not_be_read_is_not_taken_as_seen(web):
    source = follow(web.serve("/feed", rss(item("/fire"))[:-20], ETag='"1"'))
    assert "cut short" in source.outcome
    web.serve("/feed", rss(item("/fire")), ETag='"1"')
    assert (poll_again(source).articles.count(), web.hits("/feed")[1]["If-None-Match"]) == (1, None)


def test_failures_back_off_up_to_a_limit_and_one_success_ends_it(web):
    source = follow(web.serve("/feed", status=500))
    assert (source.health, pause(source)) == ("failing", timedelta(minutes=10))
    assert "500 Internal Server Error" in source.outcome
    assert [pause(poll_again(source)).seconds // 60 for _ in range(7)] == [20, 40, 80, 160, 320, 360, 360]
    assert source.health == "broken"
    web.serve("/feed", rss(item("/fire")))
    assert (poll_again(source).health, pause(source)) == ("healthy", timedelta(minutes=5))


@pytest.mark.parametrize(("asked", "minutes"), [("7200", 120), ("1", 10), ("9" * 400, 1440), ("soon", 10)])
def test_retry_after_lengthens_the_pause_up_to_a_day(web, asked, minutes):
    assert pause(follow(web.serve("/feed", status=429, Retry_After=asked))) == timedelta(minutes=minutes)


def test_robots_txt_can_forbid_a_feed(web):
    web.serve("/robots.txt", "User-agent: *\nDisallow: /feed")
    assert "robots.txt forbids" in follow(web.serve("/feed", rss(item("/fire")))).outcome
    assert web.hits("/feed") == []


def test_paused_sources_and_those_without_an_address_are_left_alone(web):
    assert follow(web.serve("/feed", rss()), paused=True).health == "paused"
    assert follow("", name="From a file").health == "unpolled"
    assert web.requests == []


def test_a_host_is_a_lane_and_all_failing_sources_share_one():
    made = [
        Source.objects.create(name=address, address=f"https://{address}", failures=failures).pk
        for address, failures in [("a.example/1", 0), ("www.a.example/2", 0), ("b.example", 1), ("c.example", 9)]
    ]
    assert polling.due_lanes() == {"a.example": made[:2], polling.FAILING: made[2:]}


def test_a_fault_of_ours_in_one_source_spares_the_next(web, monkeypatch):
    monkeypatch.setitem(polling.POLLERS, Source.Kind.MASTODON, lambda *args: 1 / 0)
    Source.objects.create(name="Tag", kind=Source.Kind.MASTODON, address=f"{web.url}/tags/news")
    assert follow(web.serve("/feed", rss(item("/fire")))).health == "healthy"
    assert "ZeroDivisionError" in Source.objects.get(name="Tag").outcome


def test_a_poll_does_not_overwrite_an_admins_change_of_address(web):
    stale = Source.objects.create(name="Post", address=web.serve("/old", rss(item("/fire"))))
    edited = Source.objects.get()
    edited.address = web.serve("/new", rss(item("/strike", "Tram strike")))
    edited.save()
    with Fetcher() as fetcher:
        polling.poll(stale, fetcher)
    poll_due()
    assert "Tram strike" in titles()


def test_an_item_with_the_same_id_is_the_same_article_whatever_else_changes(web):
    source = follow(web.serve("/feed", rss(item("/fire", guid="7"))))
    first = Article.objects.get().pk
    web.serve("/feed", rss(item("/fire-is-out", "Harbour fire is out", guid="7")))
    poll_again(source)
    article = Article.objects.get()
    assert (article.pk, article.url, article.title) == (first, f"{web.url}/fire-is-out", "Harbour fire is out")
    assert article.urls.count() == 2


def test_a_date_is_in_the_sources_zone_and_never_later_than_first_seen(web):
    dated = [item(f"/{year}", more=f"<pubDate>09 Mar {year} 20:00:00</pubDate>") for year in (2020, 2999)]
    source = follow(web.serve("/feed", rss(*dated)), time_zone="Asia/Shanghai")
    past, future = Article.objects.order_by("url")
    assert (past.published.isoformat(), future.published) == ("2020-03-09T12:00:00+00:00", future.stored)
    web.serve("/feed", rss(*dated, title="Changed"))
    assert poll_again(source).outcome == "0 added, 0 updated, 2 unchanged, 0 rejected."


def test_a_bad_item_is_named_and_the_rest_are_kept(web):
    source = follow(web.serve("/feed", rss(item("/fire"), item("javascript:alert(1)"))))
    assert (source.health, source.articles.count()) == ("healthy", 1)
    assert "Item 2: a URL must start with http" in source.outcome


def test_a_rivals_articles_reach_no_reader_and_it_cannot_claim_ours(web):
    Site(private_hosts="127.0.0.1", hosts="news.example").save()
    source = follow(
        web.serve("/feed", rss(item("/theirs"), item("https://news.example/ours"))), ours=False, monitor_only=True
    )
    assert (titles(), [one.url for one in Article.objects.minable()]) == ([], [f"{web.url}/theirs"])
    source.monitor_only = False
    source.save()
    assert len(titles()) == 1


def test_a_sitemap_index_is_followed_even_while_it_does_not_change(web):
    web.serve("/news.xml.gz", gzip.compress(news_sitemap(("/fire", "Fire")).encode()))
    index = "".join(f"<sitemap><loc>{path}</loc></sitemap>" for path in ("/tags.xml", "/news.xml.gz"))
    source = follow(web.serve("/sitemap.xml", f"<sitemapindex>{index}</sitemapindex>"))
    web.serve("/news.xml.gz", news_sitemap(("/strike", "Strike")))
    poll_again(source)
    assert (titles(), web.hits("/tags.xml")) == (["Fire", "Strike"], [])


def test_a_plain_sitemap_needs_full_text_and_says_so(web):
    source = follow(web.serve("/sitemap.xml", "<urlset><url><loc>/fire</loc></url></urlset>"))
    assert "fetch full text" in source.outcome
    source.full_text = True
    source.save()
    poll_due()
    assert PageFetch.objects.get().article.url == f"{web.url}/fire"


def test_a_source_is_overdue_when_no_worker_polls_it():
    source = Source(address="https://news.example/feed", next_poll=timezone.now() - timedelta(hours=1))
    assert source.health == Source.Health.LATE


def test_workers_poll_a_source_while_another_hangs(web, embedded_site):
    site = embedded_site
    asked, over = threading.Event(), threading.Event()

    def hang(handler):
        asked.set()
        over.wait(120)

    web.pages["/hangs"] = hang
    site.run("migrate")
    site.shell(f"""
        Site(private_hosts="127.0.0.1").save()
        Source.objects.create(name="Hangs", address="{web.url}/hangs", failures=1)
        Source.objects.create(name="Post", address="{web.serve("/feed", rss(item("/fire")))}")
    """)
    site.start()
    try:
        wait_for(lambda: asked.is_set() and web.hits("/feed"), "both polls")
        wait_for(lambda: site.shell("print(Article.objects.count())") == "1", "the article")
    finally:
        over.set()
