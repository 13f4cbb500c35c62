"""Reading pages as an editor does."""

import csv
from datetime import timedelta
from io import StringIO

from selectolax.lexbor import LexborHTMLParser

from portal.activity.models import Search
from tests.portal.factories import NOON, command

AT_NOON = "at=2026-03-09T12:00Z"
HOUR = timedelta(hours=1)


def mine(moment=NOON, *options):
    command("mine", "--as-of", moment.isoformat(), *options)


def vain_searches(query, readers, time=NOON - HOUR):
    Search.objects.bulk_create(
        Search(query=query, reader=hash((query, n)), results=0, time=time + timedelta(seconds=n))
        for n in range(readers)
    )


def read(client, path, **options):
    response = client.get(path, follow=True, **options)
    assert response.status_code == 200
    return LexborHTMLParser(response.text).css_first("main")


def decide(client, action, **data):
    """What the editor is told."""
    response = client.post(f"/decide/{action}/", data, follow=True)
    assert response.status_code == 200
    return " ".join(texts(LexborHTMLParser(response.text), "#answers span"))


def texts(node, selector):
    return [" ".join(found.text().split()) for found in node.css(selector)]


def table(client, path):
    response = client.get(path)
    assert response["Content-Type"] == "text/csv; charset=utf-8"
    return list(csv.DictReader(StringIO(response.content.decode("utf-8-sig"))))
