import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from django.core.management import CommandError
from django.urls import reverse

from portal.articles.models import Article, Source
from portal.base.models import Site
from portal.intake.feeds.opml import read_opml
from tests.portal.factories import command
from tests.portal.sources.feeds import follow, item, news_sitemap, poll_again, rss

FEED = rss(item("/fire"))
OPML = """<?xml version="1.0"?><opml version="1.0"><body><outline text="Folder">
<outline text="Zürich & Co" xmlUrl="https://a.example/feed?a=1&b=2"/><outline title="Ours" xmlurl="feed://news.example/rss"/>
</outline><outline text="Ours" xmlUrl="https://b.example/feed"/><outline text="Twice" xmlUrl="http://www.b.example/feed/"/>
<outline text="Bad" xmlUrl="javascript:alert(1)"/></body></opml>"""
LIST = "admin:articles_source_changelist"


def home(web, markup=""):
    return web.serve("/", f"<!doctype html><html><head><title>Home</title>{markup}")


def announce(path, title=""):
    return f'<link rel="Alternate" type="application/rss+xml" title="{title}" href="{path}">'


@pytest.mark.parametrize(
    ("markup", "path"),
    [
        (announce("latest"), "/latest"),
        (f'<base href="/en/">{announce("latest")}', "/en/latest"),
        (announce("/said", "Comments Feed") + announce("/missing") + announce("/latest"), "/latest"),
        ('<body><a href="/all/rss.xml">Subscribe</a>', "/all/rss.xml"),
        ("", "/atom.xml"),
    ],
)
def test_a_home_page_leads_to_its_feed(web, markup, path):
    web.serve("/said", rss(item("/comment")))
    web.serve(path, FEED)
    added = command("add_source", home(web, markup), "--json")
    assert (added["name"], added["feed"], added["added"]) == ("The Harbour Post", web.url + path, 1)
    assert Article.objects.public().get().url == f"{web.url}/fire"


def test_robots_txt_leads_to_a_news_sitemap(web):
    web.serve("/robots.txt", f"Sitemap: {web.url}/all.xml\nSitemap: {web.url}/google-news.xml")
    web.serve("/google-news.xml", news_sitemap(("/fire", "Fire")))
    assert follow(home(web)).articles.get().title == "Fire"


def test_a_found_feed_is_remembered_until_it_goes(web):
    web.serve("/old", FEED)
    source = poll_again(follow(home(web, announce("/old"))))
    assert len(web.hits("/")) == 1
    del web.pages["/old"]
    web.serve("/new", FEED)
    home(web, announce("/new"))
    assert poll_again(poll_again(source)).memory["feed"] == f"{web.url}/new"


def test_a_feed_that_turns_into_a_page_is_not_swapped_for_another(web):
    source = follow(web.serve("/sport", FEED))
    web.serve("/sport", status=302, Location=home(web, announce(web.serve("/all", rss(item("/other"))))))
    assert "web page" in poll_again(poll_again(source)).outcome
    assert web.hits("/all") == []


def test_a_source_that_cannot_be_read_is_refused_and_not_kept(web):
    for address, cause in [
        (home(web), "no feed was found"),
        (f"{web.url}/missing", "404"),
        (web.serve("/links", rss(item(""))), "it has no link"),
        ("ftp://news.example/", "must start with http"),
        ("absent.opml", "No such file"),
    ]:
        with pytest.raises(CommandError, match=cause):
            command("add_source", address)
    assert not Source.objects.exists()


def test_a_private_host_must_be_allowed(closed_web):
    address = closed_web.serve("/feed", FEED)
    with pytest.raises(CommandError, match="private hosts"):
        command("add_source", address)
    assert "1 added" in command("add_source", address, "--allow-private")


def test_adding_again_by_either_address_applies_the_options_given(web):
    feed = web.serve("/feed", FEED)
    command("add_source", home(web), "--every", "1h")
    command("add_source", feed, "--monitor-only", "--name", "Rival")
    source = Source.objects.get()
    assert (source.name, source.interval.seconds, source.ours) == ("Rival", 3600, False)
    assert not Article.objects.public().exists()


def test_a_source_made_by_an_import_is_adopted(web, tmp_path):
    (saved := tmp_path / "saved.xml").write_text(rss(item(f"{web.url}/fire")))
    command("import_articles", saved)
    assert command("add_source", web.serve("/feed", FEED), "--json")["unchanged"] == 1
    assert Source.objects.get().address == f"{web.url}/feed"


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_an_opml_file_adds_each_feed_once_and_others_as_monitor_only(tmp_path, encoding):
    Site(hosts="news.example").save()
    (path := tmp_path / "feeds.opml").write_text(OPML, encoding)
    assert command("add_source", path, "--json") == {"added": 3, "unchanged": 1, "rejected": 1}
    assert list(Source.objects.values_list("name", "address", "ours", "monitor_only")) == [
        ("Ours", "https://news.example/rss", True, False),
        ("Ours (b.example)", "https://b.example/feed", False, True),
        ("Zürich & Co", "https://a.example/feed?a=1&b=2", False, True),
    ]
    assert command("add_source", path, "--json")["added"] == 0


def test_an_opml_address_may_be_made_public(web):
    command("add_source", web.serve("/feeds.opml", OPML), "--public")
    assert list(Source.objects.values_list("monitor_only", flat=True)) == [False] * 3


def test_the_admin_imports_and_exports_opml(admin_client):
    form = reverse("admin:articles_source_opml")
    assert "not a list of feeds" in admin_client.post(form, {"file": SimpleUploadedFile("a", b"a,b")}).text
    assert (
        "3 sources added" in admin_client.post(form, {"file": SimpleUploadedFile("a", OPML.encode())}, follow=True).text
    )
    chosen = {"action": "export", "_selected_action": list(Source.objects.values_list("pk", flat=True))}
    assert read_opml(admin_client.post(reverse(LIST), chosen).text) == list(
        Source.objects.values_list("name", "address")
    )


def test_the_admin_shows_and_filters_by_health(web, admin_client):
    follow(web.serve("/feed", FEED), "Sound")
    failing = follow(web.serve("/down", status=503), "<b>Down</b>")
    page = admin_client.get(reverse(LIST), {"health": "failing"}).text
    assert ("&lt;b&gt;Down" in page, "503 Service Unavailable" in page, "Sound" in page) == (True, True, False)
    admin_client.post(reverse(LIST), {"action": "poll_now", "_selected_action": failing.pk})
    assert Source.objects.due().get() == failing


def test_the_admins_form_completes_and_checks_the_address(admin_client):
    def add(name, address, kind="feed"):
        fields = {"name": name, "address": address, "kind": kind, "interval": "5m"}
        return admin_client.post(reverse("admin:articles_source_add"), fields).text

    add("Post", "news.example/feed")
    assert "follows this address already" in add("Twice", "http://www.news.example/feed/")
    assert "starts with http" in add("Bad", "javascript:alert(1)")
    assert "address of a hashtag" in add("Tag", "https://social.example/@someone", "mastodon")
    assert Source.objects.get().address == "https://news.example/feed"


def test_a_hashtag_is_told_from_a_blogs_tag_page(web):
    web.serve("/api/v1/timelines/tag/harbour", "[]", Content_Type="application/json")
    web.serve("/api/v1/timelines/tag/harbour?limit=40", "[]", Content_Type="application/json")
    command("add_source", f"{web.url}/tags/harbour")
    command("add_source", web.serve("/tags/docks", announce(web.serve("/docks.xml", FEED))))
    assert [source.kind for source in Source.objects.order_by("pk")] == ["mastodon", "feed"]
