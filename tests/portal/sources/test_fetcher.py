import gzip
import time
import tracemalloc

import pytest
from django.utils.http import http_date

from portal.intake.connections import is_public
from portal.intake.fetcher import Disallowed, Fetcher, FetchError


def get(url, seconds=5, **options):
    with Fetcher(seconds) as fetcher:
        return fetcher.get(url, **options)


PRIVATE = """127.0.0.1 10.1.2.3 172.16.0.1 192.168.1.1 169.254.1.1 100.64.0.1 0.0.0.0 224.0.0.1 240.0.0.1 ::1 :: fe80::1
fd00::1 fec0::1 ff0e::1 ::ffff:10.0.0.1 ::10.0.0.1 64:ff9b::a00:1 2002:a00:1::"""


@pytest.mark.parametrize("address", PRIVATE.split())
def test_private_ranges_are_not_public(address):
    assert not is_public(address)


@pytest.mark.parametrize("address", ["93.184.216.34", "2a00:1450::1", "::ffff:93.184.216.34", "64:ff9b::5db8:d822"])
def test_public_addresses(address):
    assert is_public(address)


def test_a_private_address_is_refused_before_anything_is_sent(closed_web):
    with pytest.raises(FetchError, match="private hosts"):
        get(closed_web.serve("/feed", "secret"))
    assert closed_web.requests == []


def test_a_redirect_cannot_leave_the_allowed_host_for_a_private_one(web):
    under_another_name = web.serve("/secret", "secret").replace("127.0.0.1", "localhost")
    with pytest.raises(FetchError, match="private"):
        get(web.serve("/feed", status=302, Location=under_another_name))
    assert web.hits("/secret") == []


@pytest.mark.parametrize("url", ["javascript:alert(1)", "file:///feed.xml", "", "http://", "http://[", "/feed"])
def test_only_web_addresses_are_fetched(url):
    with pytest.raises(FetchError, match="not an http"):
        get(url)


def test_redirects_are_followed_up_to_a_limit(web):
    web.serve("/new/page", "café".encode("latin-1"), Content_Type="text/html; charset=iso-8859-1")
    answer = get(web.serve("/old", status=301, Location="new/page#top"))
    assert (answer.url, answer.text, answer.media_type) == (web.url + "/new/page", "café", "text/html")
    with pytest.raises(FetchError, match="more than 5 times"):
        get(web.serve("/loop", status=302, Location="/loop"))


def test_the_size_limit_applies_to_unpacked_data_and_bounds_memory(web):
    assert get(web.serve("/small", gzip.compress(b"x" * 900_000), Content_Encoding="gzip")).body == b"x" * 900_000
    url = web.serve("/large", gzip.compress(bytes(60 * 2**20), 6), Content_Encoding="gzip")
    tracemalloc.start()
    with pytest.raises(FetchError, match="limit of 1 MiB"):
        get(url, limit=2**20)
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    assert peak < 8 * 2**20


@pytest.mark.parametrize("opening", [b"HTTP/1.1 200 OK\r\nX-Slow: ", b"HTTP/1.1 200 OK\r\n\r\n"], ids=["head", "body"])
def test_a_server_that_drips_is_cut_off_at_the_deadline(web, opening):
    def drip(handler):
        handler.wfile.write(opening)
        for _ in range(100):
            handler.wfile.write(b"x")
            time.sleep(0.05)

    web.pages["/slow"] = drip
    with pytest.raises(FetchError, match=r"within 0\.3 seconds"):
        get(web.url + "/slow", seconds=0.3, robots=False)


def test_robots_txt_is_read_once_and_governs_redirects_too(web):
    web.serve("/robots.txt", "User-agent: *\nAllow: /\n\nUser-agent: Groundswell\nDisallow: /private")
    assert get(web.serve("/open", "hello")).body == b"hello"
    with pytest.raises(Disallowed):
        get(web.serve("/door", status=302, Location="/private/page"))
    assert (len(web.hits("/robots.txt")), web.hits("/private/page")) == (1, [])


def test_nothing_is_fetched_while_robots_txt_fails(web):
    web.serve("/robots.txt", status=503, Retry_After="120")
    with pytest.raises(FetchError, match="503") as failure:
        get(web.serve("/page"))
    assert (failure.value.retry_after, web.hits("/page")) == (120, [])


def test_crawl_delay_spaces_requests(web):
    web.serve("/robots.txt", "User-agent: *\nCrawl-delay: 0.2")
    started = time.monotonic()
    with Fetcher() as fetcher:
        for _ in range(3):
            fetcher.get(web.serve("/page"))
    assert time.monotonic() - started >= 0.4


def test_retry_after_may_be_a_date(web):
    answer = get(web.serve("/busy", status=429, Retry_After=http_date(time.time() + 600)))
    assert answer.retry_after == pytest.approx(600, abs=30)
