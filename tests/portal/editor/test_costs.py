"""What a page costs as the data grows: queries, and bytes."""

import random
import string

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext

from portal.articles.models import Article, Source
from portal.mining import curation
from portal.mining.models import Finding, Topic
from tests.portal.editor.pages import AT_NOON, HOUR, mine, vain_searches
from tests.portal.factories import NOON, article, clicks

LIMIT = 200_000
PAGES = ["desk/", "topics/", "timeline/", "unmet/", "compare/", "top/", "curation/", "approvals/"]


@pytest.fixture
def grow(editor):
    draw = random.Random(1)

    def words(count):
        return " ".join("".join(draw.choices(string.ascii_lowercase, k=7)) for _ in range(count))

    def add(topics, articles):
        for _ in range(topics):
            subject, source = words(8), Source.objects.create(name=words(2))
            for n in range(articles):
                url = f"https://news.example/2026/03/09/{words(10).replace(' ', '-')}"
                made = article(
                    f"{subject} {words(3)}", NOON - (3 + n / 9) * HOUR, url=url, source=source, section=subject[:7]
                )
                clicks(made, subject[:23], 8, NOON - 2 * HOUR)
            vain_searches(words(3), 12)
        mine(NOON - HOUR, "--only", "topics")
        mine()
        for topic in Topic.objects.all():
            curation.rename(editor, topic, words(10))

    return add


def costs(client, settings):
    biggest = max(Finding.objects.exclude(topic=None), key=lambda finding: len(finding.articles)).topic_id
    found = {}
    for name in [*PAGES, "topics/{}/", "topics/{}/edit/"]:
        with CaptureQueriesContext(connection) as queries:
            response = client.get(f"/{name.format(biggest)}?{AT_NOON}&n=200")
        assert response.status_code == 200
        assets = [*settings.ASSETS.glob("static/css/*"), *settings.ASSETS.glob("static/js/*")]
        used = [path for path in assets if path.name in response.text or path.stem in ("charts", "refresh")]
        found[name] = len(queries), len(response.content) + sum(path.stat().st_size for path in used)
    return found


def test_more_data_adds_no_query_and_no_page_passes_200_kb(editor_client, grow, settings):
    grow(topics=4, articles=2)
    small = costs(editor_client, settings)
    grow(topics=60, articles=6)
    first = Finding.objects.get(run__as_of=NOON, rank=1)
    first.articles += [first.articles[0] | {"article": pk} for pk in Article.objects.values_list("pk", flat=True)]
    first.save()
    assert Topic.objects.count() > 50
    for name, (queries, weight) in costs(editor_client, settings).items():
        assert queries <= small[name][0], name
        assert weight < LIMIT, name
