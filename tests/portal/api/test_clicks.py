from datetime import timedelta

from portal.activity.models import Click, Search
from portal.articles.models import Post
from tests.portal.factories import NOON, article, mine

CLICKS = "/api/v1/clicks/"
CLICK = {"time": "2026-03-09T11:00:00Z", "user": "ann", "query": "harbour fire", "url": "https://news.example/fire"}


def test_a_batch_sent_twice_counts_once(api):
    batch = [CLICK | {"position": 2}, CLICK, {"time": 1773054000, "user": 7, "query": "tram", "results": 0}]
    assert api.post(CLICKS, batch).json() == {"added": 3, "updated": 0, "unchanged": 0, "rejected": 0, "faults": []}
    assert api.post(CLICKS, batch).json()["unchanged"] == 3
    assert {click.position for click in Click.objects.all()} == {2, None}
    assert Search.objects.values_list("time", "username", "results").get() == (NOON - timedelta(hours=1), "7", 0)


def test_faults_keep_the_numbers_of_their_rows(api):
    faulty = [{"time": "noon"}, {"url": "javascript:alert(1)"}, {}, {"time": "2999-01-01"}, {"user": None}]
    answer = api.post(CLICKS, [CLICK | fields for fields in faulty]).json()
    assert (answer["added"], answer["rejected"]) == (1, 4)
    causes = {fault["row"]: fault["cause"] for fault in answer["faults"]}
    assert list(causes) == [1, 2, 4, 5]
    assert ("http://" in causes[2], causes[4], causes[5]) == (True, "time is in the future", "user is empty")


def test_crawlers_are_dropped_by_name_and_addresses_are_not_stored(api):
    visitor = CLICK | {"user": None, "address": "203.0.113.9"}
    answer = api.post(CLICKS, [visitor | {"agent": "Googlebot/2.1"}, visitor]).json()
    assert (answer["added"], answer["dropped"]) == (1, {"crawler": 1})
    assert "203.0.113" not in str(list(Click.objects.values()))


def test_an_empty_batch_is_no_fault(api):
    for path in (CLICKS, "/api/v1/posts/", "/api/v1/articles/"):
        assert api.post(path, []).json()["added"] == 0


def test_sent_clicks_become_a_topic(api):
    fire = article("Harbour fire closes the docks", url=CLICK["url"])
    api.post(CLICKS, [CLICK | {"user": f"reader {n}"} for n in range(30)])
    mine()
    [topic] = api.get("/api/v1/topics/").json()["topics"]
    assert (topic["seed"], topic["queries"]) == (fire.url, [{"query": "harbour fire", "readers": 30}])


def test_a_post_sent_again_is_updated(api):
    post = {"time": "2026-03-09T11:00Z", "text": "Smoke over the docks", "external_id": 1}
    answer = api.post("/api/v1/posts/", [post, post | {"likes": -1}]).json()
    assert (answer["added"], answer["faults"][0]["cause"]) == (1, "likes: it must be a whole number from 0 up")
    assert api.post("/api/v1/posts/", post | {"likes": 5}).json()["updated"] == 1
    assert Post.objects.get().likes == 5
