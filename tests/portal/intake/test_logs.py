"""Access logs and UBI files."""

import gzip
import json

from portal.activity.models import Channel, Click, Drop, Search, Secret
from portal.base.models import Site
from tests.portal.intake.samples import request
from tests.shared import shared

SITE = ("--site", "https://news.example")
TEMPLATE = ("--url-template", "https://news.example/{id}")


def test_a_view_takes_its_query_and_channel_from_the_referrer(load):
    arrivals = {
        "https://news.example/search?q=harbour+fire": (Channel.SITE_SEARCH, "harbour fire"),
        r"https://news.example/?s=\xE5\x9C\xB0\xE9\x9C\x87": (Channel.SITE_SEARCH, "地震"),
        "https://news.example/": (Channel.INTERNAL, ""),
        "https://www.google.de/search?q=tram": (Channel.SEARCH_ENGINE, "tram"),
        "https://t.co/abc": (Channel.SOCIAL, ""),
        "-": (Channel.DIRECT, ""),
    }
    log = [request("/fire", referrer, second=n) for n, referrer in enumerate(arrivals)]
    load("clicks", "".join([*log, request("/fire?utm_source=letter", second=30)]), *SITE)
    found = list(Click.objects.order_by("time").values_list("channel", "query"))
    assert found == [*arrivals.values(), (Channel.CAMPAIGN, "")]


def test_a_page_of_results_is_a_search_that_its_clicks_follow(load):
    log = request("/search?q=fire") + request("/fire", "https://news.example/search?q=fire", second=9)
    load("clicks", gzip.compress(log.encode()), *SITE)
    assert Click.objects.get().search == Search.objects.get(query="fire")
    assert "203.0.113" not in str([*Click.objects.values(), *Search.objects.values()])


def test_what_no_reader_read_is_dropped_under_a_reason_and_tallied_once(load):
    Site.objects.create(staff_networks="198.51.100.0/24")
    dropped = {
        "asset": request("/site.css?v=2"),
        "error": request("/gone", status=404),
        "head": request("/fire", method="HEAD"),
        "crawler": request("/fire", agent="Mozilla/5.0 (compatible; Googlebot/2.1)"),
        "preview": request("/fire", agent="Slackbot-LinkExpanding 1.0"),
        "staff_network": request("/fire", address="198.51.100.7"),
    }
    log = "".join([request("/fire"), request("/comment", method="POST"), *dropped.values()])
    for added in (1, 0):
        result = load("clicks", log, *SITE)
        assert (result.added, result.rejected) == (added, 0)
        assert result.dropped == dict.fromkeys([*dropped, "not_a_view"], 1)
    assert dict(Drop.objects.values_list("reason", "count")) == dict.fromkeys(dropped, 1)


def test_a_log_is_recognised_after_its_salts_are_gone(load):
    load("clicks", request("/fire"), *SITE)
    assert Secret.objects.exclude(expires=None).delete()[0] == 1
    assert load("clicks", request("/fire"), *SITE).counts == (0, 0, 1, 0)


def test_a_log_that_does_not_show_its_site_asks_for_it(load):
    assert "--site" in load("clicks", request("/fire")).refusal
    load("clicks", request("/fire") + request("/site.css", "https://news.example/fire"))
    assert Click.objects.get().article.url == "https://news.example/fire"


def test_a_real_access_log_has_one_rejected_line(load):
    result = load("clicks", shared("data/access.log"))
    assert result.rejected == 1
    assert result.added + sum(result.dropped.values()) == 9_999
    assert {"asset", "error", "crawler"} <= result.dropped.keys()
    assert result.added == Click.objects.count() + Search.objects.count() > 1000
    assert load("clicks", gzip.compress(shared("data/access.log").read_bytes())).counts == (0, 0, result.added, 1)


QUERY = {"query_id": "q1", "client_id": "c1", "user_query": "harbour fire", "timestamp": "2026-03-09T08:15:00Z"}
EVENT = {
    **{"action_name": "click", "query_id": "q1", "user_id": None, "timestamp": "2026-03-09T08:15:04Z"},
    "event_attributes": {"object": {"object_id": 42}, "position": {"ordinal": 2}},
}


def ubi(*records):
    return "\n".join(map(json.dumps, records))


def test_an_event_without_a_user_and_ahead_of_its_query_is_accepted(load):
    result = load("clicks", ubi(EVENT, EVENT | {"action_name": "impression"}, QUERY), *TEMPLATE)
    assert (result.counts, result.dropped) == ((2, 0, 0, 0), {"other_event": 1})
    click = Click.objects.get(query="harbour fire", position=2, article__url="https://news.example/42")
    assert click.search == Search.objects.get(reader=click.reader)


def test_queries_may_be_in_another_file(load, write):
    load("clicks", ubi(EVENT), write(ubi(QUERY)), *TEMPLATE)
    assert Click.objects.get().query == "harbour fire"


def test_an_object_id_needs_a_template_or_an_article_that_has_it(load):
    assert "--url-template" in load("clicks", ubi(QUERY, EVENT)).errors
    load("articles", "url,title,external_id\nhttps://news.example/fire,Fire,42\n")
    assert load("clicks", ubi(QUERY, EVENT)).counts == (1, 0, 1, 0)
    assert Click.objects.get().article.title == "Fire"


def test_a_real_ubi_file_gives_its_108_clicks_each_with_its_query(load):
    first = load("clicks", shared("data/ubi.ndjson"), *TEMPLATE)
    assert (first.rejected, Click.objects.count(), Click.objects.exclude(query="").count()) == (0, 108, 108)
    assert load("clicks", shared("data/ubi.ndjson"), *TEMPLATE).added == 0
