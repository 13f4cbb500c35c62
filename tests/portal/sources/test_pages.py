import json
import threading
from datetime import UTC, datetime, timedelta

import pytest
from django.urls import reverse
from django.utils import timezone

from portal.activity.models import Click
from portal.articles.models import Article, PageFetch, PageRule, fetch_again
from portal.base.models import Site
from portal.intake.articles import ArticleRecord, save_articles
from portal.intake.bare import article_ids
from portal.intake.pages.fetching import fetch_due, queue_opened
from portal.intake.pages.reading import read_page
from portal.intake.pages.tasks import fetch_pages
from tests.portal.factories import article, clicks
from tests.portal.sources.feeds import follow, item, poll_again, rss

TITLE = "Harbour fire closes the docks"
PARAGRAPH = "Crews from Oslo fought the fire in warehouse {} through the night, and the port stayed shut to all ships."
BODY = "".join(f"<p>{PARAGRAPH.format(n)}</p>" for n in range(4))
TEASERS = "".join(f'<article><h2><a href="/{n}">Story {n}</a></h2><p>{PARAGRAPH}</p></article>' for n in range(8))


def html(head="", title=TITLE, body=BODY):
    return (
        f"<!doctype html><html><head><title>{title} | The Post</title>{head}</head><body>"
        f'<nav><a href="/">Front page</a></nav><main><h1>{title}</h1>{body}</main><footer>Imprint</footer>'
    )


def meta(name, content):
    return f'<meta property="{name}" content="{content}">'


def schema(**thing):
    return f'<script type="application/ld+json">{json.dumps({"@graph": [thing]}).replace("_type", "@type")}</script>'


def canonical(url):
    return f'<link rel="canonical" href="{url}">'


def visit(*urls):
    for pk in article_ids(urls).values():
        Click.objects.create(article_id=pk, reader=1)


def work():
    for _ in range(3):
        fetch_pages()


def read(page, path="/2026/fire"):
    return read_page(page, f"https://news.example{path}", UTC)


@pytest.mark.parametrize(
    "head",
    [
        schema(_type=["NewsArticle"], headline=TITLE, datePublished="2026-03-09T13:00+01:00", articleSection=["City"]),
        meta("og:title", f"{TITLE} - The Post")
        + meta("article:published_time", "2026-03-09T12:00:00Z")
        + meta("article:section", "City")
        + '<script type="application/ld+json">{not JSON</script>',
    ],
    ids=["schema.org", "Open Graph"],
)
def test_a_page_gives_its_headline_date_section_and_text(head):
    story = read(html(head)).story
    assert (story.title, story.published, story.section) == (TITLE, datetime(2026, 3, 9, 12, tzinfo=UTC), "City")
    assert story.text.splitlines() == [PARAGRAPH.format(n) for n in range(4)]


@pytest.mark.parametrize(
    ("page", "title"),
    [
        (html(), TITLE),
        ("<title>Fire - what we know</title><h1>The Post</h1>", "Fire - what we know"),
        ("<title>The Post</title><h1>The Post</h1><article><h1>Fire</h1></article>", "Fire"),
        ("<title>港口发生火灾_财新网</title><h1>港口发生火灾</h1>", "港口发生火灾"),
        (meta("og:title", "Fire | Post") + meta("og:site_name", "Post"), "Fire"),
    ],
)
def test_the_headline_is_without_the_sites_name(page, title):
    assert read(page).story.title == title


@pytest.mark.parametrize(
    ("page", "path", "kind"),
    [
        (html(), "/fire", "article"),
        (html(body=BODY * 3 + TEASERS), "/fire", "article"),
        (html(schema(_type="NewsArticle"), body=TEASERS), "/sport/tennis", "article"),
        (html(meta("og:type", "article")), "/", "home"),
        (html(body=TEASERS), "/harbour-and-docks", "section"),
        (html(meta("og:type", "article") + schema(_type="CollectionPage")), "/harbour", "section"),
        (html(body='<form><input type="password"></form>'), "/entrance", "other"),
        (html(title="Page not found"), "/missing", "other"),
        (html(title="404 jobs go at the docks"), "/jobs-go", "article"),
        ('<title>The Post</title><div id="app"></div>', "/fire", ""),
    ],
)
def test_kinds_of_page(page, path, kind):
    assert read(page, path).kind == kind


def test_an_unknown_page_is_fetched_once_and_becomes_an_article(web):
    web.serve("/fire?utm_source=x", html(canonical("/fire") + meta("robots", "max-image-preview:none")))
    visit(f"{web.url}/fire?utm_source=x")
    work()
    found = Article.objects.public().get()
    assert (found.url, found.title, found.names["places"]) == (f"{web.url}/fire", TITLE, ["Oslo"])
    assert [path for path, _ in web.requests] == ["/robots.txt", "/fire?utm_source=x"]


def test_other_hosts_and_pages_that_may_have_effects_are_not_fetched(web):
    visit(web.serve("/logout"), web.serve("/search?q=smear"))
    work()
    Site(private_hosts="127.0.0.1", hosts="news.example").save()
    visit(web.serve("/fire?from=news.example", html()))
    work()
    assert web.requests == []


def test_fronts_drafts_and_files_stay_out_of_topics_and_search(web):
    visit(
        web.serve("/harbour-and-docks", html(body=TEASERS)),
        web.serve("/preview/7", html(meta("robots", "NOINDEX, follow"))),
        web.serve("/timetable", b"%PDF", Content_Type="application/pdf"),
    )
    work()
    assert list(Article.objects.order_by("url").values_list("kind", "text")) == [("section", ""), *[("other", "")] * 2]


def test_a_feed_overrules_the_looks_of_a_page(web):
    visit(web.serve("/fire", html(body=TEASERS)))
    work()
    follow(web.serve("/feed", rss(item("/fire"))))
    assert Article.objects.public().get().clicks.count() == 1


def test_an_admins_rule_overrules_the_page_both_ways_and_can_be_taken_back(web, admin_client):
    def rule(pattern, kind):
        admin_client.post(reverse("admin:articles_pagerule_add"), {"pattern": pattern, "kind": kind})
        work()
        return [one.title for one in Article.objects.public()]

    visit(web.serve("/live/fire", html(body=TEASERS)), web.serve("/puzzles/7", html(title="Crossword")))
    work()
    assert rule("/puzzles/*", "other") == []
    assert rule("/live/*", "article") == [TITLE]
    rules = {"action": "delete_selected", "_selected_action": PageRule.objects.get(kind="other").pk, "post": "yes"}
    admin_client.post(reverse("admin:articles_pagerule_changelist"), rules)
    assert Article.objects.public().count() == 2


@pytest.mark.parametrize("order", [1, -1])
@pytest.mark.parametrize("known", [False, True])
def test_copies_merge_into_the_original_with_their_clicks(web, order, known):
    original = web.serve("/fire", html('<link rel="amphtml" href="/a/7">'))
    before = known and article(TITLE, url=original)
    copies = [
        web.serve("/a/7", html(canonical(original), "FIRE")),
        web.serve("/mobile?id=7", html(canonical("/fire") + meta("robots", "noindex"))),
        web.serve("/short", status=301, Location="/fire"),
        original,
        web.serve("/fire/amp", html()),
    ]
    for url in copies[:4][::order] + copies[4:]:
        visit(url)
        work()
    merged = Article.objects.get()
    assert (merged.url, merged.title, merged.kind, merged.clicks.count()) == (original, TITLE, "article", 5)
    assert set(article_ids(copies).values()) == {before.pk if known else merged.pk}


def test_copies_that_wait_together_merge_too(web):
    urls = [web.serve(path, html(canonical("/fire"))) for path in ("/fire/amp", "/fire", "/m/fire", "/fire?ref=2")]
    visit(*urls)
    work()
    assert (Article.objects.public().get().url, Article.objects.get().clicks.count()) == (urls[1], 4)


@pytest.mark.parametrize("named", ["/", "https://agency.example/wire/1", "javascript:alert(1)"])
def test_a_canonical_address_that_is_the_home_page_or_anothers_merges_nothing(web, named):
    visit(*(web.serve(f"/{name}-story", html(canonical(named), name)) for name in ("fire", "strike")))
    work()
    assert sorted(one.title for one in Article.objects.public()) == ["fire", "strike"]


def test_articles_that_differ_by_their_query_stay_two(web):
    visit(*(web.serve(f"/story?id={n}", html(title=f"Story {n}")) for n in (1, 2)), web.serve("/story", html()))
    work()
    assert Article.objects.public().count() == 3


@pytest.mark.parametrize("wall", ["/", "/login?next=1", "/consent"])
def test_a_wall_in_front_of_articles_neither_merges_nor_names_them(web, wall):
    web.serve(wall, html(title="Before you go on", body="<p>Accept all?</p>"))
    visit(*(web.serve(f"/story-{n}", status=302, Location=wall) for n in (1, 2)))
    work()
    assert [one.title for one in Article.objects.minable()] == ["", ""]
    assert "not an article" in PageFetch.objects.first().error


def test_full_text_replaces_a_summary_and_nothing_else(web):
    web.serve("/fire", html(meta("article:section", "City"), "Another headline"))
    story = item("/fire", more="<description>A fire.</description>")
    source = follow(web.serve("/feed", rss(story)), full_text=True)
    work()
    web.serve("/feed", rss(story, title="Changed"))
    poll_again(source)
    work()
    found = Article.objects.get()
    assert (found.title, found.section, found.text.count("warehouse"), len(web.hits("/fire"))) == (TITLE, "City", 4, 1)
    for body, paragraphs in [(BODY[: -len(BODY) // 4], 3), ("<p>Subscribe to read on.</p>", 3)]:
        web.serve("/fire", html(body=body))
        fetch_again([found.pk])
        work()
        assert Article.objects.get().text.count("warehouse") == paragraphs


def test_a_rivals_reprint_is_not_merged_into_our_original(web):
    ours = article(TITLE, url=f"{web.url}/fire")
    web.serve("/reprint", html(canonical(ours.url)))
    follow(web.serve("/feed", rss(item("/reprint"))), full_text=True, ours=False, monitor_only=True)
    work()
    assert (Article.objects.public().get(), Article.objects.count()) == (ours, 2)


def test_a_failing_host_is_left_in_peace_and_tried_again_later(web):
    visit(*(web.serve(f"/story-{n}", status=503, Retry_After="3600") for n in range(3)))
    work()
    assert len(web.requests) == 2
    assert not PageFetch.objects.exclude(due__gt=timezone.now() + timedelta(minutes=50)).exists()
    for _ in range(30):
        PageFetch.objects.exclude(due=None).update(due=timezone.now())
        fetch_due()
    assert [len(web.hits(f"/story-{n}")) for n in range(3)] == [6] * 3


def test_a_missing_or_forbidden_page_is_not_asked_for_again_and_still_counts(web):
    web.serve("/robots.txt", "User-agent: *\nDisallow: /closed")
    visit(f"{web.url}/missing", web.serve("/closed", html()))
    work()
    assert ([path for path, _ in web.requests], Article.objects.minable().count()) == (["/robots.txt", "/missing"], 2)
    assert not PageFetch.objects.exclude(due=None).exists()


def test_a_slow_host_keeps_no_other_waiting(web):
    Site(private_hosts="127.0.0.1 localhost", hosts="127.0.0.1 localhost").save()
    last = threading.Event()
    page = 200, {"Content-Type": "text/html"}, html().encode()
    web.pages["/slow"] = lambda handler: page if last.wait(15) else (500, {}, b"")
    web.pages["/first"], web.pages["/last"] = page, lambda handler: last.set() or page
    visit(f"{web.url}/last", f"{web.url}/first", f"{web.url}/slow".replace("127.0.0.1", "localhost"))
    fetch_pages()
    assert Article.objects.public().count() == 3


def test_an_article_that_leaves_its_feed_is_withdrawn_if_it_is_gone(web):
    whole = rss(item(web.serve("/gone", status=410)), item(web.serve("/old", html()), "Old"), item("/new", "New"))
    source = follow(web.serve("/feed", whole))
    web.serve("/feed", rss(item("/new", "New")))
    poll_again(source)
    work()
    web.serve("/feed", whole)
    poll_again(source)
    assert sorted(Article.objects.public().values_list("title", "text")) == [("New", ""), ("Old", "")]
    assert web.hits("/new") == []


def test_a_page_that_search_still_sends_readers_to_is_checked_daily(web):
    long_ago = timezone.now() - timedelta(days=2)
    opened, _ = (article(TITLE, url=web.serve(path, html()), text="A fire.", stored=long_ago) for path in ("/a", "/b"))
    clicks(opened, "fire", 1, timezone.now())

    def check():
        queue_opened(timedelta(hours=1))
        fetch_due()
        return len(web.hits("/a")), Article.objects.public().count()

    assert check() == check() == (1, 2)
    web.serve("/a", status=410)
    PageFetch.objects.update(checked=long_ago)
    assert (check(), web.hits("/b")) == ((2, 1), [])


@pytest.mark.parametrize("title", [TITLE, ""])
def test_a_copy_does_not_bring_back_a_withdrawn_article(web, title):
    withdrawn = article(title, url=web.serve("/fire", html()), visibility="withdrawn")
    visit(web.serve("/fire/amp", html(canonical("/fire"))))
    work()
    save_articles([ArticleRecord(f"{web.url}/fire/amp", TITLE)])
    assert (Article.objects.get(), Article.objects.minable().count(), web.hits("/fire")) == (withdrawn, 0, [])


def test_a_retired_copy_does_not_take_its_original_with_it(web):
    for url in (web.serve("/fire/amp", status=410), web.serve("/fire", html('<link rel="amphtml" href="/fire/amp">'))):
        visit(url)
        work()
    assert Article.objects.public().get().title == TITLE
