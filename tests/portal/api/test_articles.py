import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext

from portal.articles.models import Article, Source
from tests.portal.factories import article

ARTICLES = "/api/v1/articles/"
FIRE = {
    "url": "https://news.example/fire",
    "title": "Harbour fire closes the docks in Oslo",
    "published": "2026-03-09T13:00:00+01:00",
    "source": "The Post",
    "text": "Mayor Ines Holm blamed the wind.",
    "section": "City",
    "external_id": "7",
}


def listed(api, **query):
    return [row["title"] for row in api.get(ARTICLES, query).json()["results"]]


def test_an_article_goes_in_and_comes_out(api):
    [pk] = api.post(ARTICLES, FIRE).json()["ids"]
    out = api.get(f"{ARTICLES}{pk}/").json()
    assert {name: out[name] for name in FIRE} == FIRE | {"published": "2026-03-09T12:00:00Z"}
    assert (out["names"]["people"], "harbour fire" in out["keywords"]) == (["Ines Holm"], True)
    assert api.get(ARTICLES, {"text": "true"}).json() == {"next": None, "results": [out]}
    assert api.post(ARTICLES, [out]).json()["unchanged"] == 1


def test_the_same_id_or_url_is_the_same_article(api):
    first = api.post(ARTICLES, FIRE).json()["ids"]
    moved = FIRE | {"url": "https://news.example/out", "title": "Fire is out"}
    respelt = {"url": "http://www.news.example/fire/?utm_source=x#top", "title": "Fire is out"}
    again = api.post(ARTICLES, [moved, respelt]).json()
    assert (again["ids"], again["updated"], again["unchanged"]) == (first * 2, 1, 1)
    assert listed(api, url=respelt["url"]) == listed(api, external_id="7") == ["Fire is out"]


@pytest.mark.parametrize(
    ("row", "cause"),
    [
        (FIRE | {"url": "javascript:alert(1)"}, "must start with http"),
        (FIRE | {"title": " \0"}, "title is empty"),
        (FIRE | {"title": "x" * 2001}, "title is longer"),
        (FIRE | {"published": "03/04/2026"}, "published: '03/04/2026' is not a time"),
        (FIRE | {"keywords": "fire, docks"}, "keywords: it must be a list"),
        (FIRE | {"text": {"a": 1}}, "text: it must be text"),
        ({"title": "Fire"}, "url is empty"),
        ("Fire", "must be a JSON object"),
    ],
)
def test_a_faulty_row_is_named_and_the_rest_are_stored(api, row, cause):
    assert api.post(ARTICLES, [row]).status_code == 400
    answer = api.post(ARTICLES, [row, FIRE]).json()
    assert (answer["added"], answer["rejected"], answer["ids"]) == (1, 1, [None, Article.objects.get().pk])
    assert (answer["faults"][0]["row"], cause in answer["faults"][0]["cause"]) == (1, True)


def test_too_many_rows_are_refused_whole(api):
    assert "up to 1,000" in api.post(ARTICLES, [FIRE] * 1001).json()["detail"]
    assert not Article.objects.exists()


def test_pages_hold_each_article_once_while_more_arrive(api):
    made = [article(f"Story {n}").pk for n in range(5)]
    seen, url = [], f"{ARTICLES}?size=2"
    while url:
        page = api.get(url).json()
        seen, url = seen + [row["id"] for row in page["results"]], page["next"]
        article("Later")
    assert seen == made[::-1]


def test_filters_and_a_flat_query_count(api):
    sources = [Source.objects.create(name=name, monitor_only=name == "Rival") for name in ("Post", "Rival")]
    article("Ours", source=sources[0])
    article("Theirs", source=sources[1], visibility="monitor", published="2026-01-01T00:00Z")
    assert listed(api, source=sources[0].pk) == listed(api, since="2026-02-01") == ["Ours"]
    assert listed(api, visibility="monitor") == listed(api, until="2026-02-01") == ["Theirs"]
    assert "since" in api.get(ARTICLES, {"since": "soon"}).json()
    with CaptureQueriesContext(connection) as queries:
        listed(api)
    assert len(queries) == 2  # the token and the page


def test_sources_show_their_health_and_not_their_address(api):
    Source.objects.create(name="Wire", address="https://wire.example/feed?key=secret", failures=3, outcome="secret")
    answer = api.get("/api/v1/sources/")
    assert (answer.json()["results"][0]["health"], "secret" in answer.text) == ("broken", False)
