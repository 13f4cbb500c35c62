"""Finding each article again from three words of its headline. With -s, pytest prints the figures."""

import random
import string

import psycopg
import pytest

from detection.text.analyser import analyser_for
from portal.articles.models import Article
from portal.search.finding import Asked, search
from portal.search.index import current
from tests.portal.factories import command
from tests.shared import shared

ANALYSER = analyser_for("english")


def misspelt(word, rng):
    """With one letter dropped, added, changed or swapped."""
    at, letter = rng.randrange(len(word)), rng.choice(string.ascii_lowercase)
    head, own, tail = word[:at], word[at], word[at + 1 :]
    slip = head + rng.choice([tail, letter + own + tail, letter + tail, tail[:1] + own + tail[1:]])
    return slip if slip and slip != word else misspelt(word, rng)


def queries(articles, english):
    rng = random.Random(0)
    for number, article in enumerate(articles):
        words = [word.text.lower() for word in ANALYSER.words(article.title) if word.term]
        drawn = rng.sample(words, min(3, len(words)))
        if english and number % 3 == 0:
            at = rng.randrange(len(drawn))
            drawn[at] = misspelt(drawn[at], rng)
        yield " ".join(drawn)


def mrr(articles, rankings):
    pairs = zip(articles, rankings, strict=True)
    return sum(1 / (found.index(one.pk) + 1) for one, found in pairs if one.pk in found) / len(articles)


def by_postgresql(url, articles, asked, english, joined_by):
    """Headlines weigh most. PostgreSQL cannot cut Chinese into words, so it is given ours."""
    language = "english" if english else "simple"
    vector = f"to_tsvector('{language}', %s)"

    def cut(text):
        return text if english else " ".join(word.text for word in ANALYSER.words(text))

    with psycopg.connect(url) as database:
        database.execute("CREATE TEMPORARY TABLE texts (id bigint, vector tsvector)")
        database.cursor().executemany(
            f"INSERT INTO texts VALUES (%s, setweight({vector}, 'A') || {vector})",
            [(one.pk, cut(one.title), cut(one.text)) for one in articles],
        )
        database.execute("CREATE INDEX ON texts USING gin (vector) WITH (fastupdate = off); ANALYZE texts")
        sql = (
            f"SELECT id FROM texts, websearch_to_tsquery('{language}', %s) query WHERE vector @@ query "
            "ORDER BY ts_rank_cd(vector, query) DESC LIMIT 10"
        )
        return [[pk for (pk,) in database.execute(sql, [joined_by.join(query.split())])] for query in asked]


@pytest.mark.parametrize(("name", "english"), [("wikinews.csv", True), ("caixin-articles.csv", False)])
def test_articles_are_found_again_more_often_than_by_postgresql(postgres, monkeypatch, name, english):
    command("import_articles", shared(f"data/{name}"))
    articles = list(Article.objects.public().order_by("pk"))
    asked, index = list(queries(articles, english)), current()
    monkeypatch.setattr("portal.search.finding.current", lambda: index)
    ours = mrr(articles, ([hit.id for hit in search(Asked(query)).hits] for query in asked))
    every, some = (mrr(articles, by_postgresql(postgres.url, articles, asked, english, by)) for by in (" ", " or "))
    print(
        f"\n{name}, {len(asked)} queries, MRR@10: ours {ours:.3f}; PostgreSQL {every:.3f} (all words), {some:.3f} (any)"
    )
    assert ours >= 0.85
    assert ours > max(every, some)
