import pytest

from portal.activity.models import Search
from portal.api import search as endpoints
from portal.articles.models import Source
from portal.search.index import NotReady
from tests.portal.factories import article

SEARCH = "/api/v1/search/"


def found(api, q="", **query):
    return [hit["title"] for hit in api.get(SEARCH, {"q": q, **query}).json()["results"]]


def test_only_public_articles_are_found_suggested_or_related(api):
    fire, crews = article("Harbour fire closes <b>docks</b>"), article("Crews contain harbour fire at docks")
    hidden = [article("Harbour fire firebrand at docks", visibility=state) for state in ("monitor", "withdrawn")]
    answer = api.get(SEARCH, {"q": "fires closes"}).json()
    assert (answer["total"], answer["results"][0]["url"]) == (1, fire.url)
    assert (
        answer["results"][0]["marked_title"] == "Harbour <mark>fire</mark> <mark>closes</mark> &lt;b&gt;docks&lt;/b&gt;"
    )
    assert len(found(api, "harbour")) == 2
    suggestions = api.get("/api/v1/suggestions/", {"q": "fir"}).json()["suggestions"]
    assert ("fire" in suggestions, "firebrand" in suggestions) == (True, False)
    assert [hit["id"] for hit in api.get(f"/api/v1/articles/{fire.pk}/related/").json()["results"]] == [crews.pk]
    assert {api.get(f"/api/v1/articles/{one.pk}/related/").status_code for one in hidden} == {404}
    assert not Search.objects.exists()


def test_pages_filters_and_facets(api):
    post = Source.objects.create(name="Post")
    for n in range(5):
        article(f"Fire {n}", source=post if n < 2 else None, names={"places": ["Oslo" if n % 2 else "Bergen"]})
    titles, url = [], f"{SEARCH}?q=fire&size=2"
    while url:
        page = api.get(url).json()
        titles, url = titles + [hit["title"] for hit in page["results"]], page["next"]
    assert sorted(titles) == [f"Fire {n}" for n in range(5)]
    assert found(api, "fire", source=post.pk, place="oslo") == ["Fire 1"]
    places = api.get(SEARCH, {"q": "fire", "facets": "true"}).json()["facets"]["place"]
    assert places == [{"name": "Bergen", "articles": 3}, {"name": "Oslo", "articles": 2}]


def test_spelling_accents_and_chinese(api):
    article("Harbour fire in Zürich")
    article("日本东京发生地震")
    assert api.get(SEARCH, {"q": "harbuor"}).json()["correction"] == "harbour"
    assert (found(api, "zurich"), found(api, "地震")) == (["Harbour fire in Zürich"], ["日本东京发生地震"])


@pytest.mark.parametrize(
    "query", ["covid-19", "c++", "title:", '"unclosed', "AND", "a\0b", "a " * 500], ids=lambda q: repr(q[:9])
)
def test_an_odd_query_gets_results_or_a_message(api, query):
    article("Covid-19 and C++")
    answer = api.get(SEARCH, {"q": query})
    assert (answer.status_code, "results" in answer.json()) == (200, True) or len(answer.json()["q"][0]) > 20


def test_while_the_index_is_built_the_caller_is_told_to_come_back(api, monkeypatch):
    def building(*args):
        raise NotReady

    monkeypatch.setattr(endpoints, "search", building)
    answer = api.get(SEARCH)
    assert (answer.status_code, answer["Retry-After"]) == (503, "10")
