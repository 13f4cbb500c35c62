from datetime import timedelta

import pytest
from django.test import RequestFactory
from django.utils import timezone

from portal.activity.models import Channel, Click, Search
from portal.articles.models import Article
from portal.base.models import Site
from portal.reader.shortcut import ahead_of
from tests.portal.factories import article
from tests.portal.reader.pages import drops, links

PUBLIC = "93.184.216.34"


def test_three_results_opened_in_tabs_are_three_clicks_with_the_query(client):
    for n in range(3):
        article(f"Harbour fire, part {n}")
    opened = [client.get(link) for link in links(client.get("/search/", {"q": "Harbour  fire"}))]
    search = Search.objects.get()
    assert (search.query, search.results) == ("Harbour fire", 3)
    for position, (answer, click) in enumerate(zip(opened, Click.objects.order_by("pk"), strict=True), 1):
        assert (answer.status_code, answer["Location"], answer["Groundswell-Click"]) == (
            302,
            click.article.url,
            "stored",
        )
        assert (click.query, click.position, click.search, click.reader) == (
            search.query,
            position,
            search,
            search.reader,
        )
        assert (click.channel, click.username) == (Channel.SITE_SEARCH, "")
    assert not client.cookies


def test_a_signed_in_reader_is_logged_by_name_and_keeps_a_key_wherever_they_are(reader_client, fire):
    for address in (PUBLIC, "93.184.1.1"):
        reader_client.get(f"/go/{fire.pk}/", REMOTE_ADDR=address)
    assert [name for name, _ in Click.objects.values_list("username", "reader").distinct()] == ["reader"]


def test_the_second_page_is_the_same_search(client):
    for n in range(12):
        article(f"Harbour fire, part {n}")
    client.get("/search/", {"q": "fire"})
    Search.objects.update(time=timezone.now() - timedelta(minutes=1))
    client.get(links(client.get("/search/", {"q": "fire", "page": 2}))[1])
    assert Click.objects.values_list("position", "search").get() == (12, Search.objects.get().pk)


def test_typing_is_one_search_unless_a_click_or_a_pause_came_between(client, fire):
    for typed in ("har", "harbo", "Harbour fire", "harbour fire"):
        page = client.get("/search/", {"q": typed})
    assert [search.query for search in Search.objects.all()] == ["Harbour fire"]
    client.get(links(page)[0])
    client.get("/search/", {"q": "harbour fire docks"})
    Search.objects.update(time=timezone.now() - timedelta(seconds=6))
    client.get("/search/", {"q": "harbour fire docks closed"})
    assert Search.objects.count() == 3


@pytest.mark.parametrize(
    ("method", "headers", "reason"),
    [
        ("head", {}, "head"),
        ("get", {"Sec-Purpose": "prefetch;prerender"}, "prefetch"),
        ("get", {"Purpose": "prefetch"}, "prefetch"),
        ("get", {"User-Agent": "Mozilla/5.0 (compatible; Googlebot/2.1)"}, "crawler"),
        ("get", {"User-Agent": "Slackbot-LinkExpanding 1.0"}, "preview"),
        ("get", {"Sec-GPC": "1"}, "privacy_signal"),
    ],
)
def test_what_is_not_a_reading_is_served_and_tallied(client, fire, method, headers, reason):
    assert getattr(client, method)(f"/go/{fire.pk}/?q=fire", headers=headers)["Location"] == fire.url
    assert getattr(client, method)("/search/?q=fire", headers=headers).status_code == 200
    assert (Click.objects.count(), Search.objects.count(), drops()) == (0, 0, {reason: 2})


def test_the_newsroom_does_not_measure_itself(client, editor_client, admin_client, fire):
    Site(staff_networks="93.184.216.0/24").save()
    for visitor, address in ((editor_client, "127.0.0.1"), (admin_client, "127.0.0.1"), (client, PUBLIC)):
        assert visitor.get(f"/go/{fire.pk}/", REMOTE_ADDR=address)["Location"] == fire.url
    assert (Click.objects.count(), drops()) == (0, {"staff": 2, "staff_network": 1})


@pytest.mark.parametrize("method", ["get", "head"])
@pytest.mark.parametrize(
    "change", [{"visibility": "withdrawn"}, {"visibility": "monitor"}, {"title": ""}, {"kind": "home"}]
)
def test_the_redirect_goes_only_to_public_articles(client, fire, change, method):
    Article.objects.update(**change)
    for pk in (fire.pk, fire.pk + 1, 10**30):
        assert getattr(client, method)(f"/go/{pk}/?url=https://elsewhere.example/").status_code == 404
    assert not Click.objects.exists()


def test_odd_parameters_do_not_cost_the_click(client):
    story = article("Zürich", url="https://news.example/zürich see")
    answer = client.get(f"/go/{story.pk}/?q=a%00%ff{'b' * 3000}&p=99999999999&s=²", HTTP_REFERER="http://[")
    assert answer["Location"] == "https://news.example/z%C3%BCrich%20see"
    click = Click.objects.get()
    assert (len(click.query), click.position, click.search_id, click.referrer) == (500, None, None, "")


def test_trending_clicks_keep_their_channel_and_referrers_lose_their_parameters(client, fire):
    client.get(f"/go/{fire.pk}/?via=trending&q=x", HTTP_REFERER="https://me:secret@a.example/b?token=1#c")
    assert Click.objects.values_list("channel", "query", "referrer").get() == (
        Channel.TRENDING,
        "",
        "https://a.example/b",
    )


def test_a_flood_is_throttled_by_address_and_still_reaches_the_article(client, fire, settings):
    settings.READER_RATE = 2
    for n in range(3):
        own = {
            "REMOTE_ADDR": PUBLIC,
            "HTTP_USER_AGENT": f"Mozilla/5.0 Firefox/{n}",
            "HTTP_X_FORWARDED_FOR": f"9.9.9.{n}",
        }
        assert client.get(f"/go/{fire.pk}/", **own)["Location"] == fire.url
        page = client.get("/search/?q=fire", **own)
    assert (page.status_code, page["Retry-After"], drops()) == (429, "60", {"throttled": 2})
    assert len({click.network for click in Click.objects.all()}) == 1
    assert client.get("/search/?q=fire", REMOTE_ADDR="93.184.216.35").status_code == 200


def test_the_short_cut_answers_as_the_view_does_and_leaves_the_rest_to_django(client, fire):
    def ask(path, **meta):
        answered = []
        application = ahead_of(lambda environ, start: answered.append("django"))
        application(RequestFactory(**client.defaults).get(path, **meta).environ, lambda *head: answered.append(head))
        return answered[0]

    path = f"/go/{fire.pk}/?q=fire&p=2"
    (status, headers), by_view = ask(path), client.get(path)
    assert (status, dict(headers).items() <= by_view.headers.items()) == ("302 Found", True)
    assert Click.objects.count() == 2
    assert Click.objects.values("reader", "network", "query", "position", "channel").distinct().count() == 1
    assert {ask(path, HTTP_COOKIE="sessionid=x"), ask("/go/0/"), ask("/search/")} == {"django"}
