import json
from datetime import timedelta
from urllib.parse import parse_qs, urlsplit

import pytest
from django.utils import timezone

from portal.articles.models import Post, Source
from portal.intake import mastodon
from portal.intake.fetcher import Fetcher, FetchError

PATH = "/api/v1/timelines/tag/harbour"


class Server(dict):
    """The hashtag timeline as Mastodon documents it, standing in for a `Web`'s pages."""

    def __init__(self):
        self.statuses, self.asked, self.allowance, self.reply = {}, [], 300, None

    def post(self, count=1, minutes_ago=1, number=None, **fields):
        for _ in range(count):
            key = number or max(self.statuses, default=0) + 10
            self.statuses[key] = {
                "id": str(key),
                "uri": f"https://social.example/users/ada/statuses/{key}",
                "url": f"https://social.example/@ada/{key}",
                "created_at": (timezone.now() - timedelta(minutes=minutes_ago)).strftime("%Y-%m-%dT%H:%M:%S.000Z"),
                "content": f"<p>Post {key}</p>",
                "spoiler_text": "",
                "reblog": None,
                "favourites_count": 0,
                "reblogs_count": 0,
                "replies_count": 0,
                "account": {"acct": "ada@social.example", "followers_count": 120},
            } | fields
        return self.statuses[key]

    def get(self, address, missing):
        if urlsplit(address).path != PATH:
            return missing
        query = {name: values[0] for name, values in parse_qs(urlsplit(address).query).items()}
        self.asked.append(query)
        self.allowance -= 1
        reset = (timezone.now() + timedelta(seconds=200)).strftime("%Y-%m-%dT%H:%M:%S.%fZ")
        headers = {"X-RateLimit-Remaining": max(self.allowance, 0), "X-RateLimit-Reset": reset}
        if self.allowance < 0:
            return 429, headers, b'{"error": "Too many requests"}'
        limit = min(int(query.get("limit", 20)), 40)
        keys = [n for n in sorted(self.statuses) if int(query.get("min_id", 0)) < n < int(query.get("max_id", 10**9))]
        page = keys[:limit] if "min_id" in query else keys[-limit:]
        return self.reply or (200, headers, json.dumps([self.statuses[key] for key in reversed(page)]).encode())


@pytest.fixture
def server(web):
    web.pages = Server()
    return web.pages


@pytest.fixture
def source(web):
    return Source.objects.create(name="Harbour", kind="mastodon", address=f"{web.url}/tags/harbour")


def poll(source):
    with Fetcher() as fetcher:
        return mastodon.poll_timeline(source, fetcher)


def test_a_status_becomes_a_post(server, source):
    tag = '<a href="https://social.example/tags/harbour" class="mention hashtag">#<span>harbour</span></a>'
    counts = {"favourites_count": 4, "reblogs_count": 3, "replies_count": 2}
    server.post(content=f"<p>Smoke &amp; sirens<br>at the {tag}</p><p>Stay in</p>", spoiler_text="Fire", **counts)
    poll(source)
    post = source.posts.get()
    assert " ".join(post.text.split()) == "Fire Smoke & sirens at the #harbour Stay in"
    assert (post.likes, post.reposts, post.comments, post.followers) == (4, 3, 2, 120)
    assert (post.author, post.url) == ("ada@social.example", "https://social.example/@ada/10")


def test_the_first_poll_pages_back_a_day_and_later_ones_miss_nothing(server, source):
    server.post(200, minutes_ago=3000)
    server.post(70)
    assert poll(source).added == 80
    server.post(130)
    assert poll(source).added == 130
    assert poll(source).added == 0


def test_a_flood_is_read_over_several_polls(server, source, monkeypatch):
    monkeypatch.setattr(mastodon, "MOST_PAGES", 2)
    server.post()
    poll(source)
    server.post(100)
    assert [poll(source).added for _ in range(3)] == [80, 20, 0]


def test_an_empty_timeline_is_no_failure(server, source):
    assert poll(source).kept == 0
    server.post(3)
    assert poll(source).added == 3


def test_an_hour_on_a_post_gets_its_likes_and_a_late_one_is_found(server, source):
    server.post(minutes_ago=200)
    liked = server.post(minutes_ago=90)
    server.post()
    poll(source)
    liked["favourites_count"] = 50
    server.post(minutes_ago=100, number=15)
    report = poll(source)
    assert (report.added, report.updated) == (1, 1)
    assert Post.objects.get(text="Post 20").likes == 50
    assert poll(source).kept == 0


def test_no_request_is_made_once_the_allowance_is_used_up(server, source):
    server.post()
    poll(source)
    server.post(100)
    server.asked, server.allowance = [], 1
    assert (poll(source).added, poll(source).added, len(server.asked)) == (40, 0, 1)
    source.memory["resume"] -= 201
    server.allowance = 300
    assert poll(source).added == 60


def test_a_refusal_says_how_long_to_wait(server, source):
    server.allowance = 0
    with pytest.raises(FetchError, match="rate limit") as refusal:
        poll(source)
    assert 100 < refusal.value.retry_after <= 200


@pytest.mark.parametrize(
    ("status", "body", "message"),
    [
        (401, b'{"error": "The access token is invalid"}', "only to its members"),
        (404, b'{"error": "Record not found"}', "does not know this hashtag"),
        (503, b"", "503"),
        (200, b"<html>", "not a Mastodon timeline"),
        (200, b"[1]", "not a Mastodon timeline"),
    ],
)
def test_a_failure_names_its_cause(server, source, status, body, message):
    server.reply = status, {}, body
    with pytest.raises(FetchError, match=message):
        poll(source)


def test_a_faulty_status_costs_only_itself(server, source):
    for fault in ({"created_at": "soon"}, {"account": None}, {"content": ""}, {"url": "javascript:alert(1)"}):
        server.post(**fault)
    server.post(url=None, minutes_ago=-600)
    report = poll(source)
    assert (report.added, report.rejected) == (1, 4)
    assert Post.objects.get().time <= timezone.now()


def test_two_timelines_store_one_status_once(server, source):
    server.post(3)
    poll(source)
    twin = Source.objects.create(name="Local", kind="mastodon", address=f"{source.address}?local=true")
    assert poll(twin).unchanged == 3
    assert server.asked[-1]["local"] == "true"


@pytest.mark.parametrize("path", ["/tags/harbour/", "/tags/#harbour", "/tags/harbour.rss", "/deck/tags/harbour", PATH])
def test_a_hashtag_may_be_given_as_people_copy_it(path):
    assert mastodon.timeline_address(f" https://social.example{path} ") == f"https://social.example{PATH}"


@pytest.mark.parametrize("address", ["#harbour", "https://social.example", "https://social.example/@ada"])
def test_another_address_is_refused_with_an_example(address):
    with pytest.raises(ValueError, match="such as"):
        mastodon.timeline_address(address)
