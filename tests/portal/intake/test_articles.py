import json
import unicodedata
from datetime import UTC, datetime

import pytest
from django.utils import timezone

from portal.articles.models import Article, ArticleChange, Source
from portal.intake.files import lines
from tests.shared import shared

HEADER = "url,title,published,source,text,keywords,section\n"
FIRE = 'https://news.example/fire,Harbour fire,2026-03-09 08:00,The Post,"One, ""two""\n\nthree",fire; harbour,City\n'
CLICK = "time,user,url\n2026-03-0{} 10:00,anna,http://news.example/fire/?utm_source=x\n"


def test_every_column_is_stored(load):
    assert load("articles", HEADER + FIRE).counts == (1, 0, 0, 0)
    article = Article.objects.public().get(title="Harbour fire", source__name="The Post", section="City")
    assert (article.text, article.keywords) == ('One, "two"\n\nthree', ["fire", "harbour"])
    assert article.published == datetime(2026, 3, 9, 8, tzinfo=UTC)


def test_accents_that_stand_apart_from_their_letters_change_nothing(load):
    row = "url,title,text,source\nhttps://news.example/1,A café in Zürich closes,Its café was old.,Le Café\n"
    load("articles", unicodedata.normalize("NFD", row))
    assert "Zürich" in Article.objects.get(source__name="Le Café").keywords
    assert load("articles", row).counts == (0, 0, 1, 0)


def test_an_edit_updates_and_an_absent_column_erases_nothing(load):
    load("articles", HEADER + FIRE)
    assert load("articles", HEADER + FIRE).counts == (0, 0, 1, 0)
    assert load("articles", "Link,Headline\nhttp://news.example/fire/,Fire is out\n").counts == (0, 1, 0, 0)
    article = Article.objects.get(title="Fire is out", section="City", url="https://news.example/fire")
    assert ArticleChange.objects.filter(article_id=article.pk).count() == 2


def test_a_text_of_many_lines_may_straddle_blocks_and_later_lines_keep_their_numbers(load, monkeypatch):
    monkeypatch.setattr(lines, "BLOCK", 70)
    result = load("articles", HEADER + "".join(FIRE.replace("/fire", f"/{n}") for n in range(5)) + "nowhere,Title\n")
    assert "line 17: a URL must start with" in result.errors
    assert Article.objects.filter(text='One, "two"\n\nthree').count() == 5


@pytest.mark.parametrize("cell", [["a b", "c"], "a b, c", "a b|c", '["a b", "c"]', "['a b', 'c']", "a b、c"])
def test_keywords_in_any_notation(load, cell):
    load("articles", json.dumps({"url": "https://news.example/1", "title": "One", "tags": cell}))
    assert Article.objects.get().keywords == ["a b", "c"]


def test_keywords_are_found_where_none_are_given(load):
    load("articles", "url,title\nhttps://news.example/1,Harbour fire closes the docks in Oslo\n")
    assert "Oslo" in Article.objects.get().keywords


def test_a_clicked_url_is_a_bare_article_until_the_real_one_arrives(load):
    load("clicks", CLICK.format(9))
    bare = Article.objects.minable().get()
    assert not Article.objects.public().exists()
    assert load("articles", HEADER + FIRE).updated == 1
    assert Article.objects.public().get(url="https://news.example/fire").pk == bare.pk


def test_an_undated_article_is_dated_by_its_first_click_else_by_its_import(load):
    before = timezone.now()
    load("articles", "url,title\nhttps://news.example/fire,Fire\n")
    assert Article.objects.get().published >= before
    for day, first in [(7, 7), (5, 5), (8, 5)]:
        load("clicks", CLICK.format(day))
        assert Article.objects.get().published.day == first
    load("articles", HEADER + FIRE)
    load("clicks", CLICK.format(1))
    assert Article.objects.get().published.day == 9


def test_no_import_brings_a_withdrawn_article_back(load):
    load("articles", HEADER + FIRE)
    Article.objects.withdraw()
    assert load("articles", HEADER + FIRE.replace("Harbour", "Dock")).unchanged == 1
    assert not Article.objects.public().exists()


def test_articles_of_a_monitored_source_are_not_public(load):
    Source.objects.create(name="the post", monitor_only=True)
    load("articles", HEADER + FIRE)
    assert Article.objects.get().visibility == Article.Visibility.MONITOR


def test_bad_rows_are_reported(load):
    result = load("articles", f"{HEADER}javascript:x,One\nhttps://n.example/1,\nhttps://n.example/2,Two,soon\n{FIRE}")
    assert result.counts == (1, 0, 0, 3)
    assert "line 3: title is empty" in result.errors
    assert 'line 4: published "soon": not a date' in result.errors


def test_a_dry_run_stores_nothing(load):
    assert load("articles", HEADER + FIRE, "--dry-run").added == 1
    assert not any(model.objects.exists() for model in (Article, ArticleChange, Source))


def feed(link, title, date="Mon, 09 Mar 2026 10:00:00 CEST"):
    item = f"<guid isPermaLink='false'>7</guid><link>{link}</link><title>{title}</title><pubDate>{date}</pubDate>"
    return f"<rss version='2.0'><channel><title>The Post</title><item>{item}</item></channel></rss>"


def test_a_feed_item_with_a_new_headline_and_url_is_the_same_article(load):
    load("articles", feed("https://news.example/fire", "Fire"))
    assert load("articles", feed("/fire-out", "Fire is out"), "--site", "news.example").counts == (0, 1, 0, 0)
    article = Article.objects.get(title="Fire is out", url="https://news.example/fire-out", source__name="The Post")
    assert (article.published.hour, article.urls.count()) == (8, 2)


def test_a_feed_item_is_never_dated_later_than_it_was_first_seen(load):
    rss = feed("https://news.example/fire", "Fire", "1 Jan 2190 00:00 GMT")
    load("articles", rss)
    assert Article.objects.get().published <= timezone.now()
    assert load("articles", rss).unchanged == 1


FEEDS = {
    "encoding.rss": (40, "Mãe de utente é a nova presidente", "2018-01-03T13:47:00Z"),
    "guardian.rss": (55, "Trump State of the Union address", "2018-01-31T07:26:05Z"),
    "heise.atom": (15, "Red Hat gibt WildFly 10 frei", "2016-02-01T16:22:00Z"),
    "inessential.json": (20, "James Dempsey and the Breakpoints", "2017-06-03T05:05:47Z"),
    "kc0011.rss": (20, "建国35周年纪念，华表，和平鸽", "2020-01-10T14:33:00Z"),
    "rss_1.0_iso8859.xml": (1, "Neue Glasfaserförderung", "2023-01-25T18:03:02Z"),
    "rss_2.0_bbc.xml": (1, "Marcus Aurelius", "2021-02-25T10:15:00Z"),
    "rss_2.0_ilmessaggero.xml": (1, "Missili Polonia, cosa è successo?", "2022-11-15T23:38:15Z"),
    "shinpaideshou-news-sitemap.xml": (3, "Reischauer Policy Research Fellow", "2017-04-25T10:00:36Z"),
}


@pytest.mark.parametrize("name", FEEDS)
def test_a_real_feed_has_the_right_text_and_dates_and_adds_nothing_the_second_time(load, name):
    items, title, published = FEEDS[name]
    assert load("articles", shared(f"data/feeds/{name}")).counts == (items, 0, 0, 0)
    assert Article.objects.filter(title__contains=title, published=published).exists()
    assert "\ufffd" not in str(list(Article.objects.values_list("title", "text")))
    assert load("articles", shared(f"data/feeds/{name}")).counts == (0, 0, items, 0)
