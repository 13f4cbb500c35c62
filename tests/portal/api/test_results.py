from datetime import timedelta

import pytest

from portal.activity.models import Search
from portal.articles.models import Event
from portal.mining.models import Curation, Mark
from tests.portal.factories import NOON, command, harbour_fire, mine

V1 = "/api/v1"


@pytest.fixture
def topics(api):
    harbour_fire()
    mine()
    return api.get(f"{V1}/topics/").json()["topics"]


def titles(api, **query):
    return [topic["title"] for topic in api.get(f"{V1}/topics/", query).json()["topics"]]


def decide(api, kind, **fields):
    return api.post(f"{V1}/curations/", {"kind": kind, **fields})


def test_topics_are_those_of_the_command_line(api, topics):
    assert (len(topics), topics) == (2, command("topics", "--json")["topics"])
    assert titles(api, top=1) == [topics[0]["title"]]
    assert titles(api, as_of=(NOON - timedelta(days=1)).isoformat()) == []
    one = api.get(f"{V1}/topics/{topics[0]['id']}/").json()
    assert (one["articles"], one["attention"]) == (
        topics[0]["articles"],
        [{"start": "2026-03-09T11:00:00Z", "readers": 60}],
    )


def test_a_run_is_listed_and_leads_to_its_results(api, topics):
    [run] = api.get(f"{V1}/runs/", {"analysis": "topics"}).json()["results"]
    assert (run["as_of"], run["window"]) == ("2026-03-09T12:00:00Z", "24h")
    assert api.get(f"{V1}/runs/{run['id']}/").json() == run
    assert titles(api, run=run["id"]) == titles(api)
    assert api.get(f"{V1}/stories/", {"run": run["id"]}).status_code == 404


def test_an_event_is_named_changed_and_scopes_articles_and_topics(api, topics):
    def articles():
        return len(api.get(f"{V1}/articles/", {"event": event["id"]}).json()["results"])

    event = api.post(f"{V1}/events/", {"name": "Fire", "query": "harbour fire", "starts": "2026-03-09"}).json()
    command("mine", "--event", "Fire", "--as-of", NOON.isoformat(), "--only", "topics")
    assert (articles(), len(titles(api, event=event["id"]))) == (3, 1)
    assert "ends" in api.patch(f"{V1}/events/{event['id']}/", {"ends": "2026-03-01"}).json()
    api.patch(f"{V1}/events/{event['id']}/", {"query": "tram"})
    assert (articles(), api.get(f"{V1}/topics/", {"event": event["id"] + 1}).status_code) == (2, 404)


def test_a_decision_shows_at_once_is_credited_and_can_be_undone(api, topics):
    before = titles(api)
    decide(api, "rename", topic=topics[1]["id"], text="=1+1")
    hidden = decide(api, "hide", topic=topics[0]["id"]).json()
    assert (titles(api), hidden["by"]) == (["=1+1"], "API: token 0")
    assert api.get(f"{V1}/topics/{topics[0]['id']}/").status_code == 404
    assert [api.delete(f"{V1}/curations/{hidden['id']}/").status_code for _ in range(2)] == [204, 400]
    assert titles(api) == [before[0], "=1+1"]
    [record] = api.get(f"{V1}/curations/", {"kind": "hide"}).json()["results"]
    assert record["undone_by"] == "API: token 0"


def test_every_kind_of_decision_can_be_made(api, topics):
    ids = {row["url"]: row["id"] for row in api.get(f"{V1}/articles/").json()["results"]}
    seed = ids[topics[0]["seed"]]
    fields = {"topic": topics[0]["id"], "other": topics[1]["id"], "article": seed, "articles": [seed]}
    for kind in Curation.Kind.values:
        assert decide(api, kind, text="docks", queries=["ferry"], **fields).json().get("kind") == kind
    assert Event.objects.get().name == "docks"


def test_a_decision_that_cannot_be_made_says_why(api, topics):
    pk = topics[0]["id"]
    assert decide(api, "merge", topic=pk).json() == {"other": ["merge needs this."]}
    assert decide(api, "merge", topic=pk, other=pk).json() == {"detail": "Choose two different topics."}
    assert decide(api, "pin", topic=pk + 99).json() == {"detail": "No topic has that id."}
    assert not Curation.objects.exists()


def test_a_mark_is_set_and_taken_back(api, topics):
    for right, stored in [(False, [False]), (True, [True]), (None, [])]:
        api.put(f"{V1}/topics/{topics[0]['id']}/mark/", {"right": right})
        assert [mark.right for mark in Mark.objects.all()] == stored


def test_unmet_demand_shows_who_took_it_on(api):
    harbour_fire()
    asked = {"query": "ferry timetable", "results": 0, "time": NOON - timedelta(hours=1)}
    Search.objects.bulk_create(Search(reader=-n, **asked) for n in range(1, 21))
    mine()
    taken = decide(api, "assign", queries=["Ferry timetable"], text="Ines").json()
    assert api.get(f"{V1}/unmet/").json()["unmet"] == [
        {
            "readers": 20,
            "queries": [{"query": "ferry timetable", "readers": 20}],
            "assignment": {"curation": taken["id"], "to": "Ines"},
        }
    ]
