from datetime import timedelta

import pytest
from django.utils import timezone

from portal.activity.drops import tally
from portal.activity.models import Click, Reason
from portal.base.models import Site
from tests.portal.factories import clicks
from tests.portal.reader.pages import texts


def notices(client, **meta):
    return texts(client.get("/setup/", **meta), ".notice b")


def ago(**span):
    return timezone.now() - timedelta(**span)


def test_an_empty_site_is_told_what_to_do(admin_client):
    assert notices(admin_client) == ["Nothing has arrived yet."]
    assert texts(admin_client.get("/setup/"), "#tag") == ['<script async src="http://testserver/tracker.js"></script>']


def test_only_an_admin_names_the_site_and_a_bad_host_is_explained(admin_client, editor_client):
    form = {"hosts": "https://news.example/", "search_parameters": "q"}
    assert "as a host name alone" in admin_client.post("/setup/", form).text
    assert editor_client.post("/setup/", form | {"hosts": "mine.example"}).status_code == 403
    admin_client.post("/setup/", form | {"hosts": "news.example"})
    assert Site.load().hosts == "news.example"


def test_events_and_drops_are_shown_but_no_reader_or_query(editor_client, fire):
    clicks(fire, "my secret", 3, ago(minutes=1), username="ines")
    tally(Reason.CRAWLER, 50)
    tally(Reason.FOREIGN_HOST, 2)
    page = editor_client.get("/setup/")
    assert texts(page, ".notice b") == ["Events are arriving."]
    assert texts(page, ".figures dd") == ["0", "3", "0"]
    assert texts(page, ".rows b") == ["Not one of your hosts", "Crawler"]
    assert [shown in page.text for shown in (fire.title, "own hosts", "my secret", "ines")] == [
        True,
        True,
        False,
        False,
    ]


@pytest.mark.parametrize(
    ("earlier", "readers", "stopped"),
    [
        ({"hours": 24, "minutes": 30}, 30, True),
        ({"hours": 28}, 30, False),
        ({"minutes": 70}, 30, True),
        ({"minutes": 70}, 3, False),
    ],
)
def test_an_hours_silence_is_a_stop_only_where_readers_were_to_be_expected(
    editor_client, fire, earlier, readers, stopped
):
    clicks(fire, "", readers, ago(**earlier))
    clicks(fire, "", 1, ago(hours=1))
    if "hours" in earlier:
        clicks(fire, "", 1, ago(days=3))
    assert notices(editor_client) == ["Traffic has stopped." if stopped else "Events are arriving."]


def test_an_unconfigured_proxy_is_noticed_and_its_readers_stay_apart(client, editor_client, fire, settings):
    warning = "Your readers all seem to come from one network."
    assert warning in notices(editor_client, HTTP_X_FORWARDED_FOR="93.184.216.34")
    settings.READER_RATE = 3
    for proxies, networks in ((0, 1), (1, 6)):
        settings.PROXIES = proxies
        Click.objects.all().delete()
        for n in range(6):
            client.get(f"/go/{fire.pk}/", HTTP_X_FORWARDED_FOR=f"93.184.{n}.1")
        assert [Click.objects.values(key).distinct().count() for key in ("reader", "network")] == [6, networks]
        assert (warning in notices(editor_client)) == (not proxies)
