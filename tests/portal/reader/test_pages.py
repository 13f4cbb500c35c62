from datetime import timedelta

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext
from django.utils import timezone
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from portal.activity import rules
from portal.activity.models import Click, Search
from portal.articles.events import match_articles
from portal.articles.models import Event, Source
from portal.mining.models import Curation
from portal.reader import choices
from portal.reader.forms import SearchForm
from portal.search.index import current
from portal.search.state import State
from tests.portal.factories import NOON, article, clicks, command, harbour_fire
from tests.portal.reader.pages import headlines, links, select, texts


def found(client, **given):
    return headlines(client.get("/search/", given))


def test_the_front_page_lists_the_latest_or_says_how_to_begin(client):
    assert "add_user" in client.get("/").text
    article("Older"), article("Newer", NOON), article("Rival", visibility="monitor"), article("")
    assert headlines(client.get("/")) == ["Newer", "Older"]
    assert client.get("/search/?q=+")["Location"] == "/"


def test_a_result_shows_title_time_source_lead_and_keywords(client):
    source = Source.objects.create(name="Post")
    article("Harbour fire", text="The fires are out.", source=source, keywords=["R&D", "docks"])
    page = client.get("/search/?q=fire")
    assert [texts(page, f".hits {part}") for part in ("h2", "b", ".lead", "mark", ".chips a")] == [
        *(["Harbour fire"], ["Post"], ["The fires are out."], ["fire", "fires"], ["R&D", "docks", "Related"])
    ]
    assert select(page, ".hits time")[0].attributes["datetime"] == "2026-03-09T09:00:00+00:00"
    assert headlines(client.get(select(page, ".hits .chips a")[0].attributes["href"])) == ["Harbour fire"]


def test_filters_by_source_and_date(client, settings):
    settings.TIME_ZONE = "Asia/Shanghai"
    post, _ = Source.objects.create(name="Post"), Source.objects.create(name="Rival", monitor_only=True)
    article("Fire before midnight", NOON + timedelta(hours=3, minutes=59), source=post)
    article("Fire at midnight", NOON + timedelta(hours=4))
    article("Fire today", timezone.now())
    assert found(client, q="fire", source=post.pk) == found(client, until="2026-03-09") == ["Fire before midnight"]
    assert found(client, q="fire", since="2026-03-10", until="2026-03-10") == ["Fire at midnight"]
    assert found(client, q="fire", period="day") == ["Fire today"]
    assert "Rival" not in client.get("/search/?q=fire&source=1").text
    assert {search.results for search in Search.objects.all()} == {None}, "a filter must not make unmet demand"


def test_paging_shows_each_result_once_at_a_flat_cost(client):
    def queries():
        client.get("/search/?q=fire")
        with CaptureQueriesContext(connection) as captured:
            client.head("/search/?q=fire")
        return len(captured)

    article("Fire 0")
    for_one = queries()
    for n in range(1, 25):
        article(f"Fire {n}", source=Source.objects.create(name=f"Paper {n}"))
    pages = [found(client, q="fire", page=number) for number in (1, 2, 3, 4)]
    assert ([len(page) for page in pages], len(set().union(*pages)), queries()) == ([10, 10, 5, 0], 25, for_one)


def test_a_pinned_article_leads_once_whatever_its_words(client):
    article("Harbour fire")
    guides = [
        article(title, NOON - timedelta(days=days)) for title, days in (("Where to shelter", 0), ("Fire: a guide", 900))
    ]
    for guide in guides:
        Curation.objects.create(kind=Curation.Kind.PIN_TO_QUERY, text="fire", articles=[guide.pk])
    assert found(client, q="FIRE") == ["Fire: a guide", "Where to shelter", "Harbour fire"]
    assert found(client, q="fire", until="2026-01-01") == ["Fire: a guide"]


def test_an_event_is_narrowed_by_place_subject_and_episode(client):
    fire, strike = harbour_fire()
    for story, place in zip(fire, ["Oslo", "Oslo", "Bergen"], strict=True):
        story.names, story.keywords = {"places": [place], "people": ["Ines Holm"]}, [place]
        story.save()
    article("Oslo votes", names={"places": ["Oslo"]})
    event = Event.objects.create(name="A hard week", query="fire, tram", starts=NOON - timedelta(days=1))
    match_articles(event)
    clicks(fire[0], "a smear", 1)
    command("mine", "--as-of", NOON.isoformat(), "--event", event.name, "--only", "topics")

    page = client.get(select(client.get("/"), ".hero .chips a")[0].attributes["href"])
    assert (texts(page, "h1"), len(headlines(page)), "smear" in page.text) == (["A hard week"], 5, False)
    assert texts(page, ".facets li")[-3:] == ["Oslo2", "Bergen1", "Ines Holm3"]
    narrowed = [set(headlines(client.get("/search/" + link.attributes["href"]))) for link in select(page, ".facets a")]
    assert narrowed == [{story.title for story in part} for part in (fire, strike, fire[:2], fire[2:], fire)]
    assert found(client, event=event.pk, place="oslo", q="crews") == [fire[1].title]


def test_a_correction_is_offered_and_the_click_keeps_what_was_typed(client, fire):
    page = client.get("/search/?q=harbuor")
    assert texts(page, ".notice a") == ["harbour"]
    client.get(links(page)[0])
    assert (Click.objects.get().query, Search.objects.get().results) == ("harbuor", 0)


def test_what_readers_type_reaches_no_other_reader(client, fire):
    clicks(fire, "harbour smear", 50)
    client.get("/search/?q=harbour smear")
    assert client.get("/suggest/?q=harbour sm").json() == ["harbour sm", []]
    assert client.get("/suggest/?q=harbour fi").json()[1][0] == "harbour fire"
    assert not any("smear" in client.get(path).text for path in ("/", "/search/?q=harbour", f"/related/{fire.pk}/"))
    assert Search.objects.count() == 2


def test_markup_stays_text(client):
    bad = '"><script>alert(1)</script>'
    story = article(bad, text=bad, keywords=[bad], section=bad, source=Source.objects.create(name=bad))
    for page in (
        client.get("/search/", {"q": bad, "subject": bad}),
        client.get("/"),
        client.get(f"/related/{story.pk}/"),
    ):
        assert ("<script>" in page.text, bad in texts(page, "h1, h2")) == (False, True)


@pytest.mark.parametrize(
    ("given", "message"),
    [
        ({"q": "a " * 500}, "too long"),
        ({"q": " ".join(f"w{n}" for n in range(70))}, "too long"),
        ({"q": "fire", "page": 101}, "first 1000 results"),
        ({"q": "fire", "since": "yesterday"}, "From: Enter a valid date"),
        ({"since": "2026-03-09", "until": "2026-03-01"}, "before the first day"),
        ({"until": "9999-12-31"}, "four digits"),
        ({"event": 99}, "no such event"),
    ],
)
def test_a_search_that_cannot_be_made_says_why(client, given, message):
    page = client.get("/search/", given)
    assert (page.status_code, message in texts(page, ".error")[0], Search.objects.count()) == (400, True, 0)


_pieces = st.sampled_from([*'"“” \0*:-+1é地震\u0301ﷺ', "fire", "fier", "docks", "the", "c++", "x" * 300, "9" * 30])
_texts = st.lists(_pieces, max_size=6).map("".join) | st.text(max_size=12)


@settings(max_examples=120, derandomize=True, deadline=None, suppress_health_check=list(HealthCheck))
@given(_texts, st.dictionaries(st.sampled_from(list(SearchForm.base_fields)), _texts, max_size=1))
def test_no_search_is_a_server_error_or_costs_the_index(client, fire, query, others):
    client.get("/suggest/")
    folder = State.load().folder
    assert client.get("/search/", {"q": query} | others).status_code in (200, 302, 400)
    assert client.get("/suggest/", {"q": query}).status_code == 200
    assert State.load().folder == folder


def test_a_served_process_reads_only_the_results_and_sees_a_new_event_at_its_next_upkeep(
    client, fire, monkeypatch, django_assert_num_queries
):
    monkeypatch.setattr(rules, "_kept", None)
    monkeypatch.setattr(choices, "_kept", None)
    index = current()
    monkeypatch.setattr("portal.search.finding.current", lambda: index)
    rules.keep_rules()
    choices.keep_choices()
    Event.objects.create(name="The docks affair", query="docks", starts=fire.published)
    with django_assert_num_queries(3):  # the results, the reader's last search, and storing this one
        assert "The docks affair" not in client.get("/search/?q=fire").text
    choices.keep_choices()
    assert "The docks affair" in client.get("/search/?q=fire").text
