"""The whole search page over HTTP, one request at a time, against Django's PostgreSQL full-text search.

Half of the searches are the week's names, which few articles have. Half are one to three words of a headline, some of
which a tenth of the archive has. No timed search was made before.
"""

import random
from collections.abc import Iterator
from functools import partial

import httpx
import numpy as np
from django.db import connection

from benchmarks.harness import Bench, Row, timed
from benchmarks.speed._gunicorn import Gunicorn
from detection.text.analyser import analyser_for
from portal.articles.models import Article

SEARCHES, WARM_UP = 200, 50  # of each half
STORED_VECTORS = """
SET maintenance_work_mem = '1GB';
CREATE TABLE stock_searchable AS SELECT id, title, text, published, setweight(to_tsvector('english', title), 'A')
    || to_tsvector('english', text) || to_tsvector('english', keywords) AS vector FROM articles_article;
ALTER TABLE stock_searchable ADD PRIMARY KEY (id);
CREATE INDEX ON stock_searchable USING gin (vector)
"""


def measure(bench: Bench) -> Iterator[Row]:
    bench.fill("articles")
    with connection.cursor() as cursor:
        cursor.execute(STORED_VECTORS)
        cursor.execute("VACUUM ANALYZE stock_searchable")
    bench.site.run("update_index")
    bench.site.env["GROUNDSWELL_READER_RATE"] = "0"
    bench.site.serve()
    count = WARM_UP + SEARCHES
    names = list(dict.fromkeys(bench.news.queries(20 * count)))[:count]
    queries = [query for pair in zip(names, _from_headlines(count), strict=True) for query in pair]
    with Gunicorn(bench.site) as stock, bench.site.client() as client:
        sides = (bench.site.url, stock.url)
        spans = np.array([[timed(partial(_search, client, url, query)) for url in sides] for query in queries])
    spans = spans[2 * WARM_UP :]
    medians, of_names = np.median(spans, axis=0) * 1000, np.percentile(spans[::2], 95, axis=0) * 1000
    note = "Medians {:.1f} and {:.1f} ms. On rare names alone, p95 {:.1f} and {:.1f} ms".format(*medians, *of_names)
    ours, theirs = np.percentile(spans, 95, axis=0)
    yield Row("Search page, p95", "Django's PostgreSQL full-text search", ours, theirs, 20, note=note)


def _from_headlines(count: int) -> list[str]:
    rng, analyser = random.Random(0), analyser_for("english")
    queries: dict[str, None] = {}
    for title in Article.objects.order_by("pk").values_list("title", flat=True)[: 2 * count]:
        words = [word.text for word in analyser.words(title) if word.term]
        queries[" ".join(rng.sample(words, rng.randint(1, 3)))] = None
    return list(queries)[:count]


def _search(client: httpx.Client, url: str, query: str) -> None:
    client.get(f"{url}/search/", params={"q": query}).raise_for_status()
