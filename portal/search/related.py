"""Articles about the same thing as another."""

from collections import Counter
from math import log

from tantivy import Query

from portal.articles.models import Article
from portal.search.hits import Hit, plain_hits
from portal.search.index import current
from portal.search.queries import any_of, containing

_TELLING_WORDS = 12
_OPENING = 1500


def related(article: Article, size: int = 10) -> list[Hit]:
    """By BM25 on its most telling words, of which another article must have a quarter."""
    index = current()
    text = " ".join([*[article.title] * 3, *article.keywords, article.text[:_OPENING]])
    words = [word for word in index.tokeniser.words(text) if word.term]
    by_term = {word.term: word for word in words}
    weights = {
        term: (1 + log(count)) * log(1 + index.size / frequency)
        for term, count in Counter(word.term for word in words).items()
        if (frequency := index.frequency(term)) > 1
    }
    telling = sorted(weights, key=weights.__getitem__, reverse=True)[:_TELLING_WORDS]
    if not telling:
        return []
    queries = [Query.boost_query(containing(by_term[term]), weights[term]) for term in telling]
    found = index.find(any_of(queries, min(len(telling), max(2, len(telling) // 4))), size + 1)
    return plain_hits([pk for pk in found.ids if pk != article.pk][:size])
