from datetime import date, timedelta

import pytest
from django.utils import timezone

from portal.activity.agents import robot_reason
from portal.activity.channels import Channels
from portal.activity.drops import FIXES, tally
from portal.activity.keys import READERS, DayKeys, delete_old_salts, hasher
from portal.activity.models import Channel, Drop, Reason, Secret
from portal.activity.networks import client_address, is_staff_address
from portal.base.models import Site

DAY = date(2026, 3, 9)


def test_a_reader_keeps_one_key_for_a_day_and_no_longer():
    today, again, next_day = DayKeys(DAY), DayKeys(DAY), DayKeys(DAY + timedelta(days=1))
    key = today.reader("192.0.2.1", "Firefox")
    assert key == again.reader("192.0.2.1", "Firefox")
    assert key not in (next_day.reader("192.0.2.1", "Firefox"), today.reader("192.0.2.1", "Safari"))


def test_neighbours_share_a_network():
    network = DayKeys(DAY).network
    assert network("192.0.2.1") == network("::ffff:192.0.2.200") != network("198.51.100.1")
    assert network("2001:db8:1:2::1") == network("2001:db8:1:ffff::9") != network("2001:db8:2::1")
    assert network("-") == 0


def test_salts_go_when_their_day_ends_and_lasting_keys_stay(monkeypatch):
    DayKeys(timezone.localdate())
    hasher(READERS)
    delete_old_salts()
    assert Secret.objects.count() == 2
    midnight = timezone.localtime().replace(hour=0, minute=0, second=0, microsecond=0) + timedelta(days=1)
    monkeypatch.setattr(timezone, "now", lambda: midnight)
    delete_old_salts()
    assert [secret.name for secret in Secret.objects.all()] == [READERS]


@pytest.mark.parametrize(
    ("proxies", "forwarded", "expected"),
    [
        (0, "192.0.2.1", "10.0.0.1"),
        (1, "203.0.113.9, 192.0.2.1", "192.0.2.1"),
        (2, "203.0.113.9, 192.0.2.1:4711, 10.0.0.2", "192.0.2.1"),
        (1, "[2001:db8::1]:443", "2001:db8::1"),
        (1, "", "10.0.0.1"),
        (1, "unknown", ""),
    ],
)
def test_proxy_headers_are_believed_only_as_far_as_configured(settings, proxies, forwarded, expected):
    settings.PROXIES = proxies
    assert client_address({"REMOTE_ADDR": "10.0.0.1", "HTTP_X_FORWARDED_FOR": forwarded}) == expected


def test_staff_networks():
    listed = "192.0.2.0/24\n2001:db8::/32"
    found = [is_staff_address(address, listed) for address in ("192.0.2.7", "2001:db8::1", "198.51.100.1", "")]
    assert found == [True, True, False, False]


@pytest.mark.parametrize(
    ("url", "referrer", "expected"),
    [
        ("/a", "https://www.news.example/find?Q=harbour+fire", (Channel.SITE_SEARCH, "harbour fire")),
        ("/a?utm_source=x", "https://news.example/", (Channel.INTERNAL, "")),
        ("https://other.example/a", "https://other.example/", (Channel.INTERNAL, "")),
        ("/a", "https://www.google.co.uk/search?q=%E5%9C%B0%E9%9C%87", (Channel.SEARCH_ENGINE, "地震")),
        ("/a", "https://www.google.com/url?q=https://news.example/a", (Channel.SEARCH_ENGINE, "")),
        ("/a", "https://mail.google.com/", (Channel.REFERRAL, "")),
        ("/a?fbclid=1", "https://l.facebook.com/", (Channel.SOCIAL, "")),
        ("/a?utm_campaign=morning", "https://t.co/x", (Channel.CAMPAIGN, "")),
        ("/a", "https://netflix.com/?q=x", (Channel.REFERRAL, "")),
        ("/a", "-", (Channel.DIRECT, "")),
        ("/a", "http://[broken", (Channel.DIRECT, "")),
    ],
)
def test_channels(url, referrer, expected):
    assert Channels(Site(hosts="news.example")).arrival(url, referrer) == expected


def test_robots_are_told_from_browsers():
    assert robot_reason("Mozilla/5.0 (compatible; Googlebot/2.1; +http://www.google.com/bot.html)") == Reason.CRAWLER
    assert robot_reason("Slackbot-LinkExpanding 1.0 (+https://api.slack.com/robots)") == Reason.PREVIEW
    assert robot_reason("Mozilla/5.0 (X11; Linux x86_64; rv:140.0) Gecko/20100101 Firefox/140.0") is None


def test_drops_add_up_and_each_reason_has_a_fix():
    tally(Reason.CRAWLER)
    tally(Reason.CRAWLER, 4)
    assert Drop.objects.get(reason=Reason.CRAWLER).count == 5
    assert set(FIXES) == set(Reason)
