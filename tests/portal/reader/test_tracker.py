import json

import pytest
from django.test import RequestFactory
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from portal.activity.models import Channel, Click, Search
from portal.articles.models import Article
from portal.base.models import Site
from portal.reader.shortcut import ahead_of
from portal.reader.tracker import LONGEST_EVENT
from tests.portal.reader.pages import drops

HOME = "https://news.example"


@pytest.fixture(autouse=True)
def _site():
    Site(hosts="news.example\nsport.news.example").save()


@pytest.fixture
def send(client):
    return lambda headers=None, **event: client.post("/collect/", json.dumps(event), "text/plain", headers=headers)


def test_the_script_is_under_two_kilobytes_and_sets_no_cookie(client):
    script = client.get("/tracker.js")
    assert len(script.content) < 2000
    assert script.text.endswith('(["news.example","sport.news.example"],["q","s","query","search"])')
    assert not script.cookies


def test_a_search_and_its_click_are_joined(send, fire):
    send(url=f"{HOME}/search?Q=Harbour+fire", results=4)
    answer = send(url=f"{fire.url}/?utm_source=x", referrer=f"{HOME}/search?Q=Harbour+fire&email=a@b.example")
    search, click = Search.objects.get(), Click.objects.get()
    assert (answer.status_code, answer["Groundswell-Click"], search.query, search.results) == (
        204,
        "stored",
        "Harbour fire",
        4,
    )
    assert (click.article, click.query, click.search, click.referrer) == (
        fire,
        "Harbour fire",
        search,
        f"{HOME}/search",
    )


def test_a_mark_gives_the_query_and_position_without_a_referrer(send, fire):
    send(url=fire.url, mark="-".join(map(str, [3, *"地震".encode()])))
    assert Click.objects.values_list("query", "position", "channel").get() == ("地震", 3, Channel.SITE_SEARCH)


@pytest.mark.parametrize(
    ("ending", "referrer", "channel", "kept"),
    [
        ("", f"{HOME}/?p=7", Channel.INTERNAL, f"{HOME}/?p=7"),
        ("", "https://www.google.com/", Channel.SEARCH_ENGINE, "https://www.google.com/"),
        ("?s=20", "https://t.co/abc?id=me", Channel.SOCIAL, "https://t.co/abc"),
        ("?utm_campaign=morning", "", Channel.CAMPAIGN, ""),
        ("", "", Channel.DIRECT, ""),
    ],
)
def test_each_view_keeps_its_channel(send, fire, ending, referrer, channel, kept):
    send(url=fire.url + ending, referrer=referrer)
    assert Click.objects.values_list("article", "channel", "referrer", "query").get() == (fire.pk, channel, kept, "")


def test_an_unknown_page_becomes_one_bare_article_that_readers_never_see(send, client):
    for url in (f"{HOME}/dock-blaze", "http://www.news.example/dock-blaze/#top"):
        send(url=url)
    bare = Article.objects.get()
    assert (bare.title, bare.clicks.count(), client.get(f"/go/{bare.pk}/").status_code) == ("", 2, 404)


def test_typing_is_one_search_even_on_an_articles_page(send, fire):
    for typed in ("har", "harbo", "harbour fire"):
        send(url=fire.url, search=typed, results=0)
    assert Search.objects.values_list("query", "results").get() == ("harbour fire", 0)


@pytest.mark.parametrize(
    ("event", "reason"),
    [
        ({"url": "https://elsewhere.example/a"}, "foreign_host"),
        ({"url": "https://news.example.elsewhere.example/?q=a"}, "foreign_host"),
        ({"url": "https://elsewhere.example\\@news.example/a"}, "foreign_host"),
        ({"url": f"{HOME}/a", "headers": {"Origin": "https://elsewhere.example"}}, "foreign_host"),
        ({"url": "javascript:alert(1)"}, "malformed"),
        ({"url": f"{HOME}/a", "search": ["a"]}, "malformed"),
        ({"url": f"{HOME}/a", "search": "a" * LONGEST_EVENT}, "malformed"),
        ({}, "malformed"),
    ],
)
def test_what_is_refused_is_tallied_and_stores_nothing(send, event, reason):
    answer = send(**event)
    assert (answer.status_code // 100, answer["Groundswell-Click"], drops()) == (4, reason, {reason: 1})
    assert Article.objects.count() == Search.objects.count() == 0


_texts = st.text(st.characters(exclude_categories=()), max_size=20) | st.from_regex(
    r"[0-9/?#&=%q:@\[-]{0,20}", fullmatch=True
)
_values = _texts | _texts.map(f"{HOME}/".__add__) | st.integers() | st.none() | st.floats()


@settings(max_examples=150, derandomize=True, deadline=None, suppress_health_check=list(HealthCheck))
@given(
    st.fixed_dictionaries(
        {"url": _texts.map(f"{HOME}/".__add__)},
        optional=dict.fromkeys(["referrer", "search", "mark", "results"], _values),
    ).map(json.dumps)
    | st.binary(max_size=20)
    | st.just("[" * 9000)
)
def test_no_event_is_a_server_error(client, body):
    assert client.generic("POST", "/collect/", body).status_code in (204, 400)


def test_the_short_cut_takes_events(client, fire):
    answers = []
    request = RequestFactory(**client.defaults).post("/collect/", json.dumps({"url": fire.url}), "text/plain")
    ahead_of(None)(request.environ, lambda *head: answers.append(head))
    assert (answers, Click.objects.get().article) == ([("204 No Content", [("Groundswell-Click", "stored")])], fire)
