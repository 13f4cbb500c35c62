"""Reading pages as an editor does."""

import csv
from io import StringIO

from selectolax.lexbor import LexborHTMLParser

from tests.portal.factories import NOON, command

AT_NOON = "at=2026-03-09T12:00Z"


def mine(moment=NOON, *options):
    command("mine", "--as-of", moment.isoformat(), *options)


def read(client, path):
    response = client.get(path, follow=True)
    assert response.status_code == 200
    return LexborHTMLParser(response.text).css_first("main")


def texts(node, selector):
    return [" ".join(found.text().split()) for found in node.css(selector)]


def table(client, path):
    response = client.get(path)
    assert response["Content-Type"] == "text/csv; charset=utf-8"
    return list(csv.DictReader(StringIO(response.content.decode("utf-8-sig"))))
