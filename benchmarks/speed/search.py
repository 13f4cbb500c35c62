"""The whole search page over HTTP, one request at a time, against Django's PostgreSQL full-text search.

The searches are in equal parts the week's names, one to three words of a headline, and one common word. The last kind
makes up for the made-up headlines, whose words are rarer than real ones: of searches for one to three words of a
Wikinews headline, one in twenty matches a tenth of the articles' first 60 words. No timed search was made before.
"""

import random
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from functools import partial
from itertools import chain

import httpx
import numpy as np
from django.db import connection

from benchmarks.harness import Bench, Row, timed
from benchmarks.harness.news import News
from benchmarks.speed._gunicorn import Gunicorn
from detection.text.analyser import analyser_for
from portal.articles.models import Article
from portal.search.finding import Asked, search

SEARCHES, WARM_UP = 130, 30  # of each kind
COMMON = 1000  # words
STORED_VECTORS = """
SET maintenance_work_mem = '1GB';
CREATE TABLE stock_searchable AS SELECT id, title, text, published, setweight(to_tsvector('english', title), 'A')
    || to_tsvector('english', text) || to_tsvector('english', keywords) AS vector FROM articles_article;
ALTER TABLE stock_searchable ADD PRIMARY KEY (id);
CREATE INDEX ON stock_searchable USING gin (vector)
"""


def measure(bench: Bench) -> Iterator[Row]:
    bench.fill("articles")
    with ThreadPoolExecutor(1) as beside, connection.cursor() as cursor:
        indexing = beside.submit(bench.index)
        cursor.execute(STORED_VECTORS)
        cursor.execute("VACUUM ANALYZE stock_searchable")
        cursor.execute("CHECKPOINT")
    indexing.result()
    bench.site.env["GROUNDSWELL_READER_RATE"] = "0"
    bench.site.serve()
    count = WARM_UP + SEARCHES
    names = list(dict.fromkeys(bench.news.queries(20 * count)))[:count]
    kinds = names, _from_headlines(count), _common_words(bench.news, count)
    queries = list(chain(*zip(*kinds, strict=True)))
    with Gunicorn(bench.site) as stock, bench.site.client() as client:
        sides = (bench.site.url, stock.url)
        spans = np.array([[timed(partial(_search, client, url, query)) for url in sides] for query in queries])
    spans, queries = spans[3 * WARM_UP :], queries[3 * WARM_UP :]
    broad = np.percentile([search(Asked(query)).found for query in queries], 95) / bench.size.articles
    medians, of_names = np.median(spans, axis=0) * 1000, np.percentile(spans[::3], 95, axis=0) * 1000
    note = "medians {:.1f} against {:.1f} ms; on rare names, p95 {:.1f} against {:.1f} ms".format(*medians, *of_names)
    ours, theirs = np.percentile(spans, 95, axis=0)
    work = f"Search page, p95, {bench.size.articles:,} articles"
    baseline = f"Django's PostgreSQL full-text search, where one search in 20 matches {broad:.0%} of the articles"
    yield Row(work, baseline, ours, theirs, 20, note=note)


def _common_words(news: News, count: int) -> list[str]:
    """Each is drawn by how often it is used."""
    words = [word for word in news.vocabulary[:COMMON] if analyser_for("english").term(word)]
    uses = 1 / np.arange(COMMON - len(words) + 1, COMMON + 1)
    rng = np.random.default_rng(0)
    return rng.permutation(rng.choice(words, count, replace=False, p=uses / uses.sum())).tolist()


def _from_headlines(count: int) -> list[str]:
    rng, analyser = random.Random(0), analyser_for("english")
    queries: dict[str, None] = {}
    for title in Article.objects.order_by("pk").values_list("title", flat=True)[: 2 * count]:
        words = [word.text for word in analyser.words(title) if word.term]
        queries[" ".join(rng.sample(words, rng.randint(1, 3)))] = None
    return list(queries)[:count]


def _search(client: httpx.Client, url: str, query: str) -> None:
    client.get(f"{url}/search/", params={"q": query}).raise_for_status()
