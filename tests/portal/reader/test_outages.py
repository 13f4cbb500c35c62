"""A database that refuses. tests/system kills the real servers."""

from contextlib import contextmanager

import pytest
from django.db import OperationalError, connection

from portal.activity import rules
from portal.activity.drops import save_tally
from portal.activity.models import Click
from portal.search.follower import follow
from tests.portal.reader.pages import drops, headlines


@contextmanager
def refusing(opening):
    def refuse(execute, sql, *others):
        if sql.startswith(opening):
            raise OperationalError("database or disk is full")
        return execute(sql, *others)

    with connection.execute_wrapper(refuse):
        yield


@pytest.mark.parametrize("visitor", ["client", "reader_client"])
def test_with_no_database_the_reader_reaches_the_article_and_the_loss_is_counted_later(request, visitor, fire):
    client = request.getfixturevalue(visitor)
    follow()
    with refusing(""):
        answer = client.get(f"/go/{fire.pk}/?q=fire")
    save_tally()
    assert (answer["Location"], answer["Groundswell-Click"]) == (fire.url, "not_stored")
    assert (Click.objects.count(), drops()) == (0, {"not_stored": 1})


def test_with_a_full_disk_readers_still_search(client, fire):
    with refusing("INSERT"):
        assert headlines(client.get("/search/?q=fire")) == [fire.title]
    save_tally()
    assert drops() == {"not_stored": 1}


def test_a_click_in_a_served_process_is_one_statement(client, fire, monkeypatch, django_assert_num_queries):
    monkeypatch.setattr(rules, "_kept", None)
    rules.keep_rules()
    client.get(f"/go/{fire.pk}/")
    with django_assert_num_queries(1):
        assert client.get(f"/go/{fire.pk}/")["Groundswell-Click"] == "stored"


@pytest.mark.django_db(transaction=True)
def test_a_connection_that_the_server_closed_costs_no_click(client, fire):
    if connection.vendor != "postgresql":
        pytest.skip("SQLite has no server")
    with pytest.raises(OperationalError), connection.cursor() as cursor:
        cursor.execute("SELECT pg_terminate_backend(pg_backend_pid())")
    assert (client.get(f"/go/{fire.pk}/")["Groundswell-Click"], Click.objects.count()) == ("stored", 1)
